package main

import (
	"fmt"
	"path/filepath"
	"slices"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

func getRepositoryPath(path string) string {
	return filepath.Join(must(toolchain.FindRoot()), filepath.FromSlash(path))
}

// compileSources compiles a directory of the repository, and returns the directory of classes.
func (b *bench) compileSources(jdk conformance.JDK, directory string, flags ...string) string {
	classes := b.createTempDir()
	sources := must(filepath.Glob(filepath.Join(getRepositoryPath(directory), "*.java")))
	args := slices.Concat([]string{"-d", classes}, flags, sources)
	must(conformance.RunCommand(jdk.NewCommand("javac", args...)))
	return classes
}

func (b *bench) newContractCommand(action, contracts, out string, inputs ...string) command {
	args := []string{"contract", action, "--no-config", "--contracts", getRepositoryPath(contracts), "--output", out}
	return b.newTassCommand(append(args, inputs...)...)
}

func (b *bench) newBuiltinCommand(action, out string, inputs ...string) command {
	args := []string{"contract", action, "--no-config", "--builtin", "collections,streams", "--output", out}
	return b.newTassCommand(append(args, inputs...)...)
}

// runAndScan runs java, and reads the numbers that it prints.
func runAndScan(jdk conformance.JDK, args []string, values ...any) {
	must(fmt.Sscan(string(must(conformance.RunCommand(jdk.NewCommand("java", args...)))), values...))
}

const stackContracts = "examples/contracts/stack/contracts.toml"

// measureContractCost uses Java 17, the only pinned JDK on which Cofoja runs.
func measureContractCost(b *bench) *table {
	const cofoja, sources = "/usr/share/java/cofoja.jar", "internal/devtools/bench/testdata/contract/stack"
	abortOnError(conformance.InstallDebian("libcofoja-java", cofoja))
	jdk := must(conformance.InstallJDK(17))
	libraries := conformance.JoinClasspath(cofoja, "/usr/share/java/asm-all.jar")
	plain := b.compileSources(jdk, sources, "-proc:none", "-cp", cofoja)
	woven := b.newTempPath("woven.jar")
	processed := b.createTempDir()
	b.runCommand(b.newContractCommand("weave", stackContracts, woven, plain))
	flags := []string{"-cp", libraries, "-processor", "com.google.java.contract.core.apt.AnnotationProcessor",
		"-Acom.google.java.contract.classpath=" + libraries, "-Acom.google.java.contract.classoutput=" + processed}
	for _, internal := range []string{"processing", "main", "util"} {
		flags = append(flags, "-J--add-opens=jdk.compiler/com.sun.tools.javac."+internal+"=ALL-UNNAMED")
	}
	annotated := b.compileSources(jdk, sources, flags...)

	cofojaClasspath := conformance.JoinClasspath(annotated, processed, libraries)
	t := &table{header: []string{"Per call, on Java 17", "Uninstrumented", "Cofoja", "`tass contract`"}}
	compare := func(name, stack string) ratio {
		cost := func(expectEnforced bool, args ...string) (perCall nanoseconds) {
			var enforced bool
			runAndScan(jdk, append(args, "demo.Cost", stack), &perCall, &enforced)
			if enforced != expectEnforced {
				abortOnError(fmt.Errorf("with %v, enforced is %t", args, enforced))
			}
			return perCall
		}
		cofojaCost := cost(true, "-javaagent:"+cofoja, "-cp", cofojaClasspath)
		tassCost := cost(true, "-cp", woven)
		t.addRow(name, cost(false, "-cp", plain), cofojaCost, tassCost)
		return ratio(cofojaCost / tassCost)
	}
	speedup := compare("The stack, whose methods call no others", "plain")
	requireAtLeast(t, "The stack, against Cofoja", speedup, 3)
	compare("A subclass that overrides both and calls `super`", "subclass")
	return t
}

func measureContractSteps(b *bench) *table {
	const sources = "internal/devtools/bench/testdata/contract/steps"
	jdk := must(conformance.InstallJDK(17))
	woven := b.newTempPath("woven.jar")
	plain := b.compileSources(jdk, sources)
	b.runCommand(b.newContractCommand("weave", sources+"/contracts.toml", woven, plain))

	t := &table{header: []string{"Step, on Java 17", "Uninstrumented", "Woven"}}
	var worst nanoseconds
	for _, step := range [][2]string{
		{"past", "`requires-past` that changes no state"},
		{"future", "`ensures-future` that changes the state each time"},
		{"iterator", "`hasNext` and `next`, at call sites"},
	} {
		var uninstrumented, checked nanoseconds
		runAndScan(jdk, []string{"-cp", plain, "Steps", step[0]}, &uninstrumented)
		runAndScan(jdk, []string{"-cp", woven, "Steps", step[0]}, &checked)
		t.addRow(step[1], uninstrumented, checked)
		worst = max(worst, checked-uninstrumented)
	}
	requireAtMost(t, "Overhead per step", worst, 10)

	var plainLoop, checkedLoop nanoseconds
	runAndScan(jdk, []string{"-cp", plain, "Steps", "loops"}, &plainLoop)
	runAndScan(jdk, []string{"-cp", woven, "Steps", "loops"}, &checkedLoop)
	t.addRow("A loop over four elements, with a new iterator", plainLoop, checkedLoop)
	requireAtMost(t, "Overhead per new iterator", checkedLoop-plainLoop, 500)

	var early, late byteSize
	builtin := b.newTempPath("builtin.jar")
	b.runCommand(b.newBuiltinCommand("weave", builtin, plain))
	runAndScan(jdk, []string{"-Xmx256m", "-cp", builtin, "Steps", "iterators"}, &early, &late)
	requireAtMost(t, "Live heap under `collections` after ten million iterators, against one million",
		computeRatio(late, early), 1.1)
	runAndScan(jdk, []string{"-Xmx32m", "-cp", woven, "Steps", "memory"}, &early, &late)
	requireAtMost(t, "Live heap after ten million objects, against one million", computeRatio(late, early), 1.1)
	var lost int
	runAndScan(jdk, []string{"-cp", woven, "Steps", "threads"}, &lost)
	const description = "Of 800,000 events from eight threads, lost: none"
	t.thresholds = append(t.thresholds, threshold{description, formatCell(lost), lost == 0})
	return t
}

func measureWeaving(b *bench) *table {
	const iteratorContracts = "examples/contracts/iterator/contracts.toml"
	jdk := must(conformance.InstallJDK(17))
	woven := b.newTempPath("woven.jar")
	agent := b.newTempPath("agent.jar")
	classes := b.compileSources(jdk, "examples/contracts/stack")
	b.runCommand(b.newContractCommand("agent", stackContracts, agent))
	java := func(args ...string) measurement {
		args = jdk.NewCommand("java", append(args, "demo.Main")...).Args
		return b.measureCommand(command{args: args, cacheDirectory: b.createTempDir()})
	}
	t := newTable("Command")
	t.addRow("Weave the stack example",
		b.measureCommand(b.newContractCommand("weave", stackContracts, woven, classes)))
	weaveMaven := b.newContractCommand("weave", iteratorContracts, b.createTempDir(), prepareCorpus(conformance.Maven))
	t.addRow("Weave the `Iterator` protocol into Maven", b.measureCommand(weaveMaven))
	t.addRow("Run the stack example, uninstrumented", java("-cp", classes))
	t.addRow("Run it woven", java("-cp", woven))
	t.addRow("Run it under the agent", java("-javaagent:"+agent, "-cp", classes))
	return t
}
