package jvmoptions_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/jvmoptions"
)

func Test(t *testing.T) { analyzertest.Run(t, jvmoptions.Analyzer) }
