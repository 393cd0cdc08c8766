package degraded_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/degraded"
)

func Test(t *testing.T) { analyzertest.Run(t, degraded.Analyzer) }
