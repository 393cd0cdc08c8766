// Package prohibited defines the analyzer of classes in packages that only the platform may define.
package prohibited

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/analyzers/internal/prohibition"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
)

const doc = `report uses of classes that the class path has in a package below java

No class loader of an application may define a class whose package is java or
starts with "java.", so loading one throws a SecurityException, which a handler
of NoClassDefFoundError does not catch. A copy that nothing uses, such as a stub
for the compiler, is not reported.

From Java 9, the JVM ignores a copy in a package of one of its modules, so a use
of that is a missingclass finding.`

// Analyzer reports prohibited packages.
var Analyzer = &analysis.Analyzer{
	Name:     "prohibited",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, prohibition.Analyzer},
	Run:      run,
}

var prohibitedClass = message.NewDeclarationKind("prohibited-package",
	"class %[2]s in %[3]s cannot be loaded, because only the platform may define package %[4]s")

func run(pass *analysis.Pass) (any, error) {
	for site, failure := range resolve.Of(pass).FindFailures(graph.MissingClass) {
		if a := prohibition.FindArchive(pass, site, failure.Class); a != nil {
			p := classes.NewClassProblem(site, failure.Class, "java/lang/SecurityException")
			p.Detail = prohibitedClass.With(message.Declaration{
				Origin:     message.Origin(message.FormatArchive(a)),
				OtherClass: classfile.ToBinaryName(failure.Class.GetPackage()),
			})
			p.Advice = "move the class to a package outside java"
			classes.Report(pass, p)
		}
	}
	return nil, nil
}
