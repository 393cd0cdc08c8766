package casts

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/operations"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const (
	objectArrayType   = "[" + classfile.ObjectType
	toArrayDescriptor = "()" + objectArrayType
)

// arrayCast takes the type of the cast.
var arrayCast = finding.NewKind("to-array-cast", func(castType string, c finding.Context) string {
	return "method " + c.Symbol + " returns an Object[] in " + c.Target + ", but its result is cast to " + castType
})

// checkArrayCasts reports casts that rely on the Arrays.asList of Java 8, whose toArray keeps the element type.
func checkArrayCasts(pass *analysis.Pass) {
	key := summary.SigOf("toArray", toArrayDescriptor)
	isToArray := func(l *graph.Link) bool {
		return l.Sig == key && l.Member.Exists() && l.Member.Class.Origin == graph.Platform
	}
	isArrayCast := func(op classfile.Op, owner, _ string) bool {
		return op == classfile.CheckCast && strings.HasPrefix(owner, "[") && owner != objectArrayType
	}
	for c := range resolve.Of(pass).FindReferrers(isToArray) {
		for cast := range operations.Find(pass, c, isArrayCast) {
			call := cast.GetOperand(0).Source
			if call != nil && call.Name == "toArray" && call.Descriptor == toArrayDescriptor &&
				strings.HasPrefix(call.Owner, "java/util/") && !followsTypeTest(pass, cast, cast.Owner) {
				reportArrayCast(pass, cast, call)
			}
		}
	}
}

func reportArrayCast(pass *analysis.Pass, cast, call *constprop.Operation) {
	p := newProblem(cast, classfile.ToBinaryName(call.Owner)+".toArray()")
	p.Detail = arrayCast.With(classfile.FormatType(cast.Owner))
	p.Advice = "pass an array of that type to toArray"
	if !constprop.Of(pass).FindOrigin(call.GetOperand(0)).IsCallOf("java/util/Arrays", "asList") {
		if !classes.Of(pass).IsInput() {
			return
		}
		p.Severity = config.Warning // a collection from outside the JDK may return another type
	}
	classes.Report(pass, p)
}
