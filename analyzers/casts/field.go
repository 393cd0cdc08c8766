package casts

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
	"tass/driver/finding"
)

const fieldClass = "java/lang/reflect/Field"

var fieldGetters = operations.NewMethods([]string{fieldClass}, "get")

type fieldTypes struct{ Declared, Cast string }

var fieldCast = finding.NewKind("reflected-field-cast", func(a fieldTypes, c finding.Context) string {
	return fmt.Sprintf("field %s has the type %s in %s, but its value is cast to %s",
		c.Symbol, a.Declared, c.Target, a.Cast)
})

// checkFieldCasts reports warnings, since a field that is null passes any cast.
func checkFieldCasts(pass *analysis.Pass) {
	evaluator := constprop.Of(pass)
	isFieldLookup := func(l *constprop.Lookup) bool {
		return l != nil && l.Result == constprop.Found && l.Member.Exists() && !l.Member.IsMethod()
	}
	for c := range operations.FindClassesWithLookup(pass, fieldGetters, isFieldLookup) {
		for read := range operations.Find(pass, c, fieldGetters.MatchOperation) {
			if origin := evaluator.FindOrigin(read.GetOperand(0)); origin != nil && isFieldLookup(origin.Lookup) {
				checkFieldRead(pass, read, origin.Lookup.Member)
			}
		}
	}
}

func checkFieldRead(pass *analysis.Pass, read *constprop.Operation, field graph.Member) {
	_, declared := field.GetNames()
	for _, cast := range constprop.Of(pass).ListOperations(read.Position) {
		if cast.Op != classfile.CheckCast || cast.GetOperand(0).Source != read {
			continue
		}
		castType := classfile.ToDescriptor(cast.Owner)
		if areDisjoint(classes.Of(pass).Graph, boxType(declared), castType) &&
			!followsTypeTest(pass, cast, cast.Owner) {
			p := newProblem(cast, field.String())
			p.Severity, p.Provider = config.Warning, field.Class
			p.Detail = fieldCast.With(fieldTypes{classfile.FormatType(declared), classfile.FormatType(castType)})
			p.Advice = "test the type of the value before the cast, or use a supported API"
			classes.Report(pass, p)
		}
	}
}

var wrapperByPrimitive = map[string]string{
	"Z": "Boolean", "B": "Byte", "C": "Character", "S": "Short", "I": "Integer", "J": "Long", "F": "Float",
	"D": "Double",
}

func boxType(descriptor string) string {
	if wrapper, ok := wrapperByPrimitive[descriptor]; ok {
		return "Ljava/lang/" + wrapper + ";"
	}
	return descriptor
}

// areDisjoint reports whether no object has both of the types with the descriptors a and b (JLS 5.1.6.1).
func areDisjoint(g *graph.Graph, a, b string) bool {
	switch {
	case !classfile.IsReference(a) || !classfile.IsReference(b):
		return a != b
	case a[0] == '[' && b[0] == '[':
		return areDisjoint(g, a[1:], b[1:])
	case a[0] == '[':
		return b != classfile.ObjectType && b != "Ljava/lang/Cloneable;" && b != "Ljava/io/Serializable;"
	case b[0] == '[':
		return areDisjoint(g, b, a)
	}
	x, y := g.LoadClass(classfile.GetClassName(a)), g.LoadClass(classfile.GetClassName(b))
	if x.UnresolvedType != nil || y.UnresolvedType != nil || x.IsSubtypeOf(y) || y.IsSubtypeOf(x) {
		return false
	}
	return !x.IsInterface() && !y.IsInterface() || x.HasAnyKnownFlag(classfile.Final) ||
		y.HasAnyKnownFlag(classfile.Final)
}
