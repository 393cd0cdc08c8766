package main

import (
	"slices"

	"tass/internal/devtools/conformance"
)

// measureDiff replaces Guava 14 in the old Spark with the Guava of the new one.
func measureDiff(b *bench) *table {
	prepareCorpus(conformance.OldSpark)
	oldJars, newJars, err := conformance.ListGuavaUpgrade()
	abortOnError(err)

	t := newTable("Spark 2.4, Guava 14 to 33, no cache")
	compare := func(name string, arguments, oldArguments []string) {
		arguments = append([]string{"--release", "8", "--complete"}, arguments...)
		check, diff := b.measureBoth(
			withoutCache(b.newTassCommand(slices.Concat([]string{"check"}, arguments)...)),
			withoutCache(b.newTassCommand(slices.Concat([]string{"diff"}, oldArguments, arguments)...)))
		t.addRow(name+": `check`", check)
		t.addRow(name+": `diff`", diff)
		requireAtMost(t, name+": CPU time of `diff` against `check`", computeRatio(diff.cpu, check.cpu), 1.3)
	}
	var oldInputs []string
	for _, jar := range oldJars {
		oldInputs = append(oldInputs, "--old-input", jar)
	}
	compare("All jars as inputs", newJars, oldInputs)
	compare(
		"One input, the others as its class path",
		[]string{
			"--classpath",
			conformance.JoinClasspath(newJars...),
			oldJars[conformance.FindJar(oldJars, "spark-repl")],
		},
		[]string{"--old-classpath", conformance.JoinClasspath(oldJars...)},
	)
	return t
}
