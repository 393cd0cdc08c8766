package constprop

import (
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// FindPrecedingFailure returns the exception that the method always throws before it reaches position, or "".
func (e *Evaluator) FindPrecedingFailure(position graph.Position) string {
	failure := e.findCertainFailure(position.Class, position.Member)
	if position.PC < 0 || position.PC >= len(failure.isVisited) || failure.isVisited[position.PC] {
		return ""
	}
	return failure.thrown
}

// certainFailure describes a method that never returns, and is zero for any other.
type certainFailure struct {
	thrown    string
	isVisited []bool // by pc
}

// HasCertainLinkageError reports whether every execution of m fails at a reference of m itself.
func (e *Evaluator) HasCertainLinkageError(m graph.Member) bool {
	return m.Exists() && m.Class.HasClassFile() && e.findCertainFailure(m.Class, m.Index).thrown != ""
}

// findCertainFailure evaluates no callee, so it can skip the methods whose own references cannot fail.
func (e *Evaluator) findCertainFailure(c *graph.Class, member summary.MemberIndex) certainFailure {
	return e.certainFailures.Get(graph.Position{Class: c, Member: member}, func() certainFailure {
		it := e.newInterpreter(c.ReadBody(), member, maxDepth, modeReturnValue)
		if !slices.ContainsFunc(it.sites, it.mayFail) {
			return certainFailure{}
		}
		it.execute(nil)
		if it.isIncomplete || it.returns {
			return certainFailure{}
		}
		return certainFailure{it.thrown, it.isVisited}
	})
}

func (it *interpreter) mayFail(site summary.Site) bool {
	link := it.batch.ResolveLink(site.Ref)
	_, isLookup := it.findLookupName(site)
	return isLookup || it.graph.FindLinkageError(&link) != ""
}

// IsConditional reports whether the method can return without executing the instruction at position and without
// entering an exception handler.
func IsConditional(position graph.Position) bool {
	code := position.Class.ReadBody().ReadCode(position.Member)
	isVisited := map[int]bool{position.PC: true}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		pc := queue[0]
		if isVisited[pc] || !bytecode.ContainsPC(&code, pc) {
			continue
		}
		isVisited[pc] = true
		in := code.DecodeInstruction(pc)
		if in.Op.IsReturn() {
			return true
		}
		queue = slices.AppendSeq(queue, bytecode.ListSuccessors(&code, pc, in))
	}
	return false
}

// IsSkippedForReceiver reports whether a platform test excludes the virtual call at position if its receiver is an
// instance of exactly the class c, as in "if (s.isAvailable()) s.run()".
func (e *Evaluator) IsSkippedForReceiver(position graph.Position, c *graph.Class) bool {
	test := e.receiverTests.Get(position, func() receiverTest { return findReceiverTest(position) })
	if test.method == 0 {
		return false
	}
	local, result := test.local, e.summarizeMethod(c.ResolveMethod(test.method), nil, 1, modeReturnValue).result
	if result.kind != integer || result.dependency == independent || !e.isReceiverLocal(position, local) {
		return false
	}
	body := position.Class.ReadBody()
	code := body.ReadCode(position.Member)
	isDefinition := func(in classfile.Instruction) bool { return in.Op == classfile.AStore && in.Operand == local }
	starts := []int{0}
	for _, in := range code.ListInstructions {
		if isDefinition(in) {
			starts = append(starts, in.Next)
		}
	}
	dependency := independent
	for _, start := range starts {
		it := e.newInterpreter(body, position.Member, 0, modeReturnValue)
		locals := append(make([]value, local), value{kind: instance, class: c})
		isSolved := it.solveFrom(start, locals, func(pc int, in classfile.Instruction, f *frame) bool {
			return !isDefinition(in) && it.executeInstruction(pc, in, f)
		})
		if !isSolved || it.isVisited[position.PC] {
			return false
		}
		dependency = max(dependency, it.dependency)
	}
	return dependency != independent
}

// receiverTest is a call that takes only a local variable and returns a boolean.
type receiverTest struct {
	local  int
	method summary.MemberKey
}

// findReceiverTest returns the last test before position in its method, or the zero value.
func findReceiverTest(position graph.Position) (test receiverTest) {
	body := position.Class.ReadBody()
	pool, code := &body.File.Pool, body.ReadCode(position.Member)
	var previous classfile.Instruction
	for pc, in := range code.ListInstructions {
		if pc >= position.PC {
			break
		}
		if previous.Op == classfile.ALoad && (in.Op == classfile.InvokeVirtual || in.Op == classfile.InvokeInterface) {
			if _, name, descriptor := pool.ReadMemberRefNames(classfile.Index(in.Operand)); descriptor == "()Z" {
				test = receiverTest{previous.Operand, summary.SigOf(name, descriptor)}
			}
		}
		previous = in
	}
	return test
}

// isReceiverLocal reports whether the receiver of the call at position is loaded from local on every path.
func (e *Evaluator) isReceiverLocal(position graph.Position, local int) (isLocal bool) {
	it := e.newInterpreter(position.Class.ReadBody(), position.Member, maxDepth, modeReflection)
	marker := value{kind: object, number: -1}
	return it.solve(nil, func(pc int, in classfile.Instruction, f *frame) bool {
		switch operands := it.peekOperands(pc, in, f); {
		case len(operands) == 0:
		case pc == position.PC:
			isLocal = operands[0] == marker
		case in.Op == classfile.AStore:
			operands[0] = value{} // a copy outlives the next assignment of local
		}
		fallsThrough := it.executeInstruction(pc, in, f)
		if in.Op == classfile.ALoad && in.Operand == local {
			f.Stack[len(f.Stack)-1] = marker
		}
		return fallsThrough
	}) && isLocal
}
