// Package maven reads POMs, without running Maven.
package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
	"tass/internal/textfile"
)

// HasBuild reports whether dir contains a Maven build.
func HasBuild(dir string) bool { return build.Exists(filepath.Join(dir, "pom.xml")) }

type reader struct {
	*build.Build
	dir            string
	userProperties map[string]string
	poms           map[string]*element
	byArtifact     map[string]string
	// paths lists the POMs of the build, and optional those of explicitly activated profiles.
	paths, optional []string
}

// ReadBuild adds the modules of the build in dir to b.
func ReadBuild(b *build.Build, dir string) error {
	options, _ := textfile.Read(filepath.Join(dir, ".mvn", "maven.config")) // most builds have none
	r := &reader{
		Build: b, dir: dir, userProperties: parseDefineOptions(options),
		poms: map[string]*element{}, byArtifact: map[string]string{},
	}
	if err := r.collectPOMs(filepath.Join(dir, "pom.xml")); err != nil {
		return err
	}
	for len(r.optional) > 0 { // collectPOMs may append to it
		path := r.optional[0]
		r.optional = r.optional[1:]
		if err := r.collectIfBuilt(path); err != nil {
			return err
		}
	}
	for _, path := range r.paths {
		m, err := r.buildModel(path)
		if err != nil {
			return err
		}
		b.Modules = append(b.Modules, r.createModule(m, path))
	}
	return nil
}

func (r *reader) loadPOM(path string) (project *element, err error) {
	if project = r.poms[path]; project == nil {
		project, err = readPOM(path)
		r.poms[path] = project
	}
	return project, err
}

// collectPOMs lists a POM and its modules, recursively. All must be listed before any model is
// built, since any of them may be a parent.
func (r *reader) collectPOMs(path string) error {
	if slices.Contains(r.paths, path) {
		return nil
	}
	m, err := r.buildModel(path)
	if err != nil {
		return err
	}
	r.paths = append(r.paths, path)
	r.byArtifact[m.project.getText("artifactId")] = path
	for _, section := range append([]*element{m.project}, m.project.findAll("profiles/profile")...) {
		isConditional := section != m.project && !isDefault(section)
		for _, child := range r.listSubprojects(m, section) {
			switch {
			case slices.Contains(r.paths, child):
			case isConditional && !mayActivate(section):
				r.optional = append(r.optional, child)
			case !build.Exists(child):
				r.Notef("%s is missing, so its module is skipped", r.ToRelativePath(child))
			default:
				if isConditional {
					r.Notef("only the profile %s builds %s; remove its [[module]] if your build skips it",
						section.getText("id"), r.ToRelativePath(filepath.Dir(child)))
				}
				if err := r.collectPOMs(child); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// collectIfBuilt adds a module of an explicitly activated profile if it has classes.
func (r *reader) collectIfBuilt(path string) error {
	dir := filepath.Dir(path)
	if build.Exists(path) && build.HasClasses(filepath.Join(dir, "target", "classes")) {
		return r.collectPOMs(path)
	}
	if !slices.Contains(r.paths, path) {
		r.Notef("the module %s is skipped, since only a profile builds it", r.ToRelativePath(dir))
	}
	return nil
}

// listSubprojects returns the POMs that section, a project or a profile, aggregates.
func (r *reader) listSubprojects(m *model, section *element) (paths []string) {
	if section == m.project && discoversSubprojects(section) {
		return build.Glob(m.dir, "*/pom.xml")
	}
	for _, module := range slices.Concat(section.findAll("modules/module"), section.findAll("subprojects/subproject")) {
		paths = append(paths, resolvePOMPath(m.dir, r.interpolate(m, module.Text)))
	}
	return paths
}

// discoversSubprojects follows Maven 4's DefaultModelBuilder: an empty list
// disables discovery, and the namespace implies an omitted modelVersion.
func discoversSubprojects(project *element) bool {
	_, namespaceVersion, _ := strings.Cut(project.XMLName.Space, "/POM/")
	version := cmp.Or(project.getText("modelVersion"), namespaceVersion, "4.0.0")
	hasList := project.findFirst("modules") != nil || project.findFirst("subprojects") != nil
	return version != "4.0.0" && project.getText("packaging") == "pom" && !hasList
}

func (r *reader) createModule(m *model, path string) build.Module {
	module := build.Module{File: path}
	outputDirs := r.listOutputDirs(m)
	isBuilt := slices.ContainsFunc(outputDirs, build.HasClasses)
	if m.project.getText("packaging") == "pom" && !isBuilt {
		return module
	}
	languages := module.AddSources(r.listSourceDirs(m))
	isSkipped := r.getParameterValue(m.selectProfiles(isDefault), nil, "", "maven.main.skip") == "true"
	if !isBuilt && (isSkipped || len(languages) == 0 && !generatesSources(m)) {
		if m.project.getText("packaging") != "pom" {
			r.Sourceless = append(r.Sourceless, r.ToRelativePath(m.dir))
		}
		return module
	}
	module.Classes = outputDirs
	module.Release = r.resolveRelease(m).RestrictToJava(languages)
	module.Sniffer = r.readSniffer(m)
	module.Forbidden = r.readForbidden(m)
	return module
}

// getParameterValue returns the plugin parameter at path, or else the value of property.
func (r *reader) getParameterValue(m *model, plugin [][]*element, path, property string) string {
	if found := findParameter(plugin, path); len(found) > 0 {
		return r.interpolate(m, found[0].Text)
	}
	return r.interpolate(m, r.getProperty(m, property))
}

// listParameterItems returns the children of a plugin parameter, or its text split at commas.
func (r *reader) listParameterItems(m *model, plugin [][]*element, path string) (items []string) {
	for _, list := range findParameter(plugin, path) {
		texts := strings.Split(r.interpolate(m, list.Text), ",")
		for _, child := range list.Children {
			texts = append(texts, r.interpolate(m, child.Text))
		}
		for _, text := range texts {
			if text = strings.TrimSpace(text); text != "" {
				items = build.AppendUnique(items, text)
			}
		}
	}
	return items
}

// newGoalFilter also accepts an execution without goals, which inherits them.
func newGoalFilter(goal string) func(*element) bool {
	return func(execution *element) bool {
		goals := execution.findAll("goals/goal")
		isGoal := func(e *element) bool { return strings.TrimSpace(e.Text) == goal }
		return len(goals) == 0 || slices.ContainsFunc(goals, isGoal)
	}
}
