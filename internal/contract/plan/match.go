package plan

import (
	"cmp"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// Method is a method with its decoded name and descriptor.
type Method struct {
	graph.Member
	Name, Descriptor string
}

func newMethod(m graph.Member) Method {
	name, descriptor := m.GetNames()
	return Method{m, name, descriptor}
}

// IsConstructor reports whether m is an instance initialization method.
func (m Method) IsConstructor() bool { return m.Name == classfile.Constructor }

// IsVirtual reports whether m is selected by dynamic dispatch.
func (m Method) IsVirtual() bool {
	return !m.HasAnyKnownFlag(classfile.Private|classfile.Static) && !m.IsConstructor()
}

// methodQuery selects the methods of a class.
type methodQuery struct {
	class             *graph.Class
	includesInherited bool
	// includesInternal adds the JDK's methods that are neither public nor protected.
	includesInternal bool
}

// getMethods caches listMethods, since contracts have many patterns for one class.
func (p *Plan) getMethods(query methodQuery) []Method {
	if _, isKnown := p.methodCache[query]; !isKnown {
		if query.class.Origin != graph.Platform { // a pattern may match every class of the inputs
			clear(p.methodCache)
		}
		p.methodCache[query] = listMethods(query)
	}
	return p.methodCache[query]
}

// listMethods lists the methods of a class, without bridge methods and overridden methods.
func listMethods(query methodQuery) (methods []Method) {
	class := query.class
	seen := map[string]bool{}
	for super := range class.ListSupertypes {
		if super != class && !query.includesInherited {
			break
		}
		var declared []Method
		for member := range super.ListMembers {
			m := newMethod(member)
			isInheritable := !m.HasAnyKnownFlag(classfile.Private) && !m.IsConstructor() &&
				(!m.HasAnyKnownFlag(classfile.Static) || !super.IsInterface())
			hidden := super != class && !isInheritable ||
				super.Origin == graph.Platform && !query.includesInternal &&
					m.HasNoKnownFlags(classfile.Public|classfile.Protected)
			if classfile.IsMethodDescriptor(m.Descriptor) && !hidden && !seen[m.getSignature()] {
				declared = append(declared, m)
			}
		}
		slices.SortFunc(declared, func(a, b Method) int { return cmp.Compare(a.Index, b.Index) })
		for _, m := range declared {
			if !m.HasAnyKnownFlag(classfile.Bridge) {
				methods = append(methods, m)
			}
			// A visibility bridge overrides nothing.
			if !m.HasAnyKnownFlag(classfile.Bridge) || slices.ContainsFunc(declared, m.mayBridgeTo) {
				seen[m.getSignature()] = true
			}
		}
	}
	return methods
}

func (m Method) getSignature() string { return m.Name + classfile.GetParameterList(m.Descriptor) }

func (m Method) mayBridgeTo(other Method) bool {
	return other.Name == m.Name && !other.HasAnyKnownFlag(classfile.Bridge) &&
		HaveSameErasure(m.Descriptor, other.Descriptor)
}

// match is a target with the names that a pattern gives to its parameters.
type match struct {
	*Target
	names []string
}

// matchMethods returns the methods that pattern matches, and reports an error if there are none.
func (p *Plan) matchMethods(c *Contract, line int, pattern *spec.Pattern) (matches []match) {
	class := c.Class
	if pattern.Class != "" {
		class = cmp.Or(predicate.FindClass(p.Graph, classfile.ToBinaryName(class.GetPackage())+"."+pattern.Class),
			predicate.FindClass(p.Graph, pattern.Class))
		if class == nil {
			if c.Builtin == "" {
				p.resolveClass(line, pattern.Class)
			}
			return nil
		} else if class != c.Class && c.isPerReceiver() {
			p.reportError(line,
				`%s is in another class, whose events are not in a per-object trace; `+otherScopeHint,
				pattern.Text)
			return nil
		}
	}
	methods := p.getMethods(methodQuery{class, !c.IsPattern(), c.Builtin != "" && !c.CallSitesOnly})
	var overloads []string
	for _, m := range methods {
		isExcludedFromWildcard := m.HasAnyKnownFlag(classfile.Synthetic) ||
			m.Class != class && (m.Class.Name == classfile.Object || m.HasAnyKnownFlag(classfile.Static))
		if !pattern.MatchName(class.Name, m.Name) || pattern.HasWildcard() && isExcludedFromWildcard {
			continue
		}
		descriptor, implicitCount := m.getSourceDescriptor()
		overloads = append(overloads, FormatMethod(m.Name, descriptor))
		if names, ok := pattern.MatchSignature(m.Flags, descriptor); ok {
			t := p.getOrCreateTarget(c, class, m)
			t.Lines = append(t.Lines, line)
			matches = append(matches, match{t, append(make([]string, implicitCount), names...)})
		}
	}
	switch {
	case len(matches) > 0 || c.IsPattern() || c.Builtin != "":
	case len(overloads) > 0:
		p.reportError(line, "%s matches no method of %s, which has %s", pattern.Text, class,
			strings.Join(overloads[:min(len(overloads), 8)], " and "))
	case class.UnresolvedType != nil:
		p.reportError(line, "%s matches no method of %s, unless it is in %s, which is not among the inputs; "+
			"add its jar with --classpath", pattern.Text, class, class.UnresolvedType)
	default:
		var names []string
		for _, m := range methods {
			name, _, _ := strings.Cut(m.formatSignature(), "(")
			names = append(names, name)
		}
		p.reportError(line, "%s matches no method of %s: %v", pattern.Text, class,
			predicate.NewUnknownNameError("method", pattern.Name, names))
	}
	return matches
}

// getSourceDescriptor returns the descriptor without the implicit leading parameters of an enum or inner class
// constructor, and their count.
func (m Method) getSourceDescriptor() (descriptor string, hidden int) {
	if !m.IsConstructor() {
		return m.Descriptor, 0
	}
	rest, hasEnumPrefix := strings.CutPrefix(m.Descriptor, "("+classfile.StringType+"I")
	if hasEnumPrefix && m.Class.HasAnyKnownFlag(classfile.Enum) {
		return "(" + rest, 2
	}
	if m.Class.HasClassFile() && strings.Contains(m.Class.Name, "$") {
		file := m.Class.ReadBody().File
		outer, _, _ := file.ReadEnclosing()
		rest, hasOuterPrefix := strings.CutPrefix(m.Descriptor, "(L"+outer+";")
		if hasOuterPrefix && !file.ReadNestedFlags().HasAny(classfile.Static) {
			return "(" + rest, 1
		}
	}
	return m.Descriptor, 0
}

// formatSignature formats m in pattern syntax.
func (m Method) formatSignature() string { return FormatMethod(m.Name, m.Descriptor) }

// FormatMethod formats a method in pattern syntax: push(int), or new(int).
func FormatMethod(name, descriptor string) string {
	if name == classfile.Constructor {
		name = "new"
	}
	return classfile.FormatMember(name, descriptor)
}

// ResolveMethod resolves r. The result may not exist.
func (p *Plan) ResolveMethod(r classfile.Reference) graph.Member {
	if r.Name == classfile.Constructor {
		return p.Graph.LoadClass(r.Owner).FindDeclared(summary.SigOf(r.Name, r.Descriptor))
	}
	return p.Graph.LoadClass(r.Owner).ResolveMethod(summary.SigOf(r.Name, r.Descriptor))
}
