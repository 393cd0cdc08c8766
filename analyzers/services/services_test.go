package services_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/services"
)

func TestAnalyzer(t *testing.T) { analyzertest.Run(t, services.Analyzer) }
