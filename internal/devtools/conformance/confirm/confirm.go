package main

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"

	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

//go:embed jvm/*.java
var javaSources embed.FS

// jvmOracle reproduces the errors of tass on the JVM of one release.
type jvmOracle struct {
	jdk     conformance.JDK
	classes string
}

// newJVMOracle compiles the Java helper into dir.
func newJVMOracle(jdk conformance.JDK, dir string) (*jvmOracle, error) {
	return &jvmOracle{jdk, dir}, jdk.Compile(javaSources, dir, conformance.ASM)
}

// confirmation is the result of reproducing one error on the JVM.
type confirmation struct {
	finding.Finding
	// confirmedBy describes how the error was confirmed, and is empty if it was not.
	confirmedBy string
	// thrown is what the JVM threw during the attempts.
	thrown string
}

// reproduceErrors attempts each error on the JVM, with jars as the class path.
func (oracle *jvmOracle) reproduceErrors(errors []finding.Finding, jars []string) ([]confirmation, error) {
	var requests strings.Builder
	for _, f := range errors {
		fmt.Fprintf(&requests, "%s\t%s\t%s\t%d\t%s\t%s\t%s\t%s\n",
			f.Analyzer, f.Class, f.Member, f.Line, f.Symbol, f.Descriptor, f.Throws, f.Message)
	}
	classpath := conformance.JoinClasspath(append([]string{oracle.classes}, jars...)...)
	java := oracle.jdk.NewJVMCommand("-cp", classpath, "Launcher", oracle.classes, conformance.ASM)
	java.Stdin = strings.NewReader(requests.String())
	java.Dir = oracle.classes
	out, err := conformance.RunCommand(java)
	if err != nil {
		return nil, err
	}
	responses := slices.Collect(strings.Lines(string(out)))
	if len(responses) != len(errors) {
		return nil, fmt.Errorf("the JVM sent %d responses to %d requests", len(responses), len(errors))
	}
	confirmations := make([]confirmation, len(errors))
	for i, response := range responses {
		confirmedBy, thrown, _ := strings.Cut(response, "\t")
		confirmations[i] = confirmation{errors[i], confirmedBy, strings.TrimSpace(thrown)}
	}
	return confirmations, nil
}

// deduplicateErrors keeps one error per class, member, message and descriptor, sorted in that order.
func deduplicateErrors(errors []finding.Finding) []finding.Finding {
	compare := func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Member, b.Member),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Descriptor, b.Descriptor))
	}
	sorted := slices.SortedStableFunc(slices.Values(errors), compare)
	return slices.CompactFunc(sorted, func(a, b finding.Finding) bool { return compare(a, b) == 0 })
}
