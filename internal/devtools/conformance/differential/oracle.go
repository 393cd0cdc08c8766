package main

import (
	"fmt"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

// outcome classifies one JVM failure or one error of tass.
type outcome string

const (
	// Of the JVM's failures:
	reported       outcome = "failures that tass reports"
	warned         outcome = "failures that tass reports as warnings"
	guarded        outcome = "unlinkable classes that only guarded code uses"
	falseNegative  outcome = "false negatives"
	wrongThrowable outcome = "failures reported with another throwable"
	// Of tass's errors:
	confirmed     outcome = "errors that the JVM throws"
	masked        outcome = "errors masked by another failure"
	falsePositive outcome = "false positives"
)

var allOutcomes = []outcome{reported, warned, guarded, falseNegative, wrongThrowable, confirmed, masked, falsePositive}

func (v outcome) isMismatch() bool {
	return v == falseNegative || v == wrongThrowable || v == falsePositive
}

// classification is an outcome, with a description of the failure or error.
type classification struct {
	outcome     outcome
	description string
}

// compareResults classifies each failure of the application, and each error of tass.
func compareResults(jvm *executionRecord, findings []finding.Finding) (classifications []classification) {
	for _, x := range jvm.failures {
		if x.isApplicationFailure() {
			classifications = append(classifications, classification{jvm.classifyFailure(x, findings), x.String()})
		}
	}
	for _, f := range conformance.FilterErrors(findings) {
		description := fmt.Sprintf("%s %s: %s: %s [%s]", formatSite(f), f.Member, f.Throws, f.Message, f.Analyzer)
		classifications = append(classifications, classification{jvm.classifyError(f), description})
	}
	return classifications
}

func (o *executionRecord) classifyFailure(x failure, findings []finding.Finding) outcome {
	// Each receiver class on which a call fails is a separate failure.
	if len(x.receivers) > 1 {
		for _, receiver := range x.receivers {
			one := x
			one.receivers = []string{receiver}
			if v := o.classifyFailure(one, findings); v != reported {
				return v
			}
		}
		return reported
	}
	hasFinding := func(severity config.Severity, matches func(finding.Finding, failure) bool) bool {
		return slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Severity == severity && matches(f, x)
		})
	}
	matchesInCaller := func(f finding.Finding, x failure) bool {
		return matchesFailure(f, x) && formatSite(f) != x.stack[0]
	}
	switch {
	case hasFinding(config.Error, matchesFailure):
		return reported
	case x.isInterfaceMismatch() && hasFinding(config.Warning, matchesInCaller):
		return warned
	case x.origin == "app" && !o.failureEscapesProbe(x.stack[0]) && hasFinding(config.Note, matchesFailure):
		return guarded
	case hasFinding(config.Error, matchesLocation):
		return wrongThrowable
	}
	return falseNegative
}

// failureEscapesProbe reports whether class is a probe, or one whose linkage error propagates out of a probe.
func (o *executionRecord) failureEscapesProbe(class string) bool {
	return isProbeClass(class) || slices.ContainsFunc(o.failures, func(x failure) bool {
		return x.origin == "probe" && slices.Contains(x.failedClasses, class)
	})
}

func (o *executionRecord) classifyError(f finding.Finding) outcome {
	switch {
	// The verifier reads every method, but an unused one can fail in no other way.
	case strings.Contains(f.Class, unusedClassName) || strings.Contains(f.Member, replicaPrefix) && o.linked[f.Class]:
		return falsePositive
	case slices.ContainsFunc(o.failures, func(x failure) bool { return matchesFailure(f, x) }):
		return confirmed
	case !o.linked[f.Class] || o.failsAt(formatSite(f)) || o.isUnexecuted(f):
		return masked
	}
	return falsePositive
}

// failsAt reports whether a site fails for any object, as it does when resolution fails.
func (o *executionRecord) failsAt(site string) bool {
	return slices.ContainsFunc(o.failures, func(x failure) bool {
		return len(x.receivers) == 0 && slices.Index(x.stack, site) == 0
	})
}

// isUnexecuted reports whether the JVM never executed the operation that f, in a class that links,
// says will fail.
func (o *executionRecord) isUnexecuted(f finding.Finding) bool {
	switch {
	case f.Throws == verifyError:
		return false
	case isAboutReceiver(f) && f.Member == "":
		return len(o.allocationSites[f.Class]) > 0 && !o.objects[f.Class]
	case f.Member == "":
		return false
	case f.Analyzer == "assignability":
		// Null is assignable to any interface, so the failure needs an instance.
		class, _, _ := strings.Cut(f.Message, " ")
		return !o.completedSites[formatSite(f)] || !o.objects[class]
	case isAboutReceiver(f):
		return !o.completedSites[formatSite(f)]
	}
	return !o.completedSites[formatSite(f)] && !o.resolvedSites[formatSite(f)]
}

const (
	verifyError        = "java.lang.VerifyError"
	incompatibleChange = "java.lang.IncompatibleClassChangeError"
)

// matchesFailure reports whether f has the location of x, and names its throwable and any missing class.
func matchesFailure(f finding.Finding, x failure) bool {
	if x.hasThrowable("java.lang.ClassNotFoundException") {
		absent := x.message[strings.LastIndexByte(x.message, ' ')+1:]
		return matchesLocation(f, x) && x.hasThrowable(f.Throws) && strings.Contains(f.Message, absent)
	}
	// For two default methods HotSpot throws either this or the error that the JVMS names, its superclass.
	isConflict := isAboutReceiver(f) && f.Throws == incompatibleChange &&
		x.hasThrowable("java.lang.AbstractMethodError")
	return matchesLocation(f, x) && (x.hasThrowable(f.Throws) || isConflict)
}

// matchesLocation reports whether f is at a location where x can be fixed. One cause gets one finding,
// so that need not be the site at which the JVM threw.
func matchesLocation(f finding.Finding, x failure) bool {
	switch {
	case isAboutReceiver(f) &&
		(slices.Contains(x.receivers, f.Class) && f.Member == "" || slices.Contains(x.receivers, formatSite(f))):
		method, _, _ := strings.Cut(f.Symbol, "(")
		// Some of these errors have no message.
		return x.message == "null" || strings.Contains(x.message, method[strings.LastIndexByte(method, '.')+1:])
	case x.isInterfaceMismatch():
		return f.Analyzer == "assignability" && slices.Contains(x.stack, formatSite(f))
	case len(x.stack) > 0 && x.stack[0] == formatSite(f):
		return true
	}
	return !isAboutReceiver(f) && slices.Contains(x.failedClasses, f.Class)
}

// isAboutReceiver reports whether a finding may be about an object that some
// other site calls, rather than about its own site.
func isAboutReceiver(f finding.Finding) bool { return f.Analyzer == "abstractmethod" }

// isInterfaceMismatch reports whether invokeinterface failed because its receiver does not implement
// the interface. The verifier does not check the assignment that caused this.
func (f failure) isInterfaceMismatch() bool {
	hasNoMessage := f.message == "null" && f.hasThrowable(incompatibleChange) // as on Java 8
	return hasNoMessage || strings.Contains(f.message, "does not implement the requested interface")
}

func formatSite(f finding.Finding) string { return fmt.Sprint(f.Class, ":", f.Line) }
