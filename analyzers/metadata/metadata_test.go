package metadata_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/metadata"
)

func TestAnalyzer(t *testing.T) { analyzertest.Run(t, metadata.Analyzer) }
