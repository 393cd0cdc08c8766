// Package missingfield defines the analyzer of fields that do not exist.
package missingfield

import (
	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/driver/finding"
)

const doc = `report uses of fields that do not exist

A field is resolved as the JVM does it: by name and type, through interfaces and
superclasses. So a field whose type changed is missing. A constant that the
compiler has inlined needs no field.

If a supertype is unknown, a field that the class inherits in another version of
the platform is still reported: as a warning if an unknown superclass may declare
it, and otherwise as an error.`

// Analyzer reports missing fields.
var Analyzer = &analysis.Analyzer{Name: "missingfield", Doc: doc, Requires: resolve.Requires, Run: run}

var missingField = finding.NewKind("missing-field", message.MissingMember.Format)

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	for site, throws := range message.ListMissingMembers(links, graph.MissingField) {
		classes.Report(pass, message.NewMissingMemberProblem(links.Graph, missingField, site, throws))
	}
	return nil, nil
}
