package diff

import (
	"slices"
	"testing"

	"tass/classfile/classpath"
	"tass/config"
	"tass/driver"
	"tass/driver/finding"
)

// site describes a finding about one symbol in one method.
type site struct {
	line      int
	severity  config.Severity
	isGuarded bool
	module    string
	targets   []string
}

func createState(targets []string, sites []site) driver.State {
	r := &finding.Report{Summary: finding.Summary{Modules: []finding.Module{
		{Name: "client", Targets: targets}, {Name: "server", Targets: targets},
	}}}
	for _, s := range sites {
		f := finding.Finding{
			Analyzer: "missingclass", Symbol: "a.Absent", Severity: config.Error, Module: "client", Targets: targets,
			Location: finding.Location{Class: "a.Main", Member: "run()", Line: s.line},
		}
		if s.severity != 0 {
			f.Severity = s.severity
		}
		if s.isGuarded {
			f.GuardDetail = finding.Text.With("a handler")
		}
		if s.module != "" {
			f.Module = s.module
		}
		if s.targets != nil {
			f.Targets = s.targets
		}
		r.Findings = append(r.Findings, f)
	}
	return driver.State{Report: r, Code: new(classpath.InputSet)}
}

func TestCompareMatchesSites(t *testing.T) {
	warning := site{line: 1, severity: config.Warning}
	guardedWarning := site{line: 1, severity: config.Warning, isGuarded: true}
	note := site{line: 1, severity: config.Note, isGuarded: true}
	for name, test := range map[string]struct {
		before, after      []site
		expectedLines      []int
		expectedFixedCount int
	}{
		"moved lines":           {[]site{{line: 1}, {line: 2}}, []site{{line: 2}, {line: 3}}, nil, 0},
		"added site":            {[]site{{line: 5}}, []site{{line: 4}, {line: 5}}, []int{4}, 0},
		"removed site":          {[]site{{line: 4}, {line: 5}}, []site{{line: 5}}, nil, 1},
		"added line numbers":    {[]site{{}}, []site{{line: 4}, {line: 5}}, nil, 0},
		"removed line numbers":  {[]site{{line: 4}, {line: 5}}, []site{{}}, nil, 0},
		"lost guard":            {[]site{note}, []site{{line: 1}}, []int{1}, 0},
		"warning loses a guard": {[]site{guardedWarning}, []site{warning}, []int{1}, 0},
		"gained guard":          {[]site{{line: 1}}, []site{note}, nil, 1},
		"error becomes warning": {[]site{{line: 1}}, []site{guardedWarning}, nil, 0},
		"one of two guards lost": {
			[]site{note, {line: 2}}, []site{{line: 1}, {line: 2}}, []int{1}, 0,
		},
		"another target": {[]site{{line: 1, targets: []string{"Java 17"}}}, []site{{line: 1}}, []int{1}, 0},
		"another module": {[]site{{line: 1}}, []site{{line: 1, module: "server"}}, []int{1}, 1},
		"renamed module": {[]site{{line: 1, module: "before"}}, []site{{line: 1, module: "after"}}, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			targets := []string{"Java 8", "Java 17"}
			r, err := Compare(
				&driver.Pair{Old: createState(targets, test.before), New: createState(targets, test.after)},
			)
			if err != nil {
				t.Fatal(err)
			}
			var lines []int
			for _, f := range r.Findings {
				lines = append(lines, f.Line)
			}
			if !slices.Equal(lines, test.expectedLines) || len(r.FixedFindings) != test.expectedFixedCount {
				t.Errorf("new on lines %v and %d fixed, expected %v and %d",
					lines, len(r.FixedFindings), test.expectedLines, test.expectedFixedCount)
			}
		})
	}
}
