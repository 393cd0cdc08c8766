package main

import (
	"strings"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

// measureAPI compares two releases of Guava, without their dependencies.
func measureAPI(b *bench) *table {
	oldJar := installArtifact("com.google.guava:guava:31.1-jre", false)[0]
	newJar := installArtifact("com.google.guava:guava:33.4.0-jre", false)[0]
	classpath := conformance.JoinClasspath(installArtifact("com.github.siom79.japicmp:japicmp:0.27.0", true)...)
	japicmp := must(conformance.InstallJDK(17)).NewCommand("java", "-cp", classpath, "japicmp.JApiCmp",
		"--only-incompatible", "--ignore-missing-classes", "--old", oldJar, "--new", newJar)
	japicmpRun, tassRun := b.measureBoth(
		command{args: japicmp.Args}, withoutCache(b.newTassCommand("api", oldJar, newJar)))

	t := newTable("Guava 31.1 to 33.4")
	t.addRow("japicmp 0.27", japicmpRun)
	t.addRow("`tass api`, no cache", tassRun)
	requireAtLeast(t, "No cache, against japicmp", computeRatio(japicmpRun.wall, tassRun.wall), 20)
	return t
}

// installArtifact returns the jar with the given Maven coordinates and, if isTransitive, those of its dependencies.
func installArtifact(coordinates string, isTransitive bool) []string {
	directory := must(toolchain.BuildOnce(strings.ReplaceAll(coordinates, ":", "-"), func(path string) error {
		return conformance.CopyArtifacts(path, []string{coordinates}, isTransitive)
	}))
	return must(conformance.ListJars(preloadJars(directory)))
}
