package casts

import (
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

const urlClassLoader = "java/net/URLClassLoader"

// loaderCast takes the name of the method that returns the loader.
var loaderCast = finding.NewKind("class-loader-cast", func(method string, c finding.Context) string {
	return "the result of " + method + " is used as a " + c.Symbol + ", which the JDK's class loaders in " +
		c.Target + " are not"
})

func checkLoaderCasts(pass *analysis.Pass) {
	isConstant := func(l *graph.Link) bool {
		return l.Use == summary.RefClassConstant && l.Owner.Name == urlClassLoader
	}
	isUse := func(op classfile.Op, owner, name string) bool {
		return op == classfile.CheckCast && owner == urlClassLoader ||
			name == "invoke" && owner == "java/lang/reflect/Method"
	}
	for c := range resolve.Of(pass).FindReferrers(isConstant) {
		for use := range operations.Find(pass, c, isUse) {
			checkLoaderUse(pass, use)
		}
	}
}

func checkLoaderUse(pass *analysis.Pass, use *constprop.Operation) {
	evaluator := constprop.Of(pass)
	p := newProblem(use, classfile.ToBinaryName(urlClassLoader))
	p.Advice = "read the java.class.path property, or create a URLClassLoader for the jars to add"
	loader := use.GetOperand(0)
	if use.Op.IsInvoke() {
		method := evaluator.FindOrigin(use.GetOperand(0))
		if method == nil || method.Lookup == nil || !method.Lookup.Member.Exists() ||
			method.Lookup.Member.Class.Name != urlClassLoader {
			return
		}
		loader, p.Failure.Throws = use.GetOperand(1), "java/lang/IllegalArgumentException"
	}
	origin := evaluator.FindOrigin(loader)
	switch {
	case origin == nil || followsTypeTest(pass, use, urlClassLoader):
		return
	case origin.IsCallOf("java/lang/ClassLoader", "getSystemClassLoader"),
		origin.IsCallOf("java/lang/ClassLoader", "getPlatformClassLoader"),
		origin.IsCallOf(urlClassLoader, "getSystemClassLoader"):
	case classes.Of(pass).IsInput() && (origin.IsCallOf("java/lang/Thread", "getContextClassLoader") ||
		origin.IsCallOf("java/lang/Class", "getClassLoader")):
		p.Severity = config.Warning
	default:
		return
	}
	p.Detail = loaderCast.With(origin.Name)
	classes.Report(pass, p)
}
