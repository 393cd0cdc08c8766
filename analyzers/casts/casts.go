// Package casts defines the analyzer of casts that the compiler could not check.
package casts

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

const doc = `report casts that fail because of the JDK or of a class that is loaded by name

Since Java 9 the system class loader is not a URLClassLoader. A cast of it is an
error, as is invoking a method of URLClassLoader on it by reflection. A cast of the
context class loader, or of the loader of a class, is a warning in the inputs, since
a launcher may define those. So is a cast of the result of Field.get to a type that
the field cannot hold, such as String.value to char[].

Since Java 9, Arrays.asList(...).toArray() returns an Object[], so a cast to another
array type is an error. For any other collection it is a warning in the inputs.

A class that is loaded by a constant name, and then cast to a type that it does not
have, is an error: for example, a javax.servlet.Filter used as a jakarta one.

A cast after a type test in the same method is not reported.`

// Analyzer reports casts that fail on the target.
var Analyzer = &analysis.Analyzer{Name: "casts", Doc: doc, Requires: operations.Requires, Run: run}

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	release := unit.Graph.Target.Release
	if release >= platform.FirstModular && unit.Config.JVM.GetLastValue("-Djava.system.class.loader", release) == "" {
		checkLoaderCasts(pass)
	}
	if release >= platform.FirstModular {
		checkArrayCasts(pass)
	}
	checkFieldCasts(pass)
	checkInstanceCasts(pass)
	return nil, nil
}

func newProblem(cast *constprop.Operation, symbol string) classes.Problem {
	return classes.Problem{
		Place: cast.Position, Use: summary.RefClassConstant, Symbol: symbol,
		Failure: guard.Failure{Throws: "java/lang/ClassCastException"},
	}
}

// followsTypeTest reports whether the method of use has an earlier test for the class name, or for any class by
// reflection.
func followsTypeTest(pass *analysis.Pass, use *constprop.Operation, name string) bool {
	for _, o := range constprop.Of(pass).ListOperations(use.Position) {
		isTest := o.Op == classfile.InstanceOf && o.Owner == name || o.IsCallOf("java/lang/reflect/Field", "getType") ||
			o.IsCallOf(classClass, "isInstance") || o.IsCallOf(classClass, "isAssignableFrom")
		if isTest && o.PC < use.PC {
			return true
		}
	}
	return false
}
