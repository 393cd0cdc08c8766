package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/othertools"
)

// bench is the state that scenarios share. It builds and installs tools on first use.
type bench struct {
	minDuration  time.Duration
	corpusFilter string
	tempRoot     string

	binary  conformance.Tass
	sniffer *othertools.Sniffer
}

// createTempDir makes a directory that lasts until the benchmark ends.
func (b *bench) createTempDir() string { return must(os.MkdirTemp(b.tempRoot, "")) }

// newTassCommand returns a command that runs tass with a cache directory of its own.
// Findings do not count as a failure.
func (b *bench) newTassCommand(args ...string) command {
	if b.binary == "" {
		abortOnError(os.Setenv("CGO_ENABLED", "0")) // as for a release
		b.binary = must(conformance.Build(b.createTempDir()))
	}
	args = append([]string{string(b.binary)}, args...)
	return command{args: args, cacheDirectory: b.createTempDir(), maxStatus: 1}
}

// filterCorpora removes the corpora that do not match -corpus.
func (b *bench) filterCorpora(corpora ...conformance.Corpus) []conformance.Corpus {
	return slices.DeleteFunc(corpora, func(c conformance.Corpus) bool { return !c.Matches(b.corpusFilter) })
}

// prepareCorpus installs a corpus and returns its path. It loads the jars into the page cache, so that
// no tool is timed on disk reads.
func prepareCorpus(c conformance.Corpus) string { return preloadJars(must(c.Install())) }

func preloadJars(path string) string {
	for _, jar := range must(conformance.ListJars(path)) {
		f := must(os.Open(jar))
		must(io.Copy(io.Discard, f))
		f.Close()
	}
	return path
}

func (b *bench) newSnifferCommand(c conformance.Corpus) command {
	if b.sniffer == nil {
		b.sniffer = must(othertools.InstallSniffer(b.createTempDir()))
	}
	jars := must(conformance.ListJars(prepareCorpus(c)))
	return command{args: must(b.sniffer.NewCommand(c.Release, jars, nil)).Args}
}

func newJdepsCommand(c conformance.Corpus) command {
	jars := must(conformance.ListJars(prepareCorpus(c)))
	return command{args: must(othertools.NewJdepsCommand(c.Release, jars, nil)).Args}
}

// newTempPath returns the path of a file in a new directory.
func (b *bench) newTempPath(name string) string { return filepath.Join(b.createTempDir(), name) }
