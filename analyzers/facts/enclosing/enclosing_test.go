package enclosing_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/assignability"
	"tass/analyzers/classversion"
	"tass/analyzers/missingclass"
	"tass/analyzers/missingfield"
	"tass/analyzers/missingmethod"
)

func TestFixtures(t *testing.T) {
	analyzertest.Run(
		t,
		assignability.Analyzer,
		classversion.Analyzer,
		missingclass.Analyzer,
		missingmethod.Analyzer,
		missingfield.Analyzer,
	)
}
