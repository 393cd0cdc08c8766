// Cases scores tass and comparable tools on the programs in testdata/cases, or
// rebuilds those from source and verifies each on its JVM.
//
//	go run ./internal/devtools/conformance/cases [-rebuild] [NAME...]
//
// The exit status is 1 if tass fails a case, or if the JVM contradicts one.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/othertools"
)

func main() {
	log.SetFlags(0)
	rebuild := flag.Bool("rebuild", false, "rebuild the jars and verify them on the JVM, instead of scoring")
	flag.Parse()
	cases, err := loadCases()
	if flag.NArg() > 0 {
		cases = slices.DeleteFunc(cases, func(c linkageCase) bool { return !slices.Contains(flag.Args(), c.name) })
	}
	switch {
	case err != nil:
	case len(cases) < flag.NArg():
		err = fmt.Errorf("unknown case among %v", flag.Args())
	case *rebuild:
		err = rebuildAll(cases)
	default:
		err = conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) error {
			return scoreAll(cases, tass, tempDirectory)
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}

func rebuildAll(cases []linkageCase) error {
	tempDirectory, err := os.MkdirTemp("", "tass-cases-")
	if err != nil {
		return err
	}
	for _, c := range cases {
		if caseErr := c.rebuild(filepath.Join(tempDirectory, c.name)); caseErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", c.name, caseErr))
		}
	}
	return errors.Join(err, os.RemoveAll(tempDirectory))
}

func scoreAll(cases []linkageCase, tass conformance.Tass, tempDirectory string) error {
	sniffer, err := othertools.InstallSniffer(tempDirectory)
	if err != nil {
		return err
	}
	sniffer.ReadsAllClasses = true
	scoreTool("Animal Sniffer", newSnifferChecker(sniffer), cases)
	scoreTool("jdeps", checkWithJdeps, cases)
	if !scoreTool("tass", newTassChecker(tass), cases) {
		return errors.New("tass failed at least one case")
	}
	return nil
}

// scoreTool prints the mismatches and totals of a tool, and reports whether it passes every case.
func scoreTool(tool string, check checker, cases []linkageCase) bool {
	var falseNegatives, falsePositives int
	for _, c := range cases {
		mismatch := check.checkCase(c)
		switch {
		case mismatch == nil:
			continue
		case c.isClean():
			falsePositives++
		default:
			falseNegatives++
		}
		log.Printf("%s, %s: %v", tool, c.name, mismatch)
	}
	fmt.Printf("%s: correct on %d of %d, with %d false negatives and %d false positives\n",
		tool, len(cases)-falseNegatives-falsePositives, len(cases), falseNegatives, falsePositives)
	return falseNegatives+falsePositives == 0
}
