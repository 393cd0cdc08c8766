package constprop

import (
	"fmt"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// maxDepth limits the nesting of callees and field initializers that are evaluated for one query.
const maxDepth = 6

// methodSummary is the effect of a call on the target.
type methodSummary struct {
	returns bool
	result  value
	// thrown is the exception class of a method that never returns, if it is known.
	thrown string
	// mayThrow means that the method may throw an exception that a probe catches.
	mayThrow bool
	// dependency is set if the platform decided any control flow of the method.
	dependency platformDependency
	// writes holds the values that the method assigns to the fields of its class.
	writes map[summary.MemberKey]value
	// isIncomplete means that the method was not evaluated, so writes is unknown.
	isIncomplete bool
	// totalStepCount is the cost of computing the summary, including callees.
	totalStepCount int
}

type summaryKey struct {
	method    graph.Member
	arguments string
	depth     int
	mode      evaluationMode
}

func newUnknownSummary() *methodSummary {
	return &methodSummary{returns: true, mayThrow: true, isIncomplete: true}
}

// summarizeCallee returns an unknown summary once the callees have taken maxSteps steps, since each level of calls
// can multiply the work. Cached summaries count too, so that no result depends on earlier queries.
func (it *interpreter) summarizeCallee(m graph.Member, arguments []value, mode evaluationMode) *methodSummary {
	if it.totalStepCount > maxSteps {
		return newUnknownSummary()
	}
	callee := it.summarizeMethod(m, arguments, it.depth+1, mode)
	it.totalStepCount += callee.totalStepCount
	return callee
}

// summarizeMethod is memoized, which avoids exponential time in a call graph with shared callees.
func (e *Evaluator) summarizeMethod(m graph.Member, arguments []value, depth int, mode evaluationMode) *methodSummary {
	if depth > maxDepth || !m.Exists() || !m.Class.HasClassFile() ||
		m.HasAnyKnownFlag(classfile.Abstract|classfile.Native) {
		return newUnknownSummary()
	}
	key := summaryKey{method: m, depth: depth, mode: mode}
	if arguments != nil {
		key.arguments = fmt.Sprint(arguments)
	}
	return e.summaries.Get(key, func() *methodSummary {
		it := e.newInterpreter(m.Class.ReadBody(), m.Index, depth, mode)
		it.execute(arguments)
		result := it.methodSummary // a copy, so that the cache does not retain the interpreter
		result.totalStepCount += it.stepCount + len(it.code.Bytes)
		return &result
	})
}
