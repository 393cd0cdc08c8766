package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// command is a program to measure.
type command struct {
	args []string
	// dir is the working directory; by default, one without a .tass.toml.
	dir string
	// cacheDirectory is tass's cache directory.
	cacheDirectory string
	// maxStatus is the highest exit status that counts as success.
	maxStatus int
	// setUp runs before each repetition, and is not timed.
	setUp func()
}

// measurement is the resource usage and the output of one run of a command.
type measurement struct {
	wall, cpu time.Duration
	peak      byteSize
	// spread is the range of the wall times of all runs.
	spread time.Duration
	// stdout is the path of a file that holds the output.
	stdout string
}

// Commands are interleaved in rounds, so that a change in the machine's load affects all equally.
// maxRunsPerRound bounds the repetitions of a fast command.
const roundCount, maxRunsPerRound = 3, 15

// measureInterleaved repeats some commands, and returns the median run of each by wall time.
func (b *bench) measureInterleaved(commands ...command) (medians []measurement) {
	runs := make([][]measurement, len(commands))
	dir := b.createTempDir()
	for range roundCount {
		for i, c := range commands {
			var elapsed time.Duration
			for n := 0; n < maxRunsPerRound && (n == 0 || elapsed < b.minDuration/roundCount); n++ {
				u := b.executeCommand(c, filepath.Join(dir, fmt.Sprint("stdout-", i)))
				runs[i] = append(runs[i], u)
				elapsed += u.wall
			}
		}
	}
	for i, all := range runs {
		slices.SortFunc(all, func(x, y measurement) int { return cmp.Compare(x.wall, y.wall) })
		median := all[len(all)/2]
		median.spread = all[len(all)-1].wall - all[0].wall
		medians = append(medians, median)
		log.Printf("%9s to %9s, %2d runs: %s",
			formatDuration(all[0].wall), formatDuration(all[len(all)-1].wall), len(all), commands[i])
	}
	return medians
}

func (b *bench) measureCommand(c command) measurement { return b.measureInterleaved(c)[0] }

func (b *bench) measureBoth(x, y command) (measurement, measurement) {
	both := b.measureInterleaved(x, y)
	return both[0], both[1]
}

// runCommand runs a command once, as when it prepares the input of another.
func (b *bench) runCommand(c command) { b.executeCommand(c, b.newTempPath("stdout")) }

func (b *bench) executeCommand(c command, stdout string) measurement {
	if c.setUp != nil {
		c.setUp()
	}
	out := must(os.Create(stdout))
	defer out.Close()
	var stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir = cmp.Or(c.dir, b.tempRoot)
	cmd.Stdout = out
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "TASS_CACHE_DIR="+c.cacheDirectory)
	resetPeakMemory()
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	state := cmd.ProcessState
	if status := state.ExitCode(); status < 0 || status > c.maxStatus {
		abortOnError(fmt.Errorf("%s: %w\n%s", c, err, &stderr))
	}
	cpu := state.UserTime() + state.SystemTime()
	return measurement{wall: wall, cpu: cpu, peak: getPeakMemory(state), stdout: stdout}
}

// String abbreviates the command for progress messages.
func (c command) String() string {
	words := make([]string, len(c.args))
	for i, arg := range c.args {
		words[i] = filepath.Base(arg)
	}
	return strings.Join(words, " ")
}
