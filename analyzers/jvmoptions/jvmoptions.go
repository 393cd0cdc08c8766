// Package jvmoptions defines the analyzer of the deployment's JVM options.
package jvmoptions

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/classfile/platform"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report JVM options with which the target does not start

It checks the files of jvm-options against what OpenJDK on Linux accepts: removed
flags such as -XX:+UseConcMarkSweepGC, options that are newer than the target, and
flags that need to be unlocked. A flag that no release knows is a warning, since
another vendor or system may have it. So is an option that only one of the adjacent
releases rejects, for Java 12 to 16, 18 and 19. Values are not checked.`

// Analyzer reports rejected JVM options.
var Analyzer = &analysis.Analyzer{
	Name: "jvmoptions", Doc: doc, Requires: []*analysis.Analyzer{classes.Analyzer}, Run: run,
}

type arguments struct {
	Option string
	Line   int `identity:"-"`
}

// newKind takes a predicate in which %s is the target.
func newKind(name, predicateFormat string) finding.Kind[arguments] {
	return finding.NewKind(name, func(a arguments, c finding.Context) string {
		return fmt.Sprintf("option %s on line %d ", a.Option, a.Line) + fmt.Sprintf(predicateFormat, c.Target)
	})
}

var (
	rejectedOption  = newKind("rejected-jvm-option", "prevents %s from starting")
	uncertainOption = newKind("uncertain-jvm-option", "may prevent %s from starting: an adjacent release rejects it")
	unknownOption   = newKind("unknown-jvm-option",
		"is not a flag of OpenJDK on Linux, and may prevent %s from starting")
)

var unlockOptionBySupport = map[platform.OptionSupport]string{
	platform.DiagnosticOption:   "-XX:+UnlockDiagnosticVMOptions",
	platform.ExperimentalOption: "-XX:+UnlockExperimentalVMOptions",
}

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	release := unit.Graph.Target.Release
	if unit.Archive != nil || release < 8 {
		return nil, nil
	}
	ignoresUnrecognized := len(unit.Config.JVM.ListValues("-XX:+IgnoreUnrecognizedVMOptions", release)) > 0
	var precedingNames []string
	for _, option := range unit.Config.JVM.Options {
		if !option.AppliesTo(release) {
			continue
		}
		if p, ok := checkOption(option, release, precedingNames, ignoresUnrecognized); ok {
			classes.Report(pass, p)
		}
		precedingNames = append(precedingNames, option.Name)
	}
	return nil, nil
}

func checkOption(
	option config.JVMOption, release int, precedingNames []string, ignoresUnrecognized bool,
) (p classes.Problem, ok bool) {
	key, _, _ := strings.Cut(option.Name, ":")
	flag, isFlag := strings.CutPrefix(option.Name, "-XX:")
	if isFlag {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "+-"), ":")
		key = "-XX:" + name
	}
	p = classes.Problem{File: classes.File{Archive: option.File}, Severity: config.Warning, Advice: "remove the option"}
	rejectionCount := 0
	earlier, later := platform.GetOptionSupport(key, release)
	for _, support := range []platform.OptionSupport{earlier, later} {
		switch unlock := unlockOptionBySupport[support]; {
		case unlock != "" && !slices.Contains(precedingNames, unlock) && !strings.HasPrefix(key, "-XX:Unlock"):
			p.Advice = "put " + unlock + " before it"
			rejectionCount++
		case support == platform.RejectedOption && (!ignoresUnrecognized || isRecognized(key)):
			rejectionCount++
		}
	}
	a := arguments{option.Name, option.Line}
	switch {
	case rejectionCount == 2 || isRejectedValue(option, release):
		p.Severity, p.Detail = config.Error, rejectedOption.With(a)
	case rejectionCount == 1:
		p.Detail = uncertainOption.With(a)
	case isFlag && earlier == platform.UnknownOption && !ignoresUnrecognized && !isLauncherFlag(key):
		p.Detail = unknownOption.With(a)
	}
	return p, !p.Detail.IsZero()
}

// isRecognized reports whether the JVM rejects key with an error of its own, which it cannot be told to ignore.
func isRecognized(key string) bool {
	return strings.HasPrefix(key, "-D") || strings.HasPrefix(key, "-Xbootclasspath")
}

// isLauncherFlag reports whether the JVM handles key before it parses its flags, and so does not list it.
func isLauncherFlag(key string) bool { return key == "-XX:Flags" || key == "-XX:VMOptionsFile" }

// isRejectedValue covers the options whose validity depends on their value.
func isRejectedValue(option config.JVMOption, release int) bool {
	const firstReleaseWithKeywords = 12
	switch {
	case strings.HasPrefix(option.Name, "-Xbootclasspath:"):
		return release >= platform.FirstModular
	case option.Name != "-Djava.security.manager":
		return false
	case release < firstReleaseWithKeywords:
		return option.Value == "allow" || option.Value == "disallow"
	}
	return release >= platform.SecurityManagerDisabledIn && option.Value != "disallow"
}
