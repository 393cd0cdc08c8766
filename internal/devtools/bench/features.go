package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tass/internal/devtools/conformance"
)

func measureClasspath(b *bench) *table {
	spark := conformance.JoinClasspath(must(conformance.ListJars(prepareCorpus(conformance.Spark)))...)
	check := func(jar string) command {
		return b.newTassCommand("check", "--release", "17", "--classpath", spark, jar)
	}
	small := prepareCorpus(conformance.CommonsCLI)
	shell := filepath.Join(prepareCorpus(conformance.Spark), "spark-repl_2.13-4.1.2.jar")
	jdepsRun, tassRun := b.measureBoth(newJdepsCommand(conformance.Spark), withoutCache(check(small)))
	t := newTable("Command")
	t.addRow("jdeps on all of Spark", jdepsRun)
	t.addRow("tass on commons-cli, no cache", tassRun)
	t.addRow("tass on commons-cli, identical rerun", b.measureCommand(b.withWarmCache(check(small))))
	t.addRow("tass on Spark's shell, which reaches the Scala compiler, no cache",
		b.measureCommand(withoutCache(check(shell))))
	t.addRow("tass on Spark's shell, identical rerun", b.measureCommand(b.withWarmCache(check(shell))))
	requireAtLeast(t, "No cache, against jdeps on Spark", computeRatio(jdepsRun.wall, tassRun.wall), 50)
	return t
}

func measureTargets(b *bench) *table {
	variants := [][]string{
		{"check", "--release", "17"}, {"check", "--release", "17,21,25"}, {"check", "--release", "17", "--complete"},
		{"range"},
	}
	var commands []command
	for _, args := range variants {
		commands = append(commands, withoutCache(b.newTassCommand(append(args, prepareCorpus(conformance.Spark))...)))
	}
	t, runs := newTable("Spark 4.1, no cache"), b.measureInterleaved(commands...)
	for i, u := range runs {
		name := "`" + strings.Join(variants[i], " ") + "`"
		t.addRow(name, u)
		if i > 0 {
			requireAtMost(t, name+" against one target", computeRatio(u.wall, runs[0].wall), 1.5)
		}
	}
	return t
}

// measureBaseline uses a warm cache, since the difference that it measures is smaller
// than the noise of a cold run, and --complete, for findings to match.
func measureBaseline(b *bench) *table {
	const entryCount = 50_000
	path := b.newTempPath("tass.baseline")
	b.runCommand(b.newCheckCommand(conformance.Spark, "--complete", "--write-baseline", path))
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(path)))))
	isComment := func(line string) bool { return strings.HasPrefix(line, "#") }
	entries := slices.DeleteFunc(slices.Clone(lines[1:]), isComment)
	matching := len(entries)
	for i := 0; len(entries) < entryCount; i++ {
		entries = append(entries, "fixed."+entries[i])
	}
	writeFile(path, []byte(lines[0]+strings.Join(entries, "")))

	without, with := b.measureBoth(
		b.withWarmCache(b.newCheckCommand(conformance.Spark, "--complete")),
		b.withWarmCache(b.newCheckCommand(conformance.Spark, "--complete", "--baseline", path)))
	t := newTable("Spark 4.1, `--complete`, identical rerun")
	t.addRow("no baseline", without)
	t.addRow(formatCell(len(entries))+" entries, of which "+formatCell(matching)+" match", with)
	requireAtMost(t, "Time added", with.wall-without.wall, 300*time.Millisecond)
	return t
}

// measureFormats uses a warm cache, so that writing is as large a part of the run as
// it can be, and --complete, so that there is much to write.
func measureFormats(b *bench) *table {
	t := newTable("Corpus", "Format", "Output")
	for _, c := range b.filterCorpora(conformance.CommonsCLI, conformance.Spark) {
		cache := b.createTempDir()
		for i, name := range []string{
			"text", "markdown", "html", "json", "sarif", "github", "gitlab", "checkstyle", "junit",
		} {
			cmd := b.newCheckCommand(c, "--complete", "--format", name)
			cmd.cacheDirectory = cache
			if i == 0 {
				b.runCommand(cmd)
			}
			u := b.measureCommand(cmd)
			t.addRow(c.Name, name, byteSize(must(os.Stat(u.stdout)).Size()), u)
		}
	}
	return t
}
