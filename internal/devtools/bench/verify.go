package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tass/internal/assertion/marker"
	"tass/internal/assertion/sample"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

// measurePreprocessing gives both tools the same sources, and tass an empty output directory.
func measurePreprocessing(b *bench) *table {
	jdk := must(conformance.InstallJDK(25))
	sources := must(sample.ReadSources(string(jdk), "java/util/", "java/time/"))
	for name, content := range sources {
		var everyTenth []int
		for offsets := range slices.Chunk(marker.ListValidOffsets(content), 10) {
			everyTenth = append(everyTenth, offsets[0])
		}
		sources[name] = sample.InsertAtOffsets(content, everyTenth, "/*VERIFY Math.random() < 1 */")
	}
	large := b.createTempDir()
	abortOnError(sample.WriteSources(large, sources))
	small := filepath.Join(must(toolchain.FindRoot()), "examples", "verify", "src", "main", "java", "demo")

	t := newTable("Sources", "Command")
	classes := b.newTempPath("classes")
	compare := func(name, dir string, javacFlags ...string) {
		out := b.newTempPath("checked")
		preprocess := b.newTassCommand("verify", "--output", out, dir)
		preprocess.maxStatus = 0
		preprocess.setUp = func() { abortOnError(os.RemoveAll(out)) }
		compile := command{args: jdk.NewCommand("javac", javacFlags...).Args}
		compile.setUp = func() { abortOnError(os.RemoveAll(classes)) }
		javac, tass := b.measureBoth(compile, preprocess)
		t.addRow(name, "javac", javac)
		t.addRow(name, "`tass verify`", tass)
		requireAtLeast(t, name+", against javac", computeRatio(javac.wall, tass.wall), 50)
	}
	compare("The sorting example", small,
		"-d", classes, filepath.Join(small, "Main.java"), filepath.Join(small, "Sort.java"))
	compare(fmt.Sprintf("%d files of the JDK", len(sources)), large, must(sample.PrepareJavacFlags(large, classes))...)
	return t
}

func measureVerifyCost(b *bench) *table {
	classes := b.createTempDir()
	sources := getRepositoryPath("internal/devtools/bench/testdata/verify")
	b.runCommand(b.newTassCommand("verify", "--output", classes, sources))
	jdk8 := must(conformance.InstallJDK(8))
	must(conformance.RunCommand(jdk8.NewCommand("javac", "-sourcepath", classes, filepath.Join(classes, "Cost.java"))))

	t := &table{header: []string{"Java", "Threads", "Unchecked loop", "With `assert`", "With `VERIFY`"}}
	var worst nanoseconds
	for _, release := range []int{8, 17, 25} {
		for _, threads := range []string{"1", "8"} {
			jdk := must(conformance.InstallJDK(release))
			var unchecked, asserted, verified nanoseconds
			runAndScan(jdk, []string{"-ea", "-cp", classes, "Cost", threads}, &unchecked, &asserted, &verified)
			t.addRow(release, threads, unchecked, asserted, verified)
			worst = max(worst, verified-asserted)
		}
	}
	requireAtMost(t, "A true statement, more than `assert`", worst, 2)
	return t
}
