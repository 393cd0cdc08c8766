package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/othertools"
)

// checker is a tool that is being scored.
type checker func(release int, inputs, libraries []string) ([]finding.Finding, error)

// checkCase returns the difference between the checker's findings and those that c expects, or nil.
func (check checker) checkCase(c linkageCase) error {
	libraries, err := c.listLibraries()
	if err != nil {
		return err
	}
	findings, err := check(c.release, []string{c.getAppJar()}, libraries)
	if err != nil {
		return err
	}
	if c.isClean() {
		for _, f := range findings {
			if f.Severity == config.Error || f.Severity == config.Warning && c.isSilent() {
				return fmt.Errorf("false positive: %s", f.Message)
			}
		}
		return nil
	}
	for _, expect := range c.header["expect"] {
		level, text, _ := strings.Cut(expect, " ")
		minSeverity, err := config.ParseSeverity(level)
		if err != nil {
			return err
		}
		// The JVM does fail where a warning is expected, so an error is right too.
		matches := func(f finding.Finding) bool {
			return f.Severity >= minSeverity && strings.Contains(f.Message, text)
		}
		if !slices.ContainsFunc(findings, matches) {
			return fmt.Errorf("false negative: %s (the JVM throws %s)", expect, c.header["jvm"][0])
		}
	}
	return nil
}

func newTassChecker(tass conformance.Tass) checker {
	return func(release int, inputs, libraries []string) ([]finding.Finding, error) {
		return tass.Check(append([]string{
			"--release", strconv.Itoa(release), "--complete", "--classpath", conformance.JoinClasspath(libraries...),
		}, inputs...)...)
	}
}

func newSnifferChecker(sniffer *othertools.Sniffer) checker {
	return func(release int, inputs, libraries []string) ([]finding.Finding, error) {
		cmd, err := sniffer.NewCommand(release, inputs, libraries)
		if err != nil {
			return nil, err
		}
		out, err := conformance.RunCommand(cmd)
		// Debian's build logs a changed return type as information, which also counts as an error.
		return parseErrorLines(string(out), "Undefined reference", "Covariant return type"), err
	}
}

func checkWithJdeps(release int, inputs, libraries []string) ([]finding.Finding, error) {
	cmd, err := othertools.NewJdepsCommand(release, inputs, libraries)
	if err != nil {
		return nil, err
	}
	out, err := conformance.RunCommand(cmd)
	// "JDK removed internal API" is how it says that such a class is not found.
	return parseErrorLines(string(out), "not found", "removed internal API"), err
}

// parseErrorLines returns an error finding for each line of output that contains one of markers.
func parseErrorLines(output string, markers ...string) (findings []finding.Finding) {
	for line := range strings.Lines(output) {
		if slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(line, marker) }) {
			message := strings.Join(strings.Fields(line), " ")
			findings = append(findings, finding.Finding{Severity: config.Error, Message: message})
		}
	}
	return findings
}
