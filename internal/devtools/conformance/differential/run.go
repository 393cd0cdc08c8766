package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"tass/internal/devtools/conformance"
)

// differentialRun compares tass with a JVM on one program after another.
type differentialRun struct {
	tass     conformance.Tass
	jvm      *jvm
	release  int
	variants int
	// outputDirectory is the directory for programs. Only those with a mismatch are kept.
	outputDirectory string
	log             io.Writer

	programCount, compatibleVariantCount, completedSiteCount int
	outcomes                                                 map[outcome]int
	changes, throwables                                      map[string]int
	// crashingSeeds holds the seeds that crash the JVM, which leaves nothing to compare with.
	crashingSeeds []uint64
}

// runSeeds generates, runs and checks the programs for a range of seeds.
func (t *differentialRun) runSeeds(first, count uint64) error {
	t.outcomes = map[outcome]int{}
	t.changes = map[string]int{}
	t.throwables = map[string]int{}
	for seed := first; seed < first+count; seed++ {
		if err := t.runProgram(seed); err != nil {
			return err
		}
	}
	return nil
}

func (t *differentialRun) runProgram(seed uint64) error {
	dir := filepath.Join(t.outputDirectory, fmt.Sprint(seed))
	source := txtar.Format(generateProgram(seed, t.release))
	err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "program.txtar"), source, 0o644))
	if err != nil {
		return err
	}
	if err := t.jvm.runProgram(seed, t.variants, dir); errors.Is(err, errCrashed) {
		fmt.Fprintf(t.log, "%s is skipped: %v\n\n", dir, err)
		t.crashingSeeds = append(t.crashingSeeds, seed)
		return nil
	} else if err != nil {
		return err
	}
	t.programCount++
	before := t.countMismatches()
	for variant := range t.variants {
		if err := t.checkVariant(dir, variant); err != nil {
			return fmt.Errorf("%s, variant %d: %w", dir, variant, err)
		}
	}
	if t.countMismatches() > before {
		return nil
	}
	return os.RemoveAll(dir)
}

func (t *differentialRun) checkVariant(dir string, variant int) error {
	jvm, err := readRecord(filepath.Join(dir, fmt.Sprintf("jvm-%d.tsv", variant)))
	if err != nil {
		return err
	}
	library := filepath.Join(dir, fmt.Sprintf("lib-%d.jar", variant))
	args := []string{"--release", strconv.Itoa(t.release), "--classpath", library, filepath.Join(dir, "app.jar")}
	findings, err := t.tass.Check(args...)
	if err != nil {
		return err
	}
	t.addStatistics(jvm)
	var mismatches []string
	for _, j := range compareResults(jvm, findings) {
		t.outcomes[j.outcome]++
		if j.outcome.isMismatch() {
			mismatches = append(mismatches, fmt.Sprintf("  %s: %s\n", j.outcome, j.description))
		}
	}
	if len(mismatches) > 0 {
		fmt.Fprintf(t.log, "tass check %s\n  changes: %v\n%s\n",
			strings.Join(args, " "), jvm.changes, strings.Join(mismatches, ""))
	}
	return nil
}

func (t *differentialRun) addStatistics(jvm *executionRecord) {
	t.completedSiteCount += len(jvm.completedSites)
	for _, c := range jvm.changes {
		t.changes[c.kind]++
	}
	failures := filter(jvm.failures, failure.isApplicationFailure)
	for _, x := range failures {
		t.throwables[x.throwables[0]]++
	}
	if len(failures) == 0 {
		t.compatibleVariantCount++
	}
}

func (t *differentialRun) countMismatches() (n int) {
	for _, v := range filter(allOutcomes, outcome.isMismatch) {
		n += t.outcomes[v]
	}
	return n
}

func (t *differentialRun) printSummary(w io.Writer) {
	histogram := func(title string, counts map[string]int) {
		fmt.Fprintln(w, title)
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			fmt.Fprintf(w, "%9d %s\n", counts[name], name)
		}
	}
	histogram("Changes to the library:", t.changes)
	histogram("Thrown by the JVM:", t.throwables)
	fmt.Fprintf(w, "%d programs on Java %d, with %d changed libraries, of which %d are compatible:\n",
		t.programCount, t.release, t.programCount*t.variants, t.compatibleVariantCount)
	fmt.Fprintf(w, "%9d sites that completed normally\n", t.completedSiteCount)
	for _, v := range allOutcomes {
		fmt.Fprintf(w, "%9d %s\n", t.outcomes[v], v)
	}
	if len(t.crashingSeeds) > 0 {
		fmt.Fprintf(w, "%9d more programs that crashed the JVM and are skipped: seeds %v\n",
			len(t.crashingSeeds), t.crashingSeeds)
	}
}
