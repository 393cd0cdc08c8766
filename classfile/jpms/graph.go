package jpms

import (
	"cmp"
	"slices"
	"strings"

	"tass/classfile"
)

// indexPackages reports the first package that each pair of modules shares.
func (r *resolver) indexPackages() {
	isReported := map[[2]*Module]bool{}
	for _, m := range r.pathModules {
		if !r.IsResolved(m.Name) {
			for _, pkg := range m.Packages {
				r.unresolvedByPackage[pkg] = cmp.Or(r.unresolvedByPackage[pkg], m)
			}
			continue
		}
		r.Modules = append(r.Modules, m)
		r.byArchive[m.Archive] = m
		for _, pkg := range m.Packages {
			name := classfile.ToBinaryName(pkg)
			switch other := r.FindOwner(pkg); {
			case other == nil && strings.HasPrefix(pkg+"/", "java/"):
				r.addError(Error{Kind: InvalidModule, Module: m, Subject: "only the JDK may define package " + name})
			case other == nil:
				r.byPackage[pkg] = m
			case !isReported[[2]*Module{m, other}]:
				isReported[[2]*Module{m, other}] = true
				r.addError(Error{Kind: SplitPackage, Module: m, Subject: name, Other: other.Name})
			}
		}
	}
}

func (r *resolver) computeReadability() {
	for _, m := range r.resolved {
		m.exports, m.opens = indexGrants(m.Exports), indexGrants(m.Opens)
		m.reads = map[*Module]bool{r.resolved["java.base"]: true}
		for _, dependence := range m.Requires {
			r.addReads(m, r.resolved[dependence.Name])
		}
	}
}

// addReads makes reader read m, which may be nil, and the modules whose readability m implies.
func (r *resolver) addReads(reader, m *Module) {
	if m == nil || reader.reads[m] {
		return
	}
	reader.reads[m] = true
	for i := 0; m.IsAutomatic && i < len(r.automaticModules); i++ {
		reader.reads[r.automaticModules[i]] = true
	}
	for _, dependence := range m.Requires {
		if dependence.IsTransitive {
			r.addReads(reader, r.resolved[dependence.Name])
		}
	}
}

// checkCycles reports the back edges of a depth-first search. A static dependence counts if it is resolved.
func (r *resolver) checkCycles() {
	isVisited := map[*Module]bool{}
	var stack []string
	var visit func(*Module)
	visit = func(m *Module) {
		if m == nil || m.Archive == nil {
			return
		}
		if i := slices.Index(stack, m.Name); i >= 0 {
			r.addError(Error{Kind: Cycle, Module: m, Subject: strings.Join(stack[i:], " -> ") + " -> " + m.Name})
		}
		if isVisited[m] {
			return
		}
		isVisited[m] = true
		stack = append(stack, m.Name)
		for _, dependence := range m.Requires {
			visit(r.resolved[dependence.Name])
		}
		stack = stack[:len(stack)-1]
	}
	for _, m := range r.Modules {
		visit(m)
	}
}

// checkServices precedes applyAdditions, since the JVM checks the descriptors alone.
func (r *resolver) checkServices() {
	for _, m := range r.Modules {
		if m.IsAutomatic {
			continue
		}
		services := slices.Clone(m.Uses)
		for _, provision := range m.Provides {
			services = append(services, provision.Service)
		}
		slices.Sort(services)
		for _, service := range slices.Compact(services) {
			if !r.isPackageVisible(classfile.GetPackage(service), m) {
				r.addError(Error{Kind: InaccessibleService, Module: m, Subject: classfile.ToBinaryName(service)})
			}
		}
	}
}

// isPackageVisible reports whether m contains pkg, or reads a module that exports it. Opening it does not suffice.
func (r *resolver) isPackageVisible(pkg string, m *Module) bool {
	owner := r.FindOwner(pkg)
	return owner == m || owner != nil && m.Reads(owner) && (owner.IsAutomatic || isGranted(owner.exports, pkg, m))
}

// applyAdditions ignores modules that are not resolved, for which the JVM only prints a warning.
func (r *resolver) applyAdditions() {
	forEachTarget := func(values []string, apply func(m *Module, pkg, target string)) {
		for _, value := range values {
			source, targets, _ := strings.Cut(value, "=")
			name, pkg, _ := strings.Cut(source, "/")
			for target := range strings.SplitSeq(cmp.Or(targets, allUnnamed), ",") {
				if r.IsResolved(name) && (target == allUnnamed || r.IsResolved(target)) {
					apply(r.resolved[name], classfile.ToInternalName(pkg), target)
				}
			}
		}
	}
	forEachTarget(r.options.Reads, func(m *Module, _, target string) { m.reads[r.resolved[target]] = true })
	forEachTarget(r.options.Exports, func(m *Module, pkg, target string) { m.exports[grant{pkg, target}] = true })
	forEachTarget(r.options.Opens, func(m *Module, pkg, target string) { m.opens[grant{pkg, target}] = true })
}
