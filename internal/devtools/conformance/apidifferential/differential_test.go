// Package apidifferential compares tass api with a JVM, on random libraries, changes and clients.
package apidifferential

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tass/config"
	"tass/driver"
	"tass/driver/finding"
	"tass/internal/api"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
)

var (
	firstSeed = flag.Int("seed", 1, "the first seed")
	seedCount = flag.Int("seeds", 150, "the number of seeds")
	keptPath  = flag.String("keep", "", "write the jars to this existing directory")
)

// failure is a client that works with the old release and fails with the new one.
type failure struct {
	class                string
	supertypes           []string
	member, kind, throws string
}

func TestFindingsMatchJVM(t *testing.T) {
	directory := cmp.Or(*keptPath, t.TempDir())
	failuresBySeed := runOracle(t, directory)
	kindCounts := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		createConfig := func(name string) *config.Config {
			jar := filepath.Join(directory, fmt.Sprintf("%d-%s.jar", seed, name))
			return &config.Config{Inputs: []string{jar}, Target: config.Target{Releases: []int{17}}}
		}
		r, err := api.Compare(t.Context(), driver.Job{Config: createConfig("new")}, createConfig("old"), nil)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		findings, failures := conformance.FilterErrors(r.Findings), failuresBySeed[strconv.Itoa(seed)]
		for _, f := range findings {
			kindCounts[f.Kind]++
			if !slices.ContainsFunc(failures, func(client failure) bool { return client.confirms(&f) }) {
				t.Errorf("seed %d: false positive: %s; failures: %v", seed, f.Message, failures)
			}
		}
		for _, client := range failures {
			if !slices.ContainsFunc(findings, client.isExplainedBy) {
				t.Errorf("seed %d: false negative: %v", seed, client)
			}
		}
	}
	if len(kindCounts) == 0 && *seedCount > 10 {
		t.Error("no seed has a finding")
	}
	t.Logf("%d of %d seeds break a client; findings: %v", len(failuresBySeed), *seedCount, kindCounts)
}

func runOracle(t *testing.T, directory string) map[string][]failure {
	t.Helper()
	jdk, classes := conformancetest.RequireJDK(t, 17), t.TempDir()
	if err := jdk.Compile(os.DirFS("java"), classes, conformance.ASM); err != nil {
		t.Fatal(err)
	}
	output, err := conformance.RunCommand(jdk.NewJVMCommand("-cp", conformance.JoinClasspath(classes, conformance.ASM),
		"Oracle", directory, strconv.Itoa(*firstSeed), strconv.Itoa(*seedCount)))
	if err != nil {
		t.Fatal(err)
	}
	failuresBySeed := map[string][]failure{}
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		client := failure{fields[1], strings.Split(fields[2], ","), fields[3], fields[4], fields[5]}
		failuresBySeed[fields[0]] = append(failuresBySeed[fields[0]], client)
	}
	return failuresBySeed
}

func (client failure) usesMemberOf(f *finding.Finding) bool {
	name, _, _ := strings.Cut(f.Member, "(")
	return f.Member == "" || name == client.member
}

// confirms reports whether the client uses the symbol of f, and gets the error that f predicts.
func (client failure) confirms(f *finding.Finding) bool {
	// The error of a conversion to an interface depends on what the client does with the value.
	isConversion := f.Kind == "supertype-removed" && client.kind == "conversion" && f.Throws != "java.lang.VerifyError"
	return client.class == f.Class && client.usesMemberOf(f) && (client.throws == f.Throws || isConversion)
}

// isExplainedBy accepts a finding in a supertype for an inherited member or supertype, which is reported once.
func (client failure) isExplainedBy(f finding.Finding) bool {
	isConversion := client.kind == "conversion" || client.kind == "assignment"
	switch {
	case f.Member != "":
		return client.usesMemberOf(&f) && slices.Contains(client.supertypes, f.Class)
	case isConversion:
		return slices.Contains(client.supertypes, f.Class)
	}
	return f.Class == client.class && f.Kind != "supertype-removed"
}
