// Confirm runs tass on real applications, without and with --complete, and
// reproduces each distinct error on the target's JVM.
//
//	go run ./internal/devtools/conformance/confirm [CORPUS...]
//	go run ./internal/devtools/conformance/confirm -diff    the errors that Guava 33 adds to Spark 2.4
//
// The JVM executes the instruction that an error refers to, from within its class, among stubs of the
// application's classes (jvm/StubLoader.java). An error that it does not throw is printed, and the
// exit status is then 1.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

func main() {
	log.SetFlags(0)
	isDiff := flag.Bool("diff", false, "confirm the errors of tass diff, instead of tass check")
	flag.Parse()
	corpora, err := conformance.SelectCorpora(flag.Args())
	if err := errors.Join(err, conformance.InstallASM()); err != nil {
		log.Fatal(err)
	}
	err = conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) (err error) {
		if *isDiff {
			return confirmGuavaUpgrade(tass, tempDirectory)
		}
		for _, c := range corpora {
			if corpusErr := confirmCorpus(tass, c, tempDirectory); corpusErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", c.Name, corpusErr))
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}

func confirmCorpus(tass conformance.Tass, c conformance.Corpus, tempDirectory string) error {
	jars, jarsErr := c.ListJars()
	jdk, jdkErr := conformance.InstallJDK(c.Release)
	dir, dirErr := os.MkdirTemp(tempDirectory, "")
	if err := errors.Join(jarsErr, jdkErr, dirErr); err != nil {
		return err
	}
	jvm, err := newJVMOracle(jdk, dir)
	if err != nil {
		return err
	}
	var unconfirmed error
	for _, mode := range []string{"--complete=false", "--complete"} {
		findings, err := tass.Check(append([]string{"--release", strconv.Itoa(c.Release), mode}, jars...)...)
		if err != nil {
			return err
		}
		confirmations, err := jvm.reproduceErrors(deduplicateErrors(conformance.FilterErrors(findings)), jars)
		if err != nil {
			return err
		}
		fmt.Printf("%s on Java %d, %s: ", c.Name, c.Release, mode)
		if n := printSummary(findings, confirmations); n > 0 {
			unconfirmed = errors.Join(unconfirmed, fmt.Errorf("%d errors with %s are not confirmed", n, mode))
		}
	}
	return unconfirmed
}

// confirmGuavaUpgrade requires that the JVM throws each new error with the new jars, and none with the old ones.
func confirmGuavaUpgrade(tass conformance.Tass, tempDirectory string) error {
	release := conformance.OldSpark.Release
	oldJars, newJars, jarsErr := conformance.ListGuavaUpgrade()
	jdk, jdkErr := conformance.InstallJDK(release)
	if err := errors.Join(jarsErr, jdkErr); err != nil {
		return err
	}
	arguments := []string{"--release", strconv.Itoa(release), "--complete"}
	for _, jar := range oldJars {
		arguments = append(arguments, "--old-input", jar)
	}
	findings, diffErr := tass.Run("diff", append(arguments, newJars...)...)
	jvm, jvmErr := newJVMOracle(jdk, filepath.Join(tempDirectory, "oracle"))
	if err := errors.Join(diffErr, jvmErr); err != nil {
		return err
	}
	newErrors := deduplicateErrors(conformance.FilterErrors(findings))
	after, afterErr := jvm.reproduceErrors(newErrors, newJars)
	before, beforeErr := jvm.reproduceErrors(newErrors, oldJars)
	if err := errors.Join(afterErr, beforeErr); err != nil {
		return err
	}
	mismatchCount := printSummary(findings, after)
	for _, c := range before {
		// The JVM's probe makes its own call of a missing method, which tass reports only once the code has one.
		if c.confirmedBy != "" && c.Analyzer != "abstractmethod" {
			mismatchCount++
			fmt.Printf("  not new: %s %s: %s: %s\n", c.Class, c.Member, c.Message, c.confirmedBy)
		}
	}
	if mismatchCount > 0 {
		return fmt.Errorf("%d errors are not confirmed, or not new", mismatchCount)
	}
	return nil
}

func printSummary(findings []finding.Finding, confirmations []confirmation) (unconfirmed int) {
	errorCount := len(conformance.FilterErrors(findings))
	fmt.Printf("%d errors, %d distinct; %d warnings and notes\n",
		errorCount, len(confirmations), len(findings)-errorCount)
	countByMethod := map[string]int{}
	for _, t := range confirmations {
		if t.confirmedBy != "" {
			countByMethod[t.confirmedBy]++
			continue
		}
		unconfirmed++
		fmt.Printf("  not confirmed: %s %s line %d: %s: %s\n    the JVM: %s\n",
			t.Class, t.Member, t.Line, t.Throws, t.Message, t.thrown)
	}
	for _, confirmedBy := range slices.Sorted(maps.Keys(countByMethod)) {
		fmt.Printf("%9d %s\n", countByMethod[confirmedBy], confirmedBy)
	}
	return unconfirmed
}
