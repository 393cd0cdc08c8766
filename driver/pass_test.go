package driver_test

import (
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

func runAnalyzers(t *testing.T, analyzers ...*analysis.Analyzer) error {
	t.Helper()
	ct.ChdirToFixture(t, ct.NewJar("a.jar", ct.New("A")), ct.NewJar("b.jar", ct.New("B")))
	cfg := &config.Config{Inputs: []string{"*.jar"}, Target: config.Target{Releases: []int{8, 17}}}
	_, err := driver.Check(t.Context(), driver.Job{Config: cfg, Analyzers: analyzers})
	return err
}

func newAnalyzer(name string, run func(*analysis.Pass) any, requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: name, Doc: "test", Requires: requires,
		Run: func(pass *analysis.Pass) (any, error) { return run(pass), nil },
	}
}

func TestFactIsComputedOncePerProgram(t *testing.T) {
	var runCount, passCount atomic.Int32
	fact := newAnalyzer("fact", func(*analysis.Pass) any { return runCount.Add(1) }, program.Analyzer)
	fact.ResultType = reflect.TypeFor[int32]()
	useFact := func(pass *analysis.Pass) any {
		passCount.Add(min(program.GetResult[int32](pass, fact), 1))
		return nil
	}
	err := runAnalyzers(t,
		newAnalyzer("first", useFact, classes.Analyzer, fact), newAnalyzer("second", useFact, classes.Analyzer, fact))
	// Two targets, each with two jars and the class-path unit, for two analyzers.
	if err != nil || runCount.Load() != 2 || passCount.Load() != 12 {
		t.Errorf(
			"%d runs of the fact for %d passes, expected 2 for 12; error: %v",
			runCount.Load(),
			passCount.Load(),
			err,
		)
	}
}

func TestFrameworkRejectsInvalidAnalyzers(t *testing.T) {
	reportingFact := newAnalyzer("fact", func(pass *analysis.Pass) any { pass.Reportf(0, "text"); return nil })
	for expected, a := range map[string]*analysis.Analyzer{
		"uses reachability.Analyzer, which is not in its Requires": newAnalyzer("indirect",
			func(pass *analysis.Pass) any { return reachability.Of(pass) }, resolve.Requires...),
		"result of type string, but its ResultType is <nil>": newAnalyzer("untyped",
			func(*analysis.Pass) any { return "result" }),
		"fact is program-scoped, so it cannot report": newAnalyzer("user",
			func(*analysis.Pass) any { return nil }, reportingFact),
	} {
		if err := runAnalyzers(t, a); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("analyzer %s: error %v, expected %q", a, err, expected)
		}
	}
}
