package config

import (
	"path/filepath"
	"slices"
	"strings"
)

// BuildTool names the tool that resolved a build model.
type BuildTool string

// The build tools.
const (
	Maven  BuildTool = "maven"
	Gradle BuildTool = "gradle"
)

// Scope specifies who supplies an artifact at run time.
type Scope string

// The scopes.
const (
	// Runtime is on the class path that the build resolves.
	Runtime Scope = "runtime"
	// Provided is supplied by a container.
	Provided Scope = "provided"
	// CompileOnly is supplied by nothing that the build knows of.
	CompileOnly Scope = "compile-only"
)

// Dependencies is the resolved dependency graph of a module. It is zero without a build model.
type Dependencies struct {
	Tool BuildTool
	// IsApplication is true if no consumer or container adds to the class path.
	IsApplication bool
	// Artifacts are in class path order.
	Artifacts []Artifact
	Edges     []DependencyEdge
}

// Artifact is a jar or a class directory.
type Artifact struct {
	File string `json:"file"`
	// Component is GROUP:ARTIFACT:VERSION, another name such as "project :core", or empty.
	Component string `json:"component"`
	Scope     Scope  `json:"scope"`
}

// DependencyEdge is one declared dependency between two components.
type DependencyEdge struct {
	// From is empty for the module itself. To is the component that the build selected.
	From string `json:"from"`
	To   string `json:"to"`
	// EvictedVersion is the declared version, if the build selected another.
	EvictedVersion string `json:"evicted"`
}

// Coordinates identify a component in a Maven repository.
type Coordinates struct{ Group, Artifact, Version string }

// ParseCoordinates returns false for a component that is not GROUP:ARTIFACT:VERSION.
func ParseCoordinates(component string) (Coordinates, bool) {
	parts := strings.Split(component, ":")
	if len(parts) != 3 || strings.Contains(component, " ") || slices.Contains(parts, "") {
		return Coordinates{}, false
	}
	return Coordinates{parts[0], parts[1], parts[2]}, true
}

// HasAbsentArtifacts reports whether some artifact is evicted or compile-only, and so is not on the class path.
func (d *Dependencies) HasAbsentArtifacts() bool {
	return slices.ContainsFunc(d.Artifacts, func(a Artifact) bool { return a.Scope == CompileOnly }) ||
		slices.ContainsFunc(d.Edges, func(e DependencyEdge) bool { return e.EvictedVersion != "" })
}

// ComputeParents maps each component to the one through which it entered the build, on a shortest path
// from the module. It prefers paths that declare the selected versions.
func (d *Dependencies) ComputeParents() map[string]string {
	successors := map[string][]DependencyEdge{}
	for _, edge := range d.Edges {
		successors[edge.From] = append(successors[edge.From], edge)
	}
	parents := map[string]string{"": ""}
	visited := []string{""}
	for _, followsEvictions := range []bool{false, true} {
		for i := 0; i < len(visited); i++ {
			for _, edge := range successors[visited[i]] {
				if _, isVisited := parents[edge.To]; !isVisited && (followsEvictions || edge.EvictedVersion == "") {
					parents[edge.To] = edge.From
					visited = append(visited, edge.To)
				}
			}
		}
	}
	return parents
}

// FindOtherVersion returns the file of another version of a in the local repository or cache
// that contains a, or "" if that has none.
func (a *Artifact) FindOtherVersion(version string) string {
	selected, ok := ParseCoordinates(a.Component)
	suffix, hasPrefix := strings.CutPrefix(filepath.Base(a.File), selected.Artifact+"-"+selected.Version)
	if !ok || !hasPrefix || isGlob(version) {
		return ""
	}
	name := selected.Artifact + "-" + version + suffix
	// Maven's layout is ARTIFACT/VERSION/NAME, and that of Gradle's cache ARTIFACT/VERSION/CHECKSUM/NAME.
	directory := filepath.Dir(a.File)
	if filepath.Base(directory) != selected.Version {
		directory = filepath.Dir(directory)
	}
	files, _ := expandGlob(filepath.Join(filepath.Dir(directory), version, "**", name), "*")
	return append(files, "")[0]
}
