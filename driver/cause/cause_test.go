package cause

import (
	"fmt"
	"slices"
	"testing"

	"tass/config"
	"tass/driver/finding"
)

func createFinding(severity config.Severity, archive, sentence string) finding.Finding {
	return finding.Finding{
		Analyzer: "missingclass", Severity: severity, Message: sentence, Location: finding.Location{Archive: archive},
	}
}

func groupFindings(findings ...finding.Finding) []*Cause {
	finding.Finalize(findings)
	return Group(findings, config.Note)
}

func TestWarningsJoinTheErrorsOfTheirCause(t *testing.T) {
	causes := groupFindings(
		createFinding(config.Note, "a.jar", "x"), createFinding(config.Warning, "a.jar", "x"),
		createFinding(config.Error, "b.jar", "x"), createFinding(config.Warning, "b.jar", "x"),
	)
	if actual := CountBySeverity(causes); actual != (Counts{config.Note: {1, 1}, config.Error: {1, 3}}) {
		t.Errorf("got counts %v", actual)
	}
	if sample := causes[0].SelectSample(4); len(sample) != 1 || sample[0].Severity != config.Error {
		t.Errorf("got the sample %v, expected only the error", sample)
	}
	rows := TabulateArchives(causes)
	if len(rows) != 2 || rows[0].Archive != "b.jar" || rows[0].Counts != (Counts{config.Error: {1, 2}}) ||
		rows[1].Counts != (Counts{config.Note: {1, 1}, config.Warning: {1, 1}}) {
		t.Errorf("got rows %+v and %+v", rows[0], rows[1])
	}
}

func TestUnreachedLibraryWarningsAreOneCause(t *testing.T) {
	var findings []finding.Finding
	for i := range 5 {
		f := createFinding(config.Warning, "a.jar", fmt.Sprint(i))
		f.IsInLibrary, f.Throws, f.Member = true, "java.lang.NoClassDefFoundError", "run()"
		findings = append(findings, f)
	}
	findings[2].Reach = finding.FromUserCode
	findings[3].Severity = config.Error
	findings[4].Throws = ""
	var actual []int
	for _, c := range groupFindings(findings...) {
		actual = append(actual, c.MessageCount)
	}
	if expected := []int{1, 2, 1, 1}; !slices.Equal(actual, expected) {
		t.Errorf("got causes with %v messages, expected %v", actual, expected)
	}
}

func TestSortByRank(t *testing.T) {
	var findings []finding.Finding
	for i, rank := range []struct {
		severity config.Severity
		guard    finding.Detail
		reach    finding.Reach
	}{
		{config.Warning, finding.Text.With("a handler"), finding.FromEntryPoint},
		{config.Warning, finding.Detail{}, finding.InLibrary},
		{config.Error, finding.Detail{}, finding.InLibrary},
		{config.Error, finding.Detail{}, finding.FromUserCode},
		{config.Error, finding.Detail{}, finding.InUserCode},
		{config.Error, finding.Detail{}, finding.FromEntryPoint},
	} {
		f := createFinding(rank.severity, "a.jar", fmt.Sprint(i))
		f.GuardDetail, f.Reach = rank.guard, rank.reach
		findings = append(findings, createFinding(config.Note, "a.jar", "note"), f)
	}
	causes := groupFindings(findings...)
	SortByRank(causes)
	var actual []string
	for _, c := range causes {
		actual = append(actual, c.Sentence)
	}
	if expected := []string{"5", "4", "3", "2", "1", "0", "note"}; !slices.Equal(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}
