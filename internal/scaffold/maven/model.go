package maven

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
)

// model is a POM with what it inherits.
type model struct {
	dir     string
	project *element
	// layers lists projects and the profiles that may be active, in order of
	// precedence. Profiles that are not active by default come last.
	layers []layer
	// allLayers lists the projects and all their profiles, in order of precedence.
	allLayers []layer
	// unresolvedParent names the ancestor that could not be read, if any.
	unresolvedParent string
}

type layer struct {
	*element
	inherited bool
}

func (l layer) isProfile() bool { return l.XMLName.Local == "profile" }

// selectProfiles returns a copy of m in which exactly the profiles that satisfy isActive apply.
func (m *model) selectProfiles(isActive func(profile *element) bool) *model {
	selected := *m
	selected.layers = slices.DeleteFunc(slices.Clone(m.allLayers), func(l layer) bool {
		return l.isProfile() && !isActive(l.element)
	})
	return &selected
}

// maxAncestors bounds a cycle of parents.
const maxAncestors = 32

func (r *reader) buildModel(path string) (*model, error) {
	project, err := r.loadPOM(path)
	if err != nil {
		return nil, err
	}
	m := &model{dir: filepath.Dir(path), project: project}
	var conditionalLayers []layer
	for n := 0; project != nil && n < maxAncestors; n++ {
		for _, profile := range slices.Backward(project.findAll("profiles/profile")) { // a later profile overrides
			m.allLayers = append(m.allLayers, layer{profile, n > 0})
			if isDefault(profile) {
				m.layers = append(m.layers, layer{profile, n > 0})
			} else if mayActivate(profile) || hasChecker(profile) {
				conditionalLayers = append(conditionalLayers, layer{profile, n > 0})
			}
		}
		m.layers = append(m.layers, layer{project, n > 0})
		m.allLayers = append(m.allLayers, layer{project, n > 0})
		parent := project.findFirst("parent")
		project, path = r.findParent(parent, path)
		if project == nil && parent != nil {
			m.unresolvedParent = parent.getText("artifactId")
		}
	}
	m.layers = append(m.layers, conditionalLayers...)
	return m, nil
}

func isDefault(profile *element) bool { return profile.getText("activation/activeByDefault") == "true" }

// mayActivate reports whether a profile can be active without -P.
func mayActivate(profile *element) bool {
	return profile.findFirst("activation/jdk") != nil || profile.findFirst("activation/file") != nil ||
		profile.findFirst("activation/os") != nil || profile.findFirst("activation/packaging") != nil ||
		profile.findFirst("activation/condition") != nil ||
		strings.HasPrefix(profile.getText("activation/property/name"), "!") ||
		strings.HasPrefix(profile.getText("activation/property/value"), "!")
}

func hasChecker(profile *element) bool {
	return slices.ContainsFunc(profile.findAll("build/plugins/plugin"), func(plugin *element) bool {
		return plugin.getText("artifactId") == snifferPlugin || plugin.getText("artifactId") == forbiddenPlugin
	})
}

// findParent searches the relative path, the reactor and the local repository, in that order.
func (r *reader) findParent(parent *element, child string) (*element, string) {
	if parent == nil {
		return nil, ""
	}
	artifact, version := parent.getText("artifactId"), parent.getText("version")
	home, _ := os.UserHomeDir()
	groupDir := filepath.Join(home, ".m2", "repository", strings.ReplaceAll(parent.getText("groupId"), ".", "/"))
	for _, path := range []string{
		resolvePOMPath(filepath.Dir(child), cmp.Or(parent.getText("relativePath"), "..")),
		r.byArtifact[artifact],
		filepath.Join(groupDir, artifact, version, artifact+"-"+version+".pom"),
	} {
		if project, err := r.loadPOM(path); err == nil && path != child && matchesParent(project, parent) {
			return project, path
		}
	}
	return nil, ""
}

// matchesParent reports whether project has the coordinates in a <parent>
// element. Maven 4 infers those that are omitted.
func matchesParent(project, parent *element) bool {
	for _, name := range []string{"groupId", "artifactId", "version"} {
		expected, actual := parent.getText(name), cmp.Or(project.getText(name), project.getText("parent/"+name))
		isLiteral := expected != "" && actual != "" && !strings.ContainsAny(expected+actual, "$[(")
		if isLiteral && expected != actual {
			return false
		}
	}
	return true
}

// resolvePOMPath resolves the path of a POM, or of its directory, against dir.
func resolvePOMPath(dir, path string) string {
	path = build.ResolvePath(dir, strings.ReplaceAll(path, `\`, "/"))
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return path
	}
	return filepath.Join(path, "pom.xml")
}

// getEffectiveText returns the text at path in the first layer that has it.
func (m *model) getEffectiveText(path string) string {
	for _, l := range m.layers {
		if text := l.getText(path); text != "" {
			return text
		}
	}
	return ""
}

// declaresPlugin reports whether a layer has the plugin outside pluginManagement.
func (m *model) declaresPlugin(artifact string) bool {
	return slices.ContainsFunc(m.layers, func(l layer) bool {
		return slices.ContainsFunc(l.findAll("build/plugins/plugin"), func(plugin *element) bool {
			return plugin.getText("artifactId") == artifact
		})
	})
}

// listConfigurations returns, for each layer that has the plugin artifact, the configurations of
// the executions that satisfy isIncluded, followed by that of the plugin.
func (m *model) listConfigurations(artifact string, isIncluded func(*element) bool) (layers [][]*element) {
	for _, l := range m.layers {
		managedPlugins := l.findAll("build/pluginManagement/plugins/plugin")
		for _, plugin := range slices.Concat(l.findAll("build/plugins/plugin"), managedPlugins) {
			if plugin.getText("artifactId") != artifact || l.inherited && plugin.getText("inherited") == "false" {
				continue
			}
			var found []*element
			for _, execution := range plugin.findAll("executions/execution") {
				if isIncluded(execution) {
					found = append(found, execution.findFirst("configuration"))
				}
			}
			layers = append(layers, append(found, plugin.findFirst("configuration")))
		}
	}
	return layers
}

// hasExecution reports whether a result of listConfigurations includes an execution.
func hasExecution(layers [][]*element) bool {
	return slices.ContainsFunc(layers, func(configurations []*element) bool { return len(configurations) > 1 })
}

// findParameter returns the elements at path in a plugin's configurations. As in Maven, a list
// replaces the inherited one unless it has combine.children="append".
func findParameter(layers [][]*element, path string) (found []*element) {
	for _, configurations := range layers {
		replaces := false
		for _, configuration := range configurations {
			for _, e := range configuration.findAll(path) {
				found = append(found, e)
				replaces = replaces || e.Combine != "append"
			}
		}
		if replaces {
			break
		}
	}
	return found
}
