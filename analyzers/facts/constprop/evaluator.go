package constprop

import (
	"cmp"

	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
	"tass/internal/memo"
)

// Evaluator evaluates methods for one version of a platform. It is safe for concurrent use.
type Evaluator struct {
	graph *graph.Graph
	// device is zero unless the platform is Android. isOverridden is set by WithDevice.
	device       apilevel.Device
	isOverridden func(graph.Member) bool
	// listUses is nil unless the evaluator is the result of WithUses.
	listUses UseLister
	bindings memo.Map[summaryKey, *binding]
	traces   memo.Map[traceKey, *Trace]

	callOperands      memo.Map[callKey, []value]
	certainFailures   memo.Map[graph.Position, certainFailure]
	defaultSelections memo.Map[graph.Position, bool]
	contexts          memo.Map[contextKey, [][]value]
	receiverTests     memo.Map[graph.Position, receiverTest]

	// reachabilities has an element for each pc of a method, or is nil if all are Reachable.
	reachabilities  memo.Map[graph.Position, []Reachability]
	firstBranchPCs  memo.Map[graph.Position, int]
	lookupsByMethod memo.Map[graph.Position, []Lookup]
	summaries       memo.Map[summaryKey, *methodSummary]

	operationsByMethod memo.Map[graph.Position, []*Operation]
}

// evaluationMode selects the result that an evaluation must compute.
type evaluationMode uint8

const (
	// modeReachability computes the reachable code. It continues after an unhandled linkage error, since the code
	// after it executes once that error is fixed.
	modeReachability evaluationMode = iota
	// modeReflection computes the operands of reflective lookups. It assumes that all code is reachable, and
	// evaluates callees only for strings and classes.
	modeReflection
	// modeReturnValue computes the return value.
	modeReturnValue
	// modeException also computes whether the method throws, so it evaluates more callees.
	modeException
)

// New returns the evaluator for the platform of g.
func New(g *graph.Graph) *Evaluator {
	return &Evaluator{graph: g, device: apilevel.Device{Level: apilevel.New(g.Target.APILevel, 0)}}
}

// UseLister returns every call of a constructor or every write of a field, or nil if some may be unknown.
type UseLister func(graph.Member) []graph.Position

// WithUses returns an evaluator that also follows flags through constructor arguments and mutable static fields.
func (e *Evaluator) WithUses(listUses UseLister) *Evaluator {
	return &Evaluator{graph: e.graph, device: e.device, listUses: listUses}
}

// ListLookups returns the reflective lookups in a method of c, ordered by pc.
func (e *Evaluator) ListLookups(c *graph.Class, member summary.MemberIndex) []Lookup {
	return e.lookupsByMethod.Get(graph.Position{Class: c, Member: member}, func() []Lookup {
		it := e.newInterpreter(c.ReadBody(), member, 0, modeReflection)
		it.execute(nil)
		return it.listLookups()
	})
}

// FindCertainException returns the exception that the constructor or static initializer m always throws because of
// the target platform, or "".
func (e *Evaluator) FindCertainException(m graph.Member) string {
	if result := e.summarizeMethod(m, nil, 1, modeException); !result.returns && result.dependency != independent {
		return cmp.Or(result.thrown, graph.LinkageError)
	}
	return ""
}
