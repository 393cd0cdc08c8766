package analyzertest

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

// AssertMessages runs an analyzer on generated files, for a test that depends on jars. configText is the
// .tass.toml that names them. Each element of expected is as in "error: MESSAGE", in any order.
func AssertMessages(t *testing.T, a *analysis.Analyzer, configText string, files []classtest.File, expected ...string) {
	t.Helper()
	classtest.ChdirToFixture(t, append(slices.Clip(files), classtest.NewTextFile(".tass.toml", configText))...)
	flags := config.Flags{Config: ".tass.toml"}
	cfg, err := flags.Load([]string{a.Name})
	requireNoError(t, err)
	report, err := driver.Check(t.Context(), driver.Job{Config: cfg, Registry: []driver.Descriptor{{Analyzer: a}}})
	requireNoError(t, err)
	var actual []string
	for _, f := range report.Findings {
		actual = append(actual, f.Severity.String()+": "+f.Message)
	}
	slices.Sort(actual)
	if !slices.Equal(actual, slices.Sorted(slices.Values(expected))) {
		t.Errorf("got findings %q, expected %q", actual, expected)
	}
}
