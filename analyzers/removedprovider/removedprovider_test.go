package removedprovider_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/removedprovider"
)

func Test(t *testing.T) { analyzertest.Run(t, removedprovider.Analyzer) }
