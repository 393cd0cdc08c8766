package constprop

import (
	"slices"
	"sort"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// interpreter is the context of the transfer function for one evaluation of one method.
type interpreter struct {
	*Evaluator
	solver
	methodSummary

	body     *graph.Body
	batch    *graph.Batch
	pool     *classfile.Pool
	member   summary.MemberIndex
	handlers []handler
	depth    int
	mode     evaluationMode
	// firstLinkedPC is the lowest pc at which a linkage error ends a path.
	firstLinkedPC int
	// sites lists the references that the instructions resolve, ordered by pc.
	sites   []summary.Site
	lookups map[int]Lookup // by pc
	// resumePCs maps the labels of a coroutine to the code that resumes them.
	resumePCs map[int]int
}

func (e *Evaluator) newInterpreter(
	body *graph.Body, member summary.MemberIndex, depth int, mode evaluationMode,
) *interpreter {
	it := &interpreter{
		Evaluator: e, solver: newSolver(body.ReadCode(member)), body: body, batch: body.GetMemberBatch(member),
		pool: &body.File.Pool, member: member, depth: depth, mode: mode, lookups: map[int]Lookup{},
	}
	if mode == modeReachability {
		it.successors = map[int][]int{}
	}
	it.sites = slices.DeleteFunc(it.batch.CopyMemberSites(member), func(site summary.Site) bool {
		kind := it.batch.GetRef(site.Ref).Kind
		return !kind.IsInCode() || kind.IsVerification() || kind == summary.RefClassNameString
	})
	it.findHandlers()
	return it
}

// execute evaluates the method for arguments, which has one value for each slot. Missing arguments are unknown.
func (it *interpreter) execute(arguments []value) {
	if !it.solve(arguments, it.executeInstruction) {
		it.abortAtStepLimit()
	} else if it.result.kind > platformUnknown {
		it.result.dependency = max(it.result.dependency, it.dependency)
	}
}

// abortAtStepLimit replaces all results with unknown ones.
func (it *interpreter) abortAtStepLimit() {
	it.methodSummary = methodSummary{
		returns:        true,
		mayThrow:       true,
		isIncomplete:   true,
		totalStepCount: it.totalStepCount,
	}
	it.undecidedEdges = nil
	for _, site := range it.sites {
		if name, ok := it.findLookupName(site); ok {
			it.lookups[int(site.PC)] = Lookup{PC: int(site.PC), MethodName: strings.Clone(name)}
		}
	}
}

// addDependency records that the platform has decided the control flow of the method.
func (it *interpreter) addDependency(dependency platformDependency) {
	it.dependency = max(it.dependency, dependency)
}

func (it *interpreter) listSitesAt(pc int) []summary.Site { return it.listSitesIn(pc, pc+1) }

func (it *interpreter) listSitesIn(startPC, endPC int) []summary.Site {
	first := sort.Search(len(it.sites), func(i int) bool { return int(it.sites[i].PC) >= startPC })
	last := first
	for last < len(it.sites) && int(it.sites[last].PC) < endPC {
		last++
	}
	return it.sites[first:last]
}
