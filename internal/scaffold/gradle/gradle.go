// Package gradle reads Gradle builds, in Groovy or Kotlin, without running them.
//
// A build script is a program, so the reader recognizes only common idioms, by splitting scripts
// into statements and matching their text. Running Gradle would need a JVM and the network, and
// would execute the repository's code.
package gradle

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tass/internal/scaffold/build"
	"tass/internal/textfile"
)

// HasBuild reports whether dir contains a Gradle build.
func HasBuild(dir string) bool {
	return build.Exists(findScript(dir, "settings")) || build.Exists(findScript(dir, "build"))
}

func findScript(dir, name string) string {
	path := filepath.Join(dir, name+".gradle")
	if !build.Exists(path) && build.Exists(path+".kts") {
		return path + ".kts"
	}
	return path
}

type reader struct {
	*build.Build
	dir     string
	scripts map[string][]statement
	// plugins maps the id of each script plugin to its file.
	plugins map[string]string
	// pluginStatements holds the statements of binary plugins.
	pluginStatements []statement
	// hasBuildLogic is set if the build has buildSrc or includes another build, which can supply plugins.
	hasBuildLogic bool
	// globals holds the variables that are visible to every project.
	globals variables
}

// ReadBuild adds the modules of the build in dir to b.
func ReadBuild(b *build.Build, dir string) {
	r := &reader{
		Build: b, dir: dir, scripts: map[string][]statement{}, plugins: map[string]string{}, globals: variables{},
	}
	settings := r.readScript(findScript(dir, "settings"))
	r.readBuildLogic(settings)
	for _, catalog := range build.Glob(dir, "gradle/*.versions.toml") {
		if err := r.globals.readCatalog(catalog); err != nil {
			r.Notef("cannot read %s: %v", r.ToRelativePath(catalog), err)
		}
	}
	r.globals.readProperties(filepath.Join(dir, "gradle.properties"))
	root := r.inlineAppliedScripts(r.readScript(findScript(dir, "build")), dir, map[string]bool{})
	r.globals.addAssignments(slices.Concat(settings, root))
	for _, p := range r.listProjects(settings) {
		p.statements = p.selectStatements(root, true)
		if p.dir != dir {
			script := r.inlineAppliedScripts(r.readScript(p.file), p.dir, map[string]bool{})
			p.statements = append(p.statements, p.selectStatements(script, false)...)
		}
		p.variables = maps.Clone(r.globals)
		p.readProperties(filepath.Join(p.dir, "gradle.properties"))
		p.addAssignments(p.statements)
		b.Modules = append(b.Modules, p.createModule())
	}
}

// readScript returns no statements if the file does not exist.
func (r *reader) readScript(path string) []statement {
	statements, known := r.scripts[path]
	if !known && build.Exists(path) {
		text, err := textfile.Read(path)
		if err != nil {
			r.Notef("%v", err)
		}
		statements = parseScript(text)
		r.scripts[path] = statements
	}
	return statements
}

// getBuildLogicNamePattern matches the usual names of included builds that supply plugins.
var getBuildLogicNamePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)plugin|logic|convention`)
})

// readBuildLogic finds the plugins and constants in buildSrc and in included plugin builds.
func (r *reader) readBuildLogic(settings []statement) {
	dirs := []string{"buildSrc"}
	r.hasBuildLogic = build.Exists(filepath.Join(r.dir, "buildSrc"))
	for _, s := range settings {
		rest, ok := cutAfterWord(s.text, "includeBuild")
		r.hasBuildLogic = r.hasBuildLogic || ok
		if ok && getBuildLogicNamePattern().MatchString(s.qualifiedText) {
			dirs = append(dirs, listStrings(rest)...)
		} else if ok {
			r.Notef("the included build %s is skipped; run tass init in its directory", strings.Trim(rest, ` ()"'`))
		}
	}
	for _, dir := range dirs {
		dir = build.ResolvePath(r.dir, dir)
		for _, sources := range append(build.Glob(dir, "src/main/*"), build.Glob(dir, "*/src/main/*")...) {
			for _, file := range append(build.Glob(sources, "*.gradle"), build.Glob(sources, "*.gradle.kts")...) {
				r.plugins[strings.TrimSuffix(strings.TrimSuffix(filepath.Base(file), ".kts"), ".gradle")] = file
			}
			for file := range build.ListSourceFiles(sources) {
				r.pluginStatements = append(r.pluginStatements, r.readScript(filepath.Join(sources, file))...)
			}
		}
	}
	r.globals.addAssignments(r.pluginStatements)
}

// inlineAppliedScripts inserts the statements of each applied script or script plugin after the
// statement that applies it. seen ends cycles.
func (r *reader) inlineAppliedScripts(statements []statement, dir string, seen map[string]bool) (all []statement) {
	for _, s := range statements {
		all = append(all, s)
		file := r.findAppliedScript(s, dir)
		blocks := slices.DeleteFunc(slices.Clone(s.blocks), func(head string) bool {
			return head == "plugins" || head == "apply"
		})
		applicationKey := strings.Join(append(blocks, file), "\n")
		if file != "" && !seen[applicationKey] && len(seen) < maxSteps {
			seen[applicationKey] = true
			var applied []statement
			for _, a := range r.readScript(file) {
				applied = append(applied, newStatement(slices.Concat(blocks, a.blocks), a.text))
			}
			all = append(all, r.inlineAppliedScripts(applied, dir, seen)...)
		}
	}
	return all
}

func (r *reader) findAppliedScript(s statement, dir string) (file string) {
	_, applies := cutAfterWord(s.qualifiedText, "apply")
	if rest, ok := cutAfterWord(s.text, "from"); ok && applies {
		for _, path := range r.resolvePaths(r.globals, rest, dir) {
			return path
		}
	}
	if (applies || slices.Contains(s.blocks, "plugins")) && !strings.Contains(s.text, "false") {
		for _, id := range append(listStrings(s.text), strings.Trim(s.text, "`")) {
			if file := r.plugins[id]; file != "" {
				return file
			}
		}
	}
	return ""
}

// resolvePaths returns the files that expression names, for the project in dir.
func (r *reader) resolvePaths(v variables, expression, dir string) (paths []string) {
	expression = v.substituteVariables(expression)
	for _, text := range v.evaluateStrings(expression) {
		base := dir
		head, rest, _ := strings.Cut(text, "/")
		before, _, _ := strings.Cut(expression, head)
		if strings.HasPrefix(head, "$") {
			switch {
			case strings.Contains(head, "root"):
				base, text = r.dir, rest
			case strings.Contains(head, "projectDir"):
				text = rest
			}
		} else if strings.Contains(before, "rootProject") || strings.Contains(before, "rootDir") {
			base, text = r.dir, strings.TrimPrefix(text, "/")
		}
		paths = append(paths, build.ResolvePath(base, text))
	}
	return paths
}
