package restricted_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/restricted"
)

func Test(t *testing.T) { analyzertest.Run(t, restricted.Analyzer) }
