// Package abstractmethod defines the analyzer of calls for which method selection fails (JVMS 5.4.6).
package abstractmethod

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

const doc = `report classes and lambdas that do not implement a method that is called

That happens when a supertype gains an abstract method, when two interfaces have
a default for the same method, or when a super call finds an abstract method. It
is an error if reachable code both instantiates the class and calls the method,
and a warning if no instantiation is found.

If no reachable code calls the method, it is reported only if the platform, or
code outside an incomplete class path, could call it. A class of the inputs then
gets one warning for all such methods. A class with an unknown supertype is not
checked, since that supertype may supply the method.`

// Analyzer reports missing implementations.
var Analyzer = &analysis.Analyzer{
	Name: "abstractmethod",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, refindex.Analyzer, guard.Analyzer, selectionAnalyzer,
	},
	Run: run,
}

type checker struct {
	*resolve.Links
	pass         *analysis.Pass
	scope        *reachability.Scope
	index        *refindex.Index
	selector     *selector
	finalMethods graph.FinalMethods
	isLinkable   map[*graph.Class]bool
}

func run(pass *analysis.Pass) (any, error) {
	k := checker{
		Links: resolve.Of(pass), pass: pass, scope: reachability.Of(pass), index: refindex.Of(pass),
		selector:     program.GetResult[*selector](pass, selectionAnalyzer),
		finalMethods: graph.FinalMethods{},
		isLinkable:   map[*graph.Class]bool{},
	}
	for c := range k.ListClasses() {
		isConcrete := c.HasNoKnownFlags(classfile.Abstract | classfile.Interface)
		if isConcrete && c.UnresolvedType == nil && c.Status == graph.Loaded {
			k.checkClass(c)
		}
	}
	k.checkLambdas()
	k.checkSuperCalls()
	return nil, nil
}

func (k checker) checkClass(c *graph.Class) {
	methods := k.selector.findUnimplemented(c)
	if len(methods) == 0 {
		return
	}
	template := classes.Problem{Place: c.GetPosition()}
	if !k.index.IsInstantiated(c) {
		if !k.scope.MayBeInstantiated(c) {
			return
		}
		template.Severity = config.Warning
	}
	uncalled := slices.DeleteFunc(k.reportCalled(template, c, methods), func(m graph.Member) bool {
		return k.Graph.ClassPath.Complete && m.Class.Origin != graph.Platform
	})
	if len(uncalled) == 0 || !k.IsInput() {
		return
	}
	first := uncalled[0]
	classes.Report(k.pass, classes.Problem{
		Place:       c.GetPosition(),
		Severity:    config.Warning,
		Symbol:      first.String(),
		Provider:    first.Class,
		IsForAuthor: true,
		Advice: "compile against " + message.GetOrigin(first.Class).
			FormatForAdvice() +
			" and implement the methods",
		Detail: uncalledMethods.With(uncalledArguments{c.String(), len(uncalled)}),
		Cause:  uncalledCause.With(supertype{Name: first.Class.String(), Origin: message.GetOrigin(first.Class)}),
	})
}

// reportCalled reports those unimplemented methods of c that reachable code
// calls, and returns the others, sorted by name.
func (k checker) reportCalled(
	template classes.Problem,
	c *graph.Class,
	methods []graph.Member,
) (uncalled []graph.Member) {
	compareNames := func(a, b graph.Member) int { return strings.Compare(a.String(), b.String()) }
	isSeen := map[summary.MemberKey]bool{}
	for _, m := range slices.SortedFunc(slices.Values(methods), compareNames) {
		if isSeen[m.Key] {
			continue
		}
		isSeen[m.Key] = true
		calls := k.findFailingCalls(c, m)
		if len(calls) == 0 {
			uncalled = append(uncalled, m)
		}
		for _, call := range calls {
			classes.Report(k.pass, k.completeProblem(template, c, call))
		}
	}
	return uncalled
}

// completeProblem adds to p the call that fails on an instance of c.
func (k checker) completeProblem(p classes.Problem, c *graph.Class, call failingCall) classes.Problem {
	m, origin := call.method, message.GetOrigin(call.method.Class)
	_, descriptor := m.GetNames()
	p.Symbol, p.Descriptor, p.Provider = m.String(), strings.Clone(descriptor), m.Class
	p.Trigger, p.Failure.Throws = call.position, call.throws
	p.Detail = describeFailure(c, call)
	caller := call.position.Class.ReadBody().GetMember(call.position.Member)
	p.Advice = fmt.Sprintf("%s calls it; compile against %s and implement the method", caller, origin.FormatForAdvice())
	if call.throws == graph.AbstractMethodError {
		p.Cause = calledCause.With(supertype{m.Class.String(), origin, message.FormatArchive(k.Archive)})
	}
	return p
}
