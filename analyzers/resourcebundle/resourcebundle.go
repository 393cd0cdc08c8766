// Package resourcebundle defines the analyzer of resource bundles that do not exist.
package resourcebundle

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report resource bundles that the class path lacks

ResourceBundle.getBundle throws a MissingResourceException if no class or
properties file has its constant base name, for any locale. It is checked only if
the class path is complete, and not for a call with a ResourceBundle.Control.

That is an error. It is a warning if the call passes a class loader, or is in a
class directory, since a build may keep resources in another.`

// Analyzer reports missing resource bundles.
var Analyzer = &analysis.Analyzer{
	Name:     "resourcebundle",
	Doc:      doc,
	Requires: operations.Requires,
	Run:      run,
}

const bundleClass = "java/util/ResourceBundle"

var missingBundle = finding.NewKind("missing-resource-bundle", func(_ struct{}, c finding.Context) string {
	return "resource bundle " + c.Symbol + " is not on the class path"
})

var getBundleMethods = operations.NewMethods([]string{bundleClass, "java/util/PropertyResourceBundle"}, "getBundle")

func run(pass *analysis.Pass) (any, error) {
	if classes.Of(pass).Graph.ClassPath.Complete {
		for call := range operations.FindCalls(pass, getBundleMethods) {
			checkCall(pass, call)
		}
	}
	return nil, nil
}

func checkCall(pass *analysis.Pass, call *constprop.Operation) {
	g, caller := classes.Of(pass).Graph, call.Class.Batch.Archive
	baseName, isConstant := call.GetOperand(0).GetString()
	if !isConstant || call.Class.Status != graph.Loaded || strings.Contains(call.Descriptor, "$Control;") {
		return
	}
	name := classfile.ToInternalName(baseName)
	hasBundle := func(a *archive.Archive) bool { return hasBundleFile(a, classfile.DecodeModifiedUTF8(name)) }
	if hasBundle(caller) || g.Platform.GetProvider(name) != platform.ThirdParty || hasBundleClass(g, name) ||
		slices.ContainsFunc(g.ClassPath.ListArchives(), hasBundle) {
		return
	}
	p := classes.Problem{
		Place: call.Position, Symbol: classfile.ToBinaryName(name), Detail: missingBundle.With(struct{}{}),
		Failure: guard.Failure{Throws: "java/util/MissingResourceException"},
		Advice:  "package its class or properties file, which minimizing or shading may have dropped or moved",
	}
	if caller.IsFileTree() || len(call.Operands) > 1 && !strings.Contains(call.Descriptor, "Locale;)") {
		p.Severity = config.Warning
	}
	classes.Report(pass, p)
}

// hasBundleClass reports whether a class defines the bundle name for the root locale.
func hasBundleClass(g *graph.Graph, name string) bool {
	c := g.LoadClass(name)
	return c.Origin != graph.Missing && (c.UnresolvedType != nil || c.ExtendsNamed(bundleClass))
}

// hasBundleFile reports whether a has a properties file of the bundle name, or a class for one of its locales.
func hasBundleFile(a *archive.Archive, name string) bool {
	isProperties := func(e archive.Entry) bool {
		stem, hasExtension := strings.CutSuffix(e.Path, ".properties")
		start := strings.LastIndex(stem, name)
		if !hasExtension || start < 0 {
			return false
		}
		prefix, locale := stem[:start], stem[start+len(name):]
		// In a directory, a class root may be at any depth.
		isAtRoot := prefix == "" || prefix == a.GetClassRoot() || a.IsFileTree() && strings.HasSuffix(prefix, "/")
		return isAtRoot && (locale == "" || locale[0] == '_')
	}
	localePrefix := name + "_"
	isLocaleClass := func(e archive.Entry) bool { return strings.HasPrefix(e.GetClassName(), localePrefix) }
	return slices.ContainsFunc(a.Resources, isProperties) || slices.ContainsFunc(a.Entries, isLocaleClass)
}
