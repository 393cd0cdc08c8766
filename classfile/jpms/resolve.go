package jpms

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"tass/classfile/archive"
	"tass/classfile/platform"
)

// resolver builds a Layer.
type resolver struct {
	*Layer
	options *Options
	// pathModules lists the observable modules of the module path, and systemModules the others.
	pathModules, systemModules []*Module
	// providers is keyed by service.
	providers map[string][]*Module
	worklist  []*Module
	// automaticModules is the part of pathModules that is resolved as a whole or not at all.
	automaticModules []*Module
}

// Resolve returns the boot layer that the options give on a platform.
func Resolve(options *Options, target platform.Platform) *Layer {
	r := resolver{options: options, providers: map[string][]*Module{}, Layer: &Layer{
		system: target.GetModules(), observable: map[string]*Module{}, resolved: map[string]*Module{},
		byPackage: map[string]*Module{}, unresolvedByPackage: map[string]*Module{},
		byArchive: map[*archive.Archive]*Module{},
	}}
	if r.system == nil {
		r.addError(Error{Kind: NoModuleSystem})
		return r.Layer
	}
	r.findSystemModules()
	roots := r.findPathModules(target.GetInfo().Release)
	r.resolveModules(slices.Concat(roots, r.listAddedRoots()))
	r.indexPackages()
	r.computeReadability()
	r.checkCycles()
	r.checkServices()
	r.applyAdditions()
	return r.Layer
}

func (r *resolver) addError(e Error) { r.Errors = append(r.Errors, e) }

func (r *resolver) addObservable(m *Module) {
	r.observable[m.Name] = m
	for _, provision := range m.Provides {
		r.providers[provision.Service] = append(r.providers[provision.Service], m)
	}
}

func (r *resolver) findSystemModules() {
	for _, name := range slices.Sorted(maps.Keys(r.system.Descriptors)) {
		m := &Module{Module: r.system.Descriptors[name]}
		r.systemModules = append(r.systemModules, m)
		r.addObservable(m)
	}
}

// findPathModules reads every module, as service binding does, and returns those of options.Roots.
func (r *resolver) findPathModules(release int) (roots []*Module) {
	for _, unreadable := range r.options.Unreadable {
		m := &Module{Archive: &archive.Archive{Name: unreadable.Archive}}
		r.addError(Error{Kind: InvalidModule, Module: m, Subject: unreadable.Cause.Error()})
	}
	var known archive.Set
	findModule := func(a *archive.Archive) *Module {
		m, err := readModule(a, release)
		if !CanBeModule(a) {
			err = errors.New("it is neither a jar nor a directory")
		}
		if known.Add(a) && err != nil {
			r.addError(Error{Kind: InvalidModule, Module: m, Subject: err.Error()})
		}
		if r.observable[m.Name] == nil {
			r.pathModules = append(r.pathModules, m)
			r.addObservable(m)
		}
		return m
	}
	for _, a := range r.options.Roots {
		m := findModule(a)
		first := r.observable[m.Name]
		roots = append(roots, first)
		if first != m {
			r.addError(Error{Kind: ShadowedRoot, Module: m, Subject: cmp.Or(first.Archive, &archive.Archive{}).Name})
		}
	}
	for _, entry := range r.options.Path {
		archiveByName := map[string]*archive.Archive{}
		for _, a := range entry {
			m := findModule(a)
			if other := archiveByName[m.Name]; other != nil {
				r.addError(Error{Kind: DuplicateModule, Module: m, Subject: other.Name})
			}
			archiveByName[m.Name] = a
		}
	}
	return roots
}

// listAddedRoots returns the root modules other than those of options.Roots.
func (r *resolver) listAddedRoots() []*Module {
	roots := []*Module{r.observable["java.base"]}
	addSystemModules := func(isRoot func(*Module) bool) {
		for _, m := range r.systemModules {
			if isRoot(m) {
				roots = append(roots, m)
			}
		}
	}
	names := r.options.Modules
	if r.options.HasUnnamedMain {
		names = append(slices.Clip(names), "ALL-DEFAULT")
	}
	for _, name := range names {
		switch {
		case name == "ALL-DEFAULT":
			addSystemModules(func(m *Module) bool { return m.HasAPI() && !m.OptIn })
		case name == "ALL-SYSTEM":
			addSystemModules(func(*Module) bool { return true })
		case name == "ALL-MODULE-PATH":
			roots = append(roots, r.pathModules...)
		case r.observable[name] == nil:
			r.addError(Error{Kind: MissingModule, Subject: name})
		default:
			roots = append(roots, r.observable[name])
		}
	}
	return roots
}

func (r *resolver) markResolved(modules ...*Module) {
	for _, m := range modules {
		if m != nil && r.resolved[m.Name] == nil {
			r.resolved[m.Name] = m
			r.worklist = append(r.worklist, m)
		}
	}
}

func (r *resolver) resolveModules(roots []*Module) {
	r.markResolved(roots...)
	for ; len(r.worklist) > 0; r.worklist = r.worklist[1:] {
		m := r.worklist[0]
		if m.IsAutomatic && r.automaticModules == nil {
			r.automaticModules = slices.DeleteFunc(slices.Clone(r.pathModules), (*Module).IsExplicit)
			r.markResolved(r.automaticModules...)
		}
		for _, dependence := range m.Requires {
			switch required := r.observable[dependence.Name]; {
			case dependence.IsStatic:
			case required != nil:
				r.markResolved(required)
			case m.Archive != nil: // ct.sym omits some of the JDK's internal modules
				r.addError(Error{Kind: MissingModule, Module: m, Subject: dependence.Name})
			}
		}
		for _, service := range m.Uses {
			for _, provider := range r.providers[service] {
				if provider.Archive != nil || !provider.OptIn {
					r.markResolved(provider)
				}
			}
		}
	}
}
