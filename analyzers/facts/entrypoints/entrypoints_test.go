package entrypoints_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/missingclass"
)

func TestFixtures(t *testing.T) { analyzertest.Run(t, missingclass.Analyzer) }
