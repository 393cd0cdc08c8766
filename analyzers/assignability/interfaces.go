package assignability

import (
	"bytes"

	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// maxDepth bounds the searches through subclasses and through calls.
const maxDepth = 4

// classifyInstances reports whether instances of site.OperandType lack, and
// whether some implement, the interface site.Owner. The verification type alone
// proves nothing: compilers omit the cast for a bound such as T extends Base & Extra.
func classifyInstances(index *refindex.Index, site *reachability.Site) (someLack, someImplement bool) {
	c, expected := site.OperandType, site.Owner
	if isAdditionalBound(site.Place.Class.ReadBody().File, expected) {
		return false, false
	}
	if c.HasAnyKnownFlag(classfile.Final) || index.IsInstantiated(c) {
		return true, false
	}
	someLack, someImplement = classifySubtypes(index, c, expected, 0)
	return someLack && c.HasClassFile(), someImplement
}

// isAdditionalBound reports whether a generic signature in f has bound after an ampersand.
func isAdditionalBound(f *classfile.File, bound *graph.Class) bool {
	prefix := ";:L" + bound.Name
	return bytes.Contains(f.Data, []byte(prefix+";")) || bytes.Contains(f.Data, []byte(prefix+"<"))
}

// isMergeOfImplementations reports whether the last merge of branches to value.OperandType before value has only
// classes that implement value.Owner. scalac declares their common superclass there, and omits the cast.
func isMergeOfImplementations(scope *reachability.Scope, value *reachability.Site) bool {
	widensToOperand := func(l *graph.Link) bool {
		return l.Use == summary.RefAssignability && l.Owner == value.OperandType
	}
	code := value.Place.Class.ReadBody().ReadCode(value.Place.Member)
	mergePC, lacksInterfaceAt := graph.NoPC, map[int]bool{}
	for site := range scope.ListSites(value.Place.Class, widensToOperand) {
		if site.Place.Member != value.Place.Member {
			continue
		}
		pc := site.Place.PC // the offset of the merge, for the branch that falls through
		if in := code.DecodeInstruction(pc); in.Op == classfile.Goto {
			if pc = in.Operand; pc <= value.Place.PC {
				mergePC = max(mergePC, pc)
			}
		}
		lacksInterfaceAt[pc] = lacksInterfaceAt[pc] || !site.OperandType.IsSubtypeOf(value.Owner)
	}
	return mergePC != graph.NoPC && !lacksInterfaceAt[mergePC]
}

// classifySubtypes reports whether an instantiated subtype of c lacks the
// interface expected, and whether any subtype implements it.
func classifySubtypes(index *refindex.Index, c, expected *graph.Class, depth int) (someLack, someImplement bool) {
	if !c.IsProvablyNotSubtypeOf(expected) || depth > maxDepth {
		return false, true
	}
	someLack = index.IsInstantiated(c)
	definesSubtype := func(kind summary.RefKind) bool { return kind.IsInheritance() || kind == summary.RefLambda }
	for referrer := range index.FindReferrers(refindex.Query{Class: c, MatchKind: definesSubtype}) {
		lacks, implements := true, false // a lambda
		if referrer.IsSubtypeOf(c) {
			lacks, implements = classifySubtypes(index, referrer, expected, depth+1)
		}
		someLack, someImplement = someLack || lacks, someImplement || implements
		if someLack && someImplement {
			break
		}
	}
	return someLack, someImplement
}

// findInterfaceCall returns the invokeinterface that the assigned value is
// likely to reach, in the assigning method or in one that it is passed to.
func findInterfaceCall(scope *reachability.Scope, value *reachability.Site) graph.Position {
	invokesValue := func(l *graph.Link) bool {
		return l.Use == summary.InvokeInterface && value.Owner.IsSubtypeOf(l.Owner) &&
			!value.OperandType.IsSubtypeOf(l.Owner) &&
			(l.OperandType == nil || l.OperandType == value.Owner || l.OperandType == value.OperandType)
	}
	acceptsValue := func(site *reachability.Site) bool {
		for parameter := range classfile.ListParameterTypes(site.Descriptor) {
			if parameter == classfile.ToDescriptor(value.Owner.Name) {
				return site.Member.Exists() && site.Member.Class.HasClassFile()
			}
		}
		return false
	}
	var searchMethod func(start graph.Position, depth int) graph.Position
	searchMethod = func(start graph.Position, depth int) graph.Position {
		for site := range scope.ListSites(start.Class, func(l *graph.Link) bool { return l.Use.IsCall() }) {
			switch {
			case site.Place.Member != start.Member || site.Place.PC < start.PC:
			case site.Owner.UnresolvedType == nil &&
				scope.Graph.CheckLink(start.Class, &site.Link).Kind != graph.NoFailure:
			case invokesValue(&site.Link):
				return site.Place
			case depth < maxDepth && acceptsValue(site) && (depth > 0 || site.Place == start):
				if call := searchMethod(site.Member.GetPosition(), depth+1); call.Class != nil || depth == 0 {
					return call
				}
			}
		}
		return graph.Position{}
	}
	return searchMethod(value.Place, 0)
}
