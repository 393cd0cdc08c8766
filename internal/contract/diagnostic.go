package contract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tass/classfile/classpath"
	"tass/config"
	"tass/driver/finding"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
	"tass/internal/contract/weave"
	"tass/internal/textutil"
)

const analyzerName = "contract"

func newReport(code *classpath.InputSet, cfg *config.Config) *finding.Report {
	r := &finding.Report{Rules: []finding.Rule{{Name: analyzerName, Doc: "A contract is invalid for the code\n\n" +
		"It has an unresolved name or a type error, or would never be checked."}}}
	r.Summary.Skipped = finding.ListUnbuilt(cfg)
	for _, a := range code.Inputs {
		for _, nested := range a.Skipped {
			r.Summary.Skipped = append(r.Summary.Skipped, finding.Skipped(nested))
		}
		for _, b := range a.Batches {
			r.Summary.Classes += len(b.Classes)
		}
	}
	return r
}

// addFinding adds a finding at a line of the contract file or, if line is zero, for the built-in rules.
func (p *Program) addFinding(severity config.Severity, line int, message string) {
	location := finding.Location{File: p.file.Path, Line: line, InRepository: true}
	if line == 0 {
		location = finding.Location{File: "builtin"}
	}
	p.Report.Findings = append(p.Report.Findings, finding.Finding{
		Analyzer: analyzerName, Severity: severity, Message: message, Detail: diagnosticKind.With(message),
		Location: location,
	})
}

// FormatDiagnostics returns the findings, one per line.
func (p *Program) FormatDiagnostics() string {
	var lines []string
	for _, f := range p.Report.Findings {
		lines = append(lines, formatDiagnostic(f.File, f.Line, f.Severity, f.Message))
	}
	return strings.Join(lines, "\n")
}

func formatDiagnostic(file string, line int, severity config.Severity, message string) string {
	if line == 0 {
		return fmt.Sprintf("%s: %s: %s", file, severity, message)
	}
	return fmt.Sprintf("%s:%d: %s: %s", file, line, severity, message)
}

// reportUncheckedCalls names the first of the calls that have the same contract, callee and reason.
func (p *Program) reportUncheckedCalls() {
	callers := map[weave.UncheckedCall][]string{}
	for _, call := range p.uncheckedCalls {
		key := weave.UncheckedCall{Line: call.Line, Callee: call.Callee, Reason: call.Reason}
		callers[key] = append(callers[key], call.Caller)
	}
	for _, call := range slices.SortedFunc(maps.Keys(callers), func(a, b weave.UncheckedCall) int {
		return cmp.Or(a.Line-b.Line, strings.Compare(a.Callee, b.Callee), strings.Compare(a.Reason, b.Reason))
	}) {
		sites := slices.Compact(slices.Sorted(slices.Values(callers[call])))
		location := sites[0]
		if len(sites) > 1 {
			location += " and " + textutil.Pluralize(len(sites)-1, "other site")
		}
		p.addFinding(config.Warning, call.Line,
			fmt.Sprintf("cannot check the call of %s at %s: %s", call.Callee, location, call.Reason))
	}
}

// ListAgentOnlyBuiltins returns the built-in rule sets that weaving ahead of time enforces only for direct calls.
func ListAgentOnlyBuiltins(file *spec.File) (names []string) {
	for _, c := range file.Contracts {
		if c.Builtin != "" && !c.CallSitesOnly {
			names = append(names, c.Builtin)
		}
	}
	return slices.Compact(names)
}

// reportUnchecked reports the valid contracts, events and methods that were woven into no code.
func (p *Program) reportUnchecked() {
	if p.Report.HasFindingAtLeast(config.Error) {
		return
	}
	const reason = "the inputs neither implement nor call"
	severity := config.Warning
	if p.ClassCount == 0 {
		severity = config.Error
	}
	for _, c := range p.file.Contracts {
		if c.Builtin != "" {
			continue
		}
		var classSuffix string
		if len(c.In) > 0 {
			classSuffix = " in " + strings.Join(c.In, " or ")
		}
		if !p.checkedLines[c.Line] {
			p.addFinding(severity, c.Line,
				fmt.Sprintf("the contract on %s checks nothing: %s any of its methods%s", c.Class, reason, classSuffix))
			continue
		}
		for _, e := range c.Events {
			if !p.checkedLines[e.Line] {
				p.addFinding(severity, e.Line,
					fmt.Sprintf("the event %s never happens: %s %s%s", e.Name, reason, e.Pattern.Text, classSuffix))
			}
		}
		for _, m := range c.Methods {
			if !p.checkedLines[m.Line] {
				p.addFinding(severity, m.Line,
					fmt.Sprintf("nothing is checked for %s: %s it%s", m.Pattern.Text, reason, classSuffix))
			}
		}
	}
}

// addDiagnostics reports each diagnostic once, even if several modules have it.
func (p *Program) addDiagnostics(diagnostics ...plan.Diagnostic) {
	for _, diagnostic := range diagnostics {
		if !p.isReported[diagnostic] {
			p.isReported[diagnostic] = true
			p.addFinding(diagnostic.Severity, diagnostic.Line, diagnostic.Message)
		}
	}
}

var diagnosticKind = finding.NewTextKind("contract-diagnostic")
