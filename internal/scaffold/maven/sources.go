package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
)

// sourceRoot is an enabled <source> element of POM 4.1.0 with code of the main scope.
type sourceRoot struct{ dir, language, module, targetVersion, targetPath string }

func (r *reader) listSourceRoots(m *model) (roots []sourceRoot) {
	for _, l := range m.layers {
		for _, source := range l.findAll("build/sources/source") {
			getText := func(name string) string { return r.interpolate(m, source.getText(name)) }
			language := cmp.Or(getText("lang"), "java")
			isCode := language != "resources" && language != "script"
			if !isCode || cmp.Or(getText("scope"), "main") != "main" || getText("enabled") == "false" {
				continue
			}
			defaultDir := filepath.Join("src", getText("module"), "main", language)
			roots = append(roots, sourceRoot{
				dir:      build.ResolvePath(m.dir, cmp.Or(getText("directory"), defaultDir)),
				language: language,
				module:   getText("module"),
				// Maven's schema has only targetVersion; targetRelease can mean nothing else.
				targetVersion: cmp.Or(getText("targetVersion"), getText("targetRelease")),
				targetPath:    getText("targetPath"),
			})
		}
	}
	return roots
}

// listSourceDirs returns the directories that may contain main sources.
func (r *reader) listSourceDirs(m *model) (dirs []string) {
	hasJavaRoot := false
	for _, root := range r.listSourceRoots(m) {
		dirs = append(dirs, root.dir)
		hasJavaRoot = hasJavaRoot || root.language == "java"
	}
	if !hasJavaRoot {
		dirs = append(dirs, build.ListDefaultSourceDirs(m.dir, "main")...)
		dirs = append(dirs, r.interpolate(m, cmp.Or(m.getEffectiveText("build/sourceDirectory"), "src/main/java")))
	}
	kotlin := m.listConfigurations("kotlin-maven-plugin", newGoalFilter("compile"))
	dirs = append(dirs, r.listParameterItems(m, kotlin, "sourceDirs")...)
	buildHelper := m.listConfigurations("build-helper-maven-plugin", newGoalFilter("add-source"))
	dirs = append(dirs, r.listParameterItems(m, buildHelper, "sources")...)
	for i, dir := range dirs {
		dirs[i] = build.ResolvePath(m.dir, dir)
	}
	return dirs
}

// generatesSources reports whether the module itself, not an ancestor, runs a code generator.
func generatesSources(m *model) bool {
	phases := m.project.findAll("build/plugins/plugin/executions/execution/phase")
	isGeneratePhase := func(phase *element) bool { return strings.TrimSpace(phase.Text) == "generate-sources" }
	return slices.ContainsFunc(phases, isGeneratePhase) || build.HasGeneratorInput(m.dir)
}

// listOutputDirs returns the class path roots that compilation produces. javac
// writes each Java module to a subdirectory with its name.
func (r *reader) listOutputDirs(m *model) (dirs []string) {
	m = m.selectProfiles(isDefault)
	const defaultOutputDir = "${project.build.directory}/classes"
	outputDir := r.interpolate(m, cmp.Or(m.getEffectiveText("build/outputDirectory"), defaultOutputDir))
	if strings.Contains(outputDir, "${") {
		r.Notef("%s: cannot resolve the output directory %s; correct the inputs", r.ToRelativePath(m.dir), outputDir)
		outputDir = "target/classes"
	}
	outputDir = build.ResolvePath(m.dir, outputDir)
	for _, root := range r.listSourceRoots(m) {
		if build.Exists(root.dir) {
			dirs = build.AppendUnique(dirs, filepath.Join(build.ResolvePath(outputDir, root.targetPath), root.module))
		}
	}
	if len(dirs) == 0 {
		return []string{outputDir}
	}
	return dirs
}
