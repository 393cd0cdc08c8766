package resourcebundle_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/resourcebundle"
)

func TestAnalyzer(t *testing.T) { analyzertest.Run(t, resourcebundle.Analyzer) }
