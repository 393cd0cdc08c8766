package gradle

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tass/internal/scaffold/build"
)

// project is one of the projects of a build.
type project struct {
	*reader
	variables
	// name is the project's path, without the first colon.
	name, dir, file string
	// statements configure the project, in evaluation order.
	statements []statement
}

func (p *project) createModule() build.Module {
	m := build.Module{File: p.file, Android: p.readAndroid(), Sniffer: p.readSniffer(), Forbidden: p.readForbidden()}
	output := filepath.Join(p.dir, "build")
	for _, value := range p.listAssignedValues("buildDir", "buildDirectory") {
		if paths := p.resolvePaths(p.variables, value, p.dir); len(paths) == 1 && !strings.Contains(paths[0], "$") {
			output = paths[0]
		} else {
			p.Notef("%s sets the build directory to %s; correct the inputs", p.ToRelativePath(p.file), value)
		}
	}
	if m.Android != nil {
		p.addAndroidClasses(&m, output)
	} else {
		p.addClasses(&m, output)
	}
	if len(m.Classes) == 0 && p.name != "" {
		p.Sourceless = append(p.Sourceless, p.ToRelativePath(p.dir))
	}
	return m
}

func (p *project) addClasses(m *build.Module, output string) {
	classes := filepath.Join(output, "classes")
	var languages, requiredDirs []string
	for _, dir := range append(build.ListDefaultSourceDirs(p.dir, "main"), p.listExtraSourceDirs()...) {
		for _, language := range m.AddSources([]string{dir}) {
			languages = build.AppendUnique(languages, language)
			if language == filepath.Base(dir) {
				requiredDirs = build.AppendUnique(requiredDirs, filepath.Join(classes, language, "main"))
			}
		}
	}
	// The glob also matches generated code, and a language that is added later.
	isBuilt := slices.ContainsFunc(build.Glob(classes, "*/main"), build.HasClasses)
	if len(languages) > 0 || isBuilt || build.HasGeneratorInput(p.dir) {
		m.Classes = []string{filepath.Join(classes, "*", "main")}
	}
	// The glob alone would accept a build that compiled only one of several languages.
	if len(languages) > 1 {
		m.Classes = slices.Concat(requiredDirs, m.Classes)
	}
	multiplatform := slices.Concat(build.ListDefaultSourceDirs(p.dir, "commonMain"),
		build.ListDefaultSourceDirs(p.dir, "jvmMain"))
	hasJVMTarget := p.hasCall("jvm") || build.Exists(filepath.Join(p.dir, "src", "jvmMain"))
	if hasJVMTarget && len(m.AddSources(multiplatform)) > 0 {
		m.Classes = append(m.Classes, filepath.Join(classes, "kotlin", "jvm", "main"))
		languages = append(languages, "kotlin")
	}
	m.Release = p.resolveRelease().RestrictToJava(languages)
}

// listExtraSourceDirs returns the directories that the script adds to the main source set.
func (p *project) listExtraSourceDirs() (dirs []string) {
	for _, s := range p.statements {
		for _, word := range []string{"srcDir", "srcDirs", "setSrcDirs"} {
			rest, ok := cutAfterWord(s.text, word)
			if ok && strings.Contains(strings.TrimSuffix(s.qualifiedText, rest), "main") &&
				!strings.Contains(s.qualifiedText, "resources") {
				dirs = append(dirs, p.resolvePaths(p.variables, rest, p.dir)...)
			}
		}
	}
	return dirs
}

// hasCall reports whether a statement calls the function word or opens its block.
func (p *project) hasCall(word string) bool {
	return slices.ContainsFunc(p.statements, func(s statement) bool {
		return s.text == word || strings.HasPrefix(s.text, word+"(")
	})
}

// listAssignedValues returns the expressions that are assigned to any of names, in the forms a = 1,
// a 1, a(1) and a.set(1).
func (p *project) listAssignedValues(names ...string) (values []string) {
	for _, s := range p.statements {
		for _, name := range names {
			rest, ok := cutAfterWord(s.qualifiedText, name)
			if ok && len(rest) < len(s.text) && isAssignment(s.qualifiedText[:len(s.qualifiedText)-len(rest)], rest) {
				values = append(values, strings.TrimSpace(strings.TrimLeft(rest, "= ")))
			}
		}
	}
	return values
}

// isAssignment reports whether the property between before and rest is set for the main source set,
// rather than read or set for another one.
func isAssignment(before, rest string) bool {
	identifiers := strings.FieldsFunc(before, func(c rune) bool { return c > 0x7F || !isWordByte(byte(c)) })
	rest = strings.TrimPrefix(rest, ".set")
	isWrite := rest != "" && strings.ContainsAny(rest[:1], " =(") && !strings.HasPrefix(strings.TrimSpace(rest), "==")
	return isWrite && !slices.ContainsFunc(identifiers, getNonMainScopePattern().MatchString)
}

// getNonMainScopePattern matches the tasks, blocks and calls that do not configure the main source set.
var getNonMainScopePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:compile\w+(?:Java|Kotlin)|[tT]est|testing|[jJ]avadoc|JavaExec|` +
		`launcherFor|compilerFor|println|attributes)$`)
})

// resolveAPILevel returns the last API level that is assigned to the first of properties that has one, or zero.
func (p *project) resolveAPILevel(properties ...string) int {
	for _, name := range properties {
		for _, value := range slices.Backward(p.listAssignedValues(name)) {
			if n := p.evaluateAPILevel(value); n != 0 {
				return n
			}
			p.Notef("%s: cannot resolve %s from %s", p.ToRelativePath(p.file), name, value)
		}
	}
	return p.resolvePluginAPILevel(properties...)
}

// resolvePluginAPILevel returns the API level that binary plugins assign to a property. It returns
// zero if they differ, since it is unknown which projects apply which plugin.
func (p *project) resolvePluginAPILevel(properties ...string) int {
	plugins := project{statements: p.pluginStatements}
	for _, name := range properties {
		var numbers []int
		for _, value := range plugins.listAssignedValues(name) {
			numbers = build.AppendUnique(numbers, p.evaluateAPILevel(value))
		}
		if len(numbers) == 1 && numbers[0] != 0 {
			p.Notef("took %s = %d from a plugin of the build, for the modules that do not set it", name, numbers[0])
			return numbers[0]
		}
	}
	return 0
}
