// Package dependency attributes findings to the components of a build model, and searches the
// artifacts that are not on the class path for what a finding lacks.
package dependency

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
	"tass/internal/memo"
)

// resourceClass matches the internal names of Android's resource classes.
var resourceClass = regexp.MustCompile(`/R(\$[a-z]+)?$`)

// Attributor belongs to one program. It is safe for concurrent use.
type Attributor struct {
	*config.Dependencies
	hasModel   bool
	module     string
	graph      *graph.Graph
	getParents func() map[string]string
	// descriptions are keyed by artifact, and candidates by file.
	descriptions memo.Map[*config.Artifact, finding.Dependency]
	candidates   memo.Map[string, *candidate]
}

// NewAttributor returns the Attributor for the module of cfg, whose classes are in g. The caller closes it.
func NewAttributor(cfg *config.Config, g *graph.Graph) *Attributor {
	return &Attributor{
		Dependencies: &cfg.Dependencies, module: cfg.ModuleName, graph: g,
		hasModel: len(cfg.BuildModels) > 0, getParents: sync.OnceValue(cfg.Dependencies.ComputeParents),
	}
}

// Attribute adds the dependencies that f involves, with the one at fault first. provider is the
// class of f.Symbol, or nil.
func (a *Attributor) Attribute(f *finding.Finding, provider *graph.Class) {
	if !a.hasModel {
		return
	}
	if provider != nil && provider.Origin == graph.Missing {
		a.attributeMissingClass(f, provider)
	} else if provider != nil {
		a.attributeProvider(f, provider)
	}
	if artifact := a.findArtifact(f.Archive); artifact != nil {
		addDependency(f, a.describeArtifact(artifact))
		if artifact.Scope == config.Provided && f.Severity == config.Error {
			f.Severity = config.Warning
			f.AppendAdvice(artifact.Component + " is provided, so the container may have other jars")
		}
	}
}

// attributeMissingClass searches every evicted version and compile-only artifact.
func (a *Attributor) attributeMissingClass(f *finding.Finding, missing *graph.Class) {
	if a.graph.Target.APILevel > 0 && !a.IsApplication && resourceClass.MatchString(missing.Name) {
		f.Severity, f.Advice = config.Note, "the build of the app generates the resource classes of its libraries"
		return
	}
	hasClass := func(file string) bool { return a.openCandidate(file).hasClass(missing.Name) }
	for i := range a.Artifacts {
		artifact := &a.Artifacts[i]
		if artifact.Scope == config.CompileOnly && hasClass(artifact.File) {
			a.reportCompileOnly(f, artifact)
			return
		}
		if artifact.Scope != config.CompileOnly && a.reportEviction(f, artifact, hasClass) {
			return
		}
	}
}

// attributeProvider searches the evicted versions of the artifacts from which provider may inherit a member.
func (a *Attributor) attributeProvider(f *finding.Finding, provider *graph.Class) {
	for super := range provider.ListSupertypes {
		if !super.HasClassFile() {
			continue
		}
		selected := super.Batch.Archive
		hasMember := func(file string) bool {
			return isMissingMember(f) && a.openCandidate(file).hasMember(selected, provider, f)
		}
		if artifact := a.findArtifact(selected.Name); artifact != nil && a.reportEviction(f, artifact, hasMember) {
			return
		}
	}
	if artifact := a.findArtifact(f.Provider); artifact != nil {
		addDependency(f, a.describeArtifact(artifact))
	}
}

func isMissingMember(f *finding.Finding) bool {
	kind := f.Detail.GetKind()
	return kind == "missing-method" || kind == "missing-field"
}

// reportEviction adds artifact to f if hasSymbol is true for the file of one of its evicted versions.
func (a *Attributor) reportEviction(f *finding.Finding, artifact *config.Artifact, hasSymbol func(string) bool) bool {
	d := a.describeArtifact(artifact)
	d.Evictions = slices.Clone(d.Evictions)
	for i := range d.Evictions {
		e := &d.Evictions[i]
		e.HasSymbol = e.File != "" && hasSymbol(e.File)
	}
	i := slices.IndexFunc(d.Evictions, func(e finding.Eviction) bool { return e.HasSymbol })
	if i >= 0 {
		addDependency(f, d)
		f.Advice = a.adviseOnVersion(d, d.Evictions[i].Version)
	}
	return i >= 0
}

func (a *Attributor) reportCompileOnly(f *finding.Finding, artifact *config.Artifact) {
	addDependency(f, a.describeArtifact(artifact))
	f.Advice = describeName(artifact) + " has the class, but is only on the compile class path; " +
		"declare it for the run time too"
	if !a.IsApplication {
		f.Severity = min(f.Severity, config.Warning)
		f.Advice += ", unless the module's consumers supply it"
	}
}

func describeName(artifact *config.Artifact) string {
	if artifact.Component == "" {
		return filepath.Base(artifact.File)
	}
	return artifact.Component
}

func addDependency(f *finding.Finding, d finding.Dependency) {
	isListed := slices.ContainsFunc(f.Dependencies, func(other finding.Dependency) bool {
		return other.Component == d.Component
	})
	if d.Component != "" && !isListed {
		f.Dependencies = append(f.Dependencies, d)
	}
}

// findArtifact returns the artifact of an archive's name, or nil. A war's libraries match by file name.
func (a *Attributor) findArtifact(archive string) *config.Artifact {
	_, entry, isNested := strings.Cut(archive, "!/")
	for i := range a.Artifacts {
		if file := a.Artifacts[i].File; file == archive || isNested && filepath.Base(file) == path.Base(entry) {
			return &a.Artifacts[i]
		}
	}
	return nil
}

func (a *Attributor) describeArtifact(artifact *config.Artifact) finding.Dependency {
	return a.descriptions.Get(artifact, func() finding.Dependency {
		d := finding.Dependency{
			Component: artifact.Component, Scope: artifact.Scope, Path: a.listPath(a.getParents()[artifact.Component]),
		}
		for _, edge := range a.Edges {
			hasVersion := func(e finding.Eviction) bool { return e.Version == edge.EvictedVersion }
			if edge.To == d.Component && edge.EvictedVersion != "" && !slices.ContainsFunc(d.Evictions, hasVersion) {
				d.Evictions = append(d.Evictions, finding.Eviction{
					Version: edge.EvictedVersion, Path: a.listPath(edge.From),
					File: artifact.FindOtherVersion(edge.EvictedVersion),
				})
			}
		}
		return d
	})
}

// listPath returns the path from the module to component, with both ends.
func (a *Attributor) listPath(component string) (components []string) {
	for ; component != ""; component = a.getParents()[component] {
		components = append(components, component)
	}
	components = append(components, a.module)
	slices.Reverse(components)
	return components
}
