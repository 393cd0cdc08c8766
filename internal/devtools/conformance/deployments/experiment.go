package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tass/internal/devtools/conformance"
)

// experiment runs tass on one application.
type experiment struct {
	*application
	tass                      conformance.Tass
	intactPath, tempDirectory string
}

// appendResults appends the result of each mutation to results.
func (e experiment) appendResults(results []result) ([]result, error) {
	mutations, err := e.listMutations(e.intactPath)
	conflictCounts := make([]int, len(mutations))
	if err == nil && *usesMissinglink {
		conflictCounts, err = e.loadConflictCounts(e.intactPath, mutations)
	}
	if err != nil {
		return nil, err
	}
	mutantPath := filepath.Join(e.tempDirectory, e.fileName)
	for i, m := range mutations {
		r := result{application: e.application, mutation: m, conflictCount: conflictCounts[i]}
		if err := m.writeMutant(e.intactPath, mutantPath); err != nil {
			return nil, err
		}
		if r.verdict, err = e.loadVerdict(m, mutantPath); err != nil {
			return nil, err
		}
		if r.errorCount, err = e.countErrors(mutantPath); err != nil {
			return nil, err
		}
		if *isVerbose || r.isRelevant() && r.errorCount == 0 {
			fmt.Println(r)
		}
		results = append(results, r)
	}
	return results, nil
}

// countErrors counts the refusal of an --entry whose class was removed as one error.
func (e experiment) countErrors(path string) (int, error) {
	findings, err := e.tass.Check(slices.Concat(e.checkFlags, e.listTassArguments(path))...)
	if err != nil && strings.Contains(err.Error(), "matches no class or method of the inputs") {
		return 1, nil
	}
	return len(conformance.FilterErrors(findings)), err
}

// runOnImage runs the intact application on the image that jlink builds from the output of tass modules.
func (e experiment) runOnImage() error {
	jdk, err := conformance.InstallJDK(release)
	if err != nil {
		return err
	}
	arguments := append([]string{"modules", "--no-config"}, e.listTassArguments(e.intactPath)...)
	output, err := conformance.RunCommand(exec.Command(string(e.tass), arguments...))
	if err != nil {
		return err
	}
	modules, image := strings.TrimSpace(string(output)), filepath.Join(e.tempDirectory, e.name)
	if _, err := conformance.RunCommand(
		jdk.NewCommand("jlink", "--add-modules", modules, "--output", image),
	); err != nil {
		return err
	}
	_, err = e.runIntact(conformance.JDK(image), shortRunFlags...)
	if err == nil {
		fmt.Printf("%s runs on %s\n", e.name, modules)
	}
	return err
}

// runIntact fails if the application does.
func (e experiment) runIntact(jdk conformance.JDK, jvmFlags ...string) (verdict, error) {
	directory, err := os.MkdirTemp(e.tempDirectory, "run-")
	if err != nil {
		return verdict{}, err
	}
	v, err := e.run(jdk, e.intactPath, directory, jvmFlags...)
	if err == nil && !v.IsSuccess {
		err = fmt.Errorf("%s fails on %s:\n%s", e.name, jdk, v.Output)
	}
	return v, err
}

// compareTimes prints the medians of a server's start-up with default flags, and of tass check without a cache.
func (e experiment) compareTimes() error {
	const runCount = 3
	jdk, err := conformance.InstallJDK(release)
	if err != nil || e.requestPath == "" {
		return err
	}
	var startupTimes, checkTimes []time.Duration
	for range runCount {
		v, err := e.runIntact(jdk)
		if err != nil {
			return err
		}
		startTime := time.Now()
		if _, err := e.countErrors(e.intactPath); err != nil {
			return err
		}
		checkTimes = append(checkTimes, time.Since(startTime))
		startupTimes = append(startupTimes, v.StartupTime)
	}
	slices.Sort(startupTimes)
	slices.Sort(checkTimes)
	startup, check := startupTimes[runCount/2].Seconds(), checkTimes[runCount/2].Seconds()
	fmt.Printf("%s starts in %.2f s, and tass check takes %.2f s: %.0f%%\n", e.name, startup, check, 100*check/startup)
	return nil
}
