package message

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tass/analyzers/classes"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// MissingMember has the arguments of a finding about a member that does not resolve.
type MissingMember struct {
	SymbolKind string
	// Subtype is the class that the reference names, if the symbol is that of a supertype.
	Subtype string
	Absence Absence
}

// Format returns the message.
func (m MissingMember) Format(c finding.Context) string {
	subject := m.SymbolKind + " " + c.Symbol
	if m.Subtype != "" {
		subject += ", used through " + m.Subtype + ","
	}
	return subject + " " + m.Absence.Format(c)
}

// NewMissingMemberProblem returns the problem of a site whose member does not resolve.
func NewMissingMemberProblem(
	g *graph.Graph, kind finding.Kind[MissingMember], site *reachability.Site, throws string,
) classes.Problem {
	owner, explanation := ExplainMissingMember(g, site.Owner, site.Name, site.Descriptor)
	arguments := MissingMember{SymbolKind: classes.GetMemberKind(site), Absence: explanation.Absence}
	if owner != site.Owner {
		arguments.Subtype = site.Owner.String()
	}
	p := classes.NewMemberProblem(site, owner, throws)
	p.Detail = kind.With(arguments)
	explanation.ApplyTo(&p)
	if site.Absence == graph.LikelyAbsent {
		p.Severity = config.Warning
		p.Advice = fmt.Sprintf("the unknown supertype %s may declare it; pass --classpath to have tass check",
			site.Owner.UnresolvedType)
	}
	return p
}

// ExplainMissingMember explains a member that c neither declares nor inherits.
// owner is c, or a platform supertype that has the member in another version.
// descriptor may lack its return type, or be empty.
func ExplainMissingMember(g *graph.Graph, c *graph.Class, name, descriptor string) (owner *graph.Class, e Explanation) {
	owner, history := g.FindHistory(c, name, descriptor)
	if owner.Origin == graph.Platform || owner.Origin == graph.Missing {
		e = explainHistory(g, history)
		e.Advice = cmp.Or(findMemberReplacement(g, owner, name, descriptor), e.Advice)
	} else {
		e.Origin = listSearchedArchives(c, name)
		e.Advice = adviseOnLibraryMember(g, c, name, descriptor)
	}

	e.IsMethod = classfile.IsMethodDescriptor(descriptor)
	candidates := listDescriptorsByName(c, name, descriptor)
	expectedType := classfile.ParseReturnType(descriptor)
	i := slices.IndexFunc(candidates, func(candidate string) bool {
		return candidate != "" && classfile.GetParameterList(candidate) == classfile.GetParameterList(descriptor)
	})
	if i >= 0 && expectedType != "" {
		e.ActualType = strings.Clone(classfile.FormatType(classfile.ParseReturnType(candidates[i])))
		e.ExpectedType = strings.Clone(classfile.FormatType(expectedType))
	} else if owner.HasClassFile() && e.IsMethod {
		e.Overloads = formatOverloads(name, candidates)
	}
	return owner, e
}

// listSearchedArchives names the archives from which c could have the member.
func listSearchedArchives(c *graph.Class, name string) Origin {
	var names []string
	for super := range c.ListSupertypes {
		origin := string(GetOrigin(super))
		if super.HasClassFile() && (super == c || name != classfile.Constructor) && !slices.Contains(names, origin) {
			names = append(names, origin)
		}
	}
	return Origin(strings.Join(names, " or "))
}

// maxOverloads exceeds any real API, and bounds the work for one message.
const maxOverloads = 200

// listDescriptorsByName returns the descriptors of the members of c that have
// the given name, or nil if there are more than maxOverloads.
func listDescriptorsByName(c *graph.Class, name, descriptor string) (descriptors []string) {
	key := summary.SigOf(name, descriptor).StripDescriptor()
	for super := range c.ListSupertypes {
		if len(descriptors) > maxOverloads || super.Members.CountByName(key) > maxOverloads {
			return nil
		}
		for _, m := range super.FindMembersByName(key) {
			isInherited := name != classfile.Constructor && !m.HasAnyKnownFlag(classfile.Private)
			if _, d := m.GetNames(); (super == c || isInherited) && !slices.Contains(descriptors, d) {
				descriptors = append(descriptors, d)
			}
		}
	}
	return descriptors
}

func formatOverloads(name string, descriptors []string) string {
	const maxListed = 3
	var overloads []string
	for _, descriptor := range descriptors {
		overloads = append(overloads, classfile.FormatMember(name, descriptor))
	}
	overloads = slices.Compact(slices.Sorted(slices.Values(overloads)))
	if len(overloads) > maxListed {
		return fmt.Sprintf("the name, in %d overloads with other parameters", len(overloads))
	}
	return strings.Join(overloads, " and ")
}

// adviseOnLibraryMember points to a shadowed copy of c that has the member, if there is one.
func adviseOnLibraryMember(g *graph.Graph, c *graph.Class, name, descriptor string) string {
	for location := range g.ListLibraryCopies(c.Name) {
		if location == c.GetArchiveEntry() {
			continue
		}
		b := g.ClassPath.LibraryCache.GetClass(location.Archive, location.Index)
		if len(b.Classes) == 0 {
			continue
		}
		if _, isDeclared := b.GetMembers(&b.Classes[0]).Find(summary.SigOf(name, descriptor)); isDeclared {
			return fmt.Sprintf("the copy of %s in %s has it, but %s comes first on the class path",
				c, FormatArchive(location.Archive), GetOrigin(c))
		}
	}
	return fmt.Sprintf(
		"the code was compiled against another version of %s; align the two",
		listSearchedArchives(c, name),
	)
}
