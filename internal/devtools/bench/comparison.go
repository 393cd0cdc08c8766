package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

// comparison is a corpus with its thresholds. A speedup is relative to the faster of Animal Sniffer
// and jdeps. Zero means no threshold.
type comparison struct {
	corpus         conformance.Corpus
	minColdSpeedup ratio
	// isLarge adds the thresholds of the runs that reuse the cache.
	isLarge       bool
	maxPeakMemory byteSize
}

func measureTunedCorpora(b *bench) *table {
	t, groups := b.compareTools(
		comparison{corpus: conformance.CommonsCLI, minColdSpeedup: 70},
		comparison{corpus: conformance.Maven, minColdSpeedup: 12},
		comparison{corpus: conformance.Gradle, minColdSpeedup: 6, isLarge: true},
		comparison{corpus: conformance.OldSpark, minColdSpeedup: 6, isLarge: true},
		comparison{corpus: conformance.Spark, minColdSpeedup: 6, isLarge: true, maxPeakMemory: 300 * megabyte},
	)
	t.chart = drawChart(groups)
	return t
}

func measureHeldOutCorpora(b *bench) *table {
	t, _ := b.compareTools(comparison{corpus: conformance.OldGradle}, comparison{corpus: conformance.Kotlin})
	return t
}

func (b *bench) compareTools(comparisons ...comparison) (*table, []barGroup) {
	t := newTable("Corpus", "Tool")
	t.header = append(t.header, "Speedup")
	var groups []barGroup
	for _, r := range comparisons {
		c := r.corpus
		if len(b.filterCorpora(c)) == 0 {
			continue
		}
		runs := b.measureInterleaved(
			b.newSnifferCommand(c), withEmptyCache(b.newCheckCommand(c)),
			newJdepsCommand(c), b.withWarmCache(b.newCheckCommand(c)), b.withChangedInput(b.newCheckCommand(c)))
		sniffer, empty, jdeps, warm, changed := runs[0], runs[1], runs[2], runs[3], runs[4]
		computeSpeedup := func(u measurement) ratio { return computeRatio(min(sniffer.wall, jdeps.wall), u.wall) }

		subtitle := formatCell(countClasses(prepareCorpus(c))) + " classes, Java " + strconv.Itoa(c.Release)
		t.addRow("**"+c.Name+"**", "Animal Sniffer", sniffer, "")
		t.addRow(subtitle, "jdeps", jdeps, "")
		t.addRow("", "tass, empty cache", empty, computeSpeedup(empty))
		t.addRow("", "tass, identical rerun", warm, computeSpeedup(warm))
		t.addRow("", "tass, one new jar", changed, computeSpeedup(changed))
		groups = append(groups, barGroup{c.Name, subtitle, []bar{
			{"Animal Sniffer", referenceColor, sniffer.wall, 0},
			{"jdeps", referenceColor, jdeps.wall, 0},
			{"tass", tassColor, empty.wall, computeSpeedup(empty)},
			{"tass, one new jar", cachedColor, changed.wall, computeSpeedup(changed)},
		}})

		if r.minColdSpeedup > 0 {
			requireAtLeast(t, c.Name+", empty cache", computeSpeedup(empty), r.minColdSpeedup)
		}
		if r.isLarge {
			requireAtLeast(t, c.Name+", identical rerun", computeSpeedup(warm), 100)
			requireAtLeast(t, c.Name+", one new jar", computeSpeedup(changed), 30)
		}
		if r.maxPeakMemory > 0 {
			requireAtMost(t, c.Name+", peak memory", max(empty.peak, changed.peak, warm.peak), r.maxPeakMemory)
		}
	}
	return t, groups
}

// newCheckCommand returns the command that checks a corpus against its release.
func (b *bench) newCheckCommand(c conformance.Corpus, flags ...string) command {
	args := []string{"check", "--release", strconv.Itoa(c.Release), prepareCorpus(c)}
	return b.newTassCommand(append(args, flags...)...)
}

func withoutCache(c command) command {
	c.args = append(c.args, "--no-cache")
	return c
}

func withEmptyCache(c command) command {
	c.setUp = func() { abortOnError(os.RemoveAll(c.cacheDirectory)) }
	return c
}

func (b *bench) withWarmCache(c command) command {
	b.runCommand(c)
	return c
}

// withChangedInput adds a small jar that each run sees for the first time, so
// that the summaries come from the cache but the findings cannot.
func (b *bench) withChangedInput(c command) command {
	dir := b.createTempDir()
	runs := 0
	jar := must(os.ReadFile(filepath.Join(must(toolchain.FindRoot()), "testdata", "example", "app.jar")))
	c.args = append(c.args, dir)
	c.setUp = func() {
		runs++
		abortOnError(os.RemoveAll(dir))
		writeFile(filepath.Join(dir, fmt.Sprint("app-", runs, ".jar")), jar)
	}
	return b.withWarmCache(c)
}

func countClasses(path string) (n int) {
	for _, jar := range must(conformance.ListJars(path)) {
		z := must(zip.OpenReader(jar))
		for _, f := range z.File {
			if strings.HasSuffix(f.Name, ".class") {
				n++
			}
		}
		z.Close()
	}
	return n
}
