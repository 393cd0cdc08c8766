package plan

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
)

// IsRuntimeDependency reports whether a check needs a method of the JDK to decide whether it may run. Weaving that
// method would recurse.
func IsRuntimeDependency(class, method string) bool {
	return class == classfile.Object || class == "java/lang/Thread" && method == "isVirtual" ||
		slices.ContainsFunc([]string{"java/lang/ThreadLocal", "java/lang/ref/", "sun/instrument/"},
			func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

// selectPlatformTargets marks the targets that an agent also weaves into the JDK's classes.
func (p *Plan) selectPlatformTargets() {
	for _, t := range p.allTargets {
		t.IsWovenIntoPlatform = t.Class.Origin == graph.Platform && len(t.Contract.In) == 0 &&
			!t.Contract.CallSitesOnly && !IsRuntimeDependency(t.Class.Name, t.Name)
		if t.IsWovenIntoPlatform {
			p.InPlatform[t.Name] = append(p.InPlatform[t.Name], t)
		}
	}
}

// ListPlatformTypes returns the binary names of the JDK's types that declare or inherit a woven method.
func (p *Plan) ListPlatformTypes() (names []string) {
	for _, t := range p.allTargets {
		if t.IsWovenIntoPlatform {
			names = append(names, t.Class.String())
			if t.Method.Class.Name != classfile.Object {
				names = append(names, t.Method.Class.String())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
