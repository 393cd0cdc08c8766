package casts_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/casts"
)

func Test(t *testing.T) { analyzertest.Run(t, casts.Analyzer) }
