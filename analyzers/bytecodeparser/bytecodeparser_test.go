package bytecodeparser_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/bytecodeparser"
)

func Test(t *testing.T) { analyzertest.Run(t, bytecodeparser.Analyzer) }
