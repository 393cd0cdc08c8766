package gradle

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tass/config"
	"tass/internal/scaffold/build"
)

// A release is accepted only in a form that these expressions match in full.
// They apply to a statement's qualifiedText, in which blocks are joined by dots.
const (
	projectScope = `(?:(?:allprojects|subprojects|project\(["'][\w:.-]+["']\))\.)?(?:project\.)?`
	javaScope    = `(?:(?:java|configure<JavaPluginExtension>)\.)?`
	taskScope    = `(?:tasks\.)?(?:compileJava|named(?:<JavaCompile>)?\(["']compileJava["']\)|` +
		`withType(?:\(JavaCompile(?:\.class|::class(?:\.java)?)?\)|<JavaCompile>(?:\(\))?))` +
		`\.(?:configure(?:Each)?\.)?(?:it\.)?`
	literalValue = `(?:\.set)?[\s=(]+["']?(?:JavaVersion\.VERSION_)?(\d[\d._]*)["']?\)?`
)

var (
	// targetSetting captures the number. The sourceCompatibility of a task does not determine its target.
	targetSetting = regexp.MustCompile(`^` + projectScope + `(?:` + javaScope + `(?:source|target)Compatibility|` +
		taskScope + `(?:targetCompatibility|options\.release))` + literalValue + `$`)
	// testSetting matches the configuration of the task that compiles the tests.
	testSetting = regexp.MustCompile(`^` + projectScope +
		`(?:tasks\.)?(?:compileTestJava|named(?:<JavaCompile>)?\(["']compileTestJava["']\))\.`)
	// targetMention matches any statement that may change the target or the output of a compile task.
	targetMention = regexp.MustCompile(`(?i:(?:source|target)Compatibility)|(?i:options)\W+(?:get|set)?[rR]elease\b|` +
		`["']--?(?:release|target)\b|\.release(?:\.set\b|\s*=)|` +
		`(?:register|create|creating|registering|type:).*\bJavaCompile\b|` +
		`^(?:all|sub)projects\..*\breturn\b`)
	pluginUse = regexp.MustCompile(`(?:^|\.)plugins\.[^w]|\bapply\W+plugin\b|\bapply<|\bpluginManager\.apply\b`)
	// corePlugin matches the application of a plugin of Gradle itself, which does not change the target.
	corePlugin = regexp.MustCompile(`^(?:id|apply\W+plugin)?\W*(?:java|java-(?:library|platform|test-fixtures)|` +
		`application|war|ear|groovy|scala|antlr|base|distribution|(?:maven|ivy)-publish|signing|jacoco|checkstyle|` +
		`pmd|eclipse|idea)\W*$`)
	scriptUse = regexp.MustCompile(`\bapply\W+from\b`)
)

// resolveRelease returns a number only if every statement that may affect the
// target is an unconditional assignment of the same literal.
func (p *project) resolveRelease() build.Release {
	if p.hasBuildLogic {
		return build.NewUnknownRelease("a convention plugin may set it")
	}
	var settings []build.Release
	for _, s := range p.statements {
		if match := targetSetting.FindStringSubmatch(s.qualifiedText); match != nil {
			if number, err := config.ParseRelease(strings.ReplaceAll(match[1], "_", ".")); err == nil {
				settings = append(settings, build.Release{Number: number})
				continue
			}
		}
		if p.mayChangeTarget(s) {
			return build.NewUnknownRelease("it may depend on %q", s.text)
		}
	}
	for _, s := range p.listAncestorStatements() {
		if p.mayChangeTarget(s) {
			return build.NewUnknownRelease("it may depend on %q", s.text)
		}
	}
	return build.MergeReleases(settings)
}

func (p *project) mayChangeTarget(s statement) bool {
	switch {
	case scriptUse.MatchString(s.qualifiedText):
		return !build.Exists(p.findAppliedScript(s, p.dir)) && !build.Exists(p.findAppliedScript(s, p.reader.dir))
	case pluginUse.MatchString(s.qualifiedText):
		return !corePlugin.MatchString(s.text) && !strings.Contains(s.text, "false")
	}
	return targetMention.MatchString(s.qualifiedText) && !testSetting.MatchString(s.qualifiedText)
}

// listAncestorStatements returns the statements of the settings and of enclosing
// projects that may configure p in a way that selectStatements does not model.
func (p *project) listAncestorStatements() []statement {
	settings := p.readScript(findScript(p.reader.dir, "settings"))
	statements := slices.DeleteFunc(slices.Clone(settings), func(s statement) bool {
		_, usesGradleObject := cutAfterWord(s.qualifiedText, "gradle")
		return !usesGradleObject
	})
	dir := p.reader.dir
	for name := range strings.SplitSeq(p.name, ":") {
		if name == "" {
			break
		}
		for _, s := range p.inlineAppliedScripts(p.readScript(p.newProject("", dir).file), dir, map[string]bool{}) {
			isModelled := dir == p.reader.dir && targetSetting.MatchString(s.qualifiedText)
			isLocal := len(s.blocks) == 0 && !strings.Contains(s.text, "project")
			if !isModelled && !isLocal && !strings.HasPrefix(s.qualifiedText, "plugins.") {
				statements = append(statements, s)
			}
		}
		dir = filepath.Join(dir, name)
	}
	return statements
}
