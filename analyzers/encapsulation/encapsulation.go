// Package encapsulation defines the analyzer of reflective access to the closed packages of the JDK.
package encapsulation

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/operations"
	"tass/classfile/platform"
)

const doc = `report reflective access that a module denies

Since Java 16, setAccessible and MethodHandles.privateLookupIn fail for the
packages of the JDK that are not open, and since Java 9 for those that Java 8 lacks.
Reflective calls fail for a class whose package is not exported. Access that
Java 9 to 15 permits, and a trySetAccessible that returns false, are notes. It
honors add-opens, the jvm-options files and the Add-Opens attribute of the inputs.
On the module path, the same rules apply to the application's modules.

It follows a member through variables, fields and one helper method. It does not
see members of classes that are known only at run time.`

// Analyzer reports reflective access to closed packages.
var Analyzer = &analysis.Analyzer{
	Name:     "encapsulation",
	Doc:      doc,
	Requires: slices.Concat(operations.Requires, []*analysis.Analyzer{refindex.Analyzer, guard.Analyzer}),
	Run:      run,
}

type checker struct {
	*analysis.Pass
	*classes.Unit
	evaluator *constprop.Evaluator
}

func run(pass *analysis.Pass) (any, error) {
	c := checker{pass, classes.Of(pass), constprop.Of(pass)}
	if c.Graph.Target.Release >= platform.FirstModular {
		c.checkDeepReflection()
		c.checkUnexportedUses()
	}
	return nil, nil
}
