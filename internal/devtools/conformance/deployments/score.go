package main

import (
	"cmp"
	"errors"
	"fmt"
)

const minRecall = 0.98

// result has the verdicts on one mutant.
type result struct {
	application *application
	mutation    mutation
	verdict     verdict
	// errorCount is that of tass. conflictCount is that of missinglink, without the conflicts of the intact application
	// unless mutation is the zero value.
	errorCount, conflictCount int
}

// isRelevant reports whether the mutation counts towards the recall.
func (r result) isRelevant() bool {
	return r.verdict.findLinkageError() != "" || r.isFatalMavenRemoval()
}

func (r result) isFatalMavenRemoval() bool {
	return r.application.name == "maven" && r.mutation.replacement == "" && !r.verdict.IsSuccess
}

func (r result) String() string {
	outcome := "succeeds"
	if !r.verdict.IsSuccess {
		outcome = "fails with " + cmp.Or(r.verdict.findLinkageError(), "another error")
	}
	return fmt.Sprintf("%s %s: %d errors; the run %.160s", r.application.name, r.mutation, r.errorCount, outcome)
}

// score sums the results of one tool.
type score struct {
	intactErrorCount, otherFailureCount int
	relevantCount, foundCount           int
	// flaggedCount is the number of harmless mutations with an error, and flaggedErrorCount that of their errors.
	harmlessCount, flaggedCount, flaggedErrorCount int
}

func (s *score) addResult(r result, errorCount int) {
	switch {
	case r.mutation == mutation{}:
		s.intactErrorCount += errorCount
	case r.isRelevant():
		s.relevantCount++
		s.foundCount += min(errorCount, 1)
	case r.verdict.IsSuccess:
		s.harmlessCount++
		s.flaggedCount += min(errorCount, 1)
		s.flaggedErrorCount += errorCount
	default:
		s.otherFailureCount++
	}
}

func (s *score) printRow(name, tool string) {
	fmt.Printf("| %s | %s | %d | %d of %d | %d of %d | %d | %d |\n", name, tool, s.intactErrorCount,
		s.foundCount, s.relevantCount, s.flaggedCount, s.harmlessCount, s.flaggedErrorCount, s.otherFailureCount)
}

// reportScores prints a table in Markdown, and fails if tass does not meet a threshold.
func reportScores(selected []*application, results []result) (err error) {
	fmt.Println("| Application | Tool | Errors when intact | Fatal mutations found | Harmless mutations with errors " +
		"| Errors on those | Other failures |\n|---|---|---|---|---|---|---|")
	var total score
	for _, a := range selected {
		var tass, missinglink score
		for _, r := range results {
			if r.application != a {
				continue
			}
			total.addResult(r, r.errorCount)
			tass.addResult(r, r.errorCount)
			missinglink.addResult(r, r.conflictCount)
			if r.isFatalMavenRemoval() && r.errorCount == 0 {
				err = errors.Join(err, fmt.Errorf("tass misses the fatal removal of %s from Maven", r.mutation.jar))
			}
		}
		tass.printRow(a.name, "tass")
		if *usesMissinglink {
			missinglink.printRow(a.name, "missinglink")
		}
	}
	if total.intactErrorCount > 0 {
		err = errors.Join(err, fmt.Errorf("the intact applications have %d errors", total.intactErrorCount))
	}
	if float64(total.foundCount) < minRecall*float64(total.relevantCount) {
		err = errors.Join(err, fmt.Errorf("the recall is %d of %d, below %v", total.foundCount, total.relevantCount,
			minRecall))
	}
	return err
}
