// Package missingmethod defines the analyzer of methods that do not exist.
package missingmethod

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const doc = `report calls of methods and constructors that do not exist

A method is resolved as the JVM does it: by name, parameter types and return
type, through superclasses and interfaces, the application's own included. So a
method whose return type changed is missing, although the source still compiles.
Method references count as calls.

If a supertype is unknown because the class path is not complete, a method that
the class inherits in another version of the platform is still reported. That is
a warning if it comes from an interface of the platform and either a superclass
is unknown or the class is abstract, and otherwise an error.`

// Analyzer reports missing methods.
var Analyzer = &analysis.Analyzer{Name: "missingmethod", Doc: doc, Requires: resolve.Requires, Run: run}

var missingMethod = finding.NewKind("missing-method", message.MissingMember.Format)

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	for site, throws := range message.ListMissingMembers(links, graph.MissingMethod) {
		classes.Report(pass, message.NewMissingMemberProblem(links.Graph, missingMethod, site, throws))
	}
	return nil, nil
}
