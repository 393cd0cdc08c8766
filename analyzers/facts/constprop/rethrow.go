package constprop

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// handlerPath is the state of one path from a handler.
type handlerPath struct {
	pc int
	// aliases has a bit for each of the first 64 locals that holds the exception, or a Kotlin Result of it.
	aliases uint64
	// isOnStack means that the top of the stack is such an alias.
	isOnStack bool
	// holder is the result of getHolder for the last write of an alias.
	holder string
	// excludedPC is the successor of the branch at pc that the class of the exception rules out, or zero.
	excludedPC int
	// constructedClass is the class of the top of the stack, directly after its constructor.
	constructedClass string
}

// pathEnds describes how the paths from a handler end.
type pathEnds struct {
	recovers, rethrows bool
	// outer is the best handling that a thrown exception meets in the same method.
	outer HandlerResult
}

// maxPathsPerInstruction limits the states of one instruction. Further paths to it have no aliases.
const maxPathsPerInstruction = 4

// followPaths follows every path from start until it throws, returns or re-enters the range of h.
func (s *handlerSearch) followPaths(start handlerPath, h classfile.Handler, thrown *graph.Class) (ends pathEnds) {
	throw := func(pc int, exception *graph.Class) {
		if result := s.findHandler(pc, exception); result.Handling > ends.outer.Handling {
			ends.outer = result
		}
	}
	visited := map[int][]handlerPath{}
	for queue := []handlerPath{start}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if len(visited[p.pc]) >= maxPathsPerInstruction {
			p = handlerPath{pc: p.pc}
		}
		if !bytecode.ContainsPC(&s.code, p.pc) || slices.Contains(visited[p.pc], p) {
			continue
		}
		visited[p.pc] = append(visited[p.pc], p)
		in := s.code.DecodeInstruction(p.pc)
		var c invocation
		if in.Op.IsInvoke() {
			c.owner, c.name, c.descriptor = s.pool.ReadMemberRefNames(classfile.Index(in.Operand))
		}
		switch {
		case in.Op.IsReturn() || h.Covers(p.pc) && p.pc < h.Target:
			ends.recovers = true
		case in.Op == classfile.AThrow && p.constructedClass != "":
			throw(p.pc, s.loader.LoadClass(p.constructedClass))
		case in.Op == classfile.AThrow, p.isOnStack && c.owner == kotlinResultFunctions && c.name == "throwOnFailure",
			strings.HasSuffix(c.owner, "/misc/Unsafe") && c.name == "throwException":
			ends.rethrows = ends.rethrows || p.isOnStack
			throw(p.pc, thrown)
		case (p.isOnStack || p.constructedClass != "") && s.isFutureFailure(&c):
			ends.rethrows = true
		case isExitMethod(c.owner, c.name):
		case c.owner == "scala/util/control/NonFatal$" && thrown.ExtendsNamed(graph.LinkageError):
			// Scala's NonFatal pattern does not match linkage errors.
		case s.neverReturns(in.Op, &c, thrown):
			ends.rethrows = true
			throw(p.pc, thrown)
		default:
			queue = s.appendSuccessors(queue, p, in, &c, thrown)
		}
	}
	return ends
}

// maxRethrowDepth limits the nested calls through which a handler's exception is followed.
const maxRethrowDepth = 3

// neverReturns reports whether the statically bound call c always throws if it receives thrown. Heuristic: its first
// parameter of a suitable type is the exception.
func (s *handlerSearch) neverReturns(op classfile.Op, c *invocation, thrown *graph.Class) bool {
	if c.descriptor == "" || c.name == classfile.Constructor || s.depth == maxRethrowDepth {
		return false
	}
	slot := findExceptionSlot(c.descriptor, thrown)
	if slot < 0 {
		return false
	}
	owner := s.loader.LoadClass(c.owner)
	m := owner.ResolveMethod(summary.SigOf(c.name, c.descriptor))
	isBound := m.HasAnyKnownFlag(classfile.Static|classfile.Private|classfile.Final) ||
		owner.HasAnyKnownFlag(classfile.Final)
	if !isBound || !m.HasNoKnownFlags(classfile.Native|classfile.Abstract) || !m.Class.HasClassFile() {
		return false
	}
	if op != classfile.InvokeStatic {
		slot++
	}
	callee := newHandlerSearch(m.Class.ReadBody(), m.Index, s.depth+1)
	ends := callee.followPaths(handlerPath{aliases: 1 << slot}, classfile.Handler{}, thrown)
	return !ends.recovers && ends.outer.Handling == Unhandled
}

// findExceptionSlot returns the slot of the first parameter whose type is thrown or a superclass of it below
// Object, or -1.
func findExceptionSlot(descriptor string, thrown *graph.Class) int {
	slot := 0
	for parameter := range classfile.ListParameterTypes(descriptor) {
		if parameter[0] == 'L' && parameter != classfile.ObjectType &&
			thrown.ExtendsNamed(classfile.GetClassName(parameter)) {
			return slot
		}
		slot += classfile.CountSlots(parameter)
	}
	return -1
}

// appendSuccessors appends the paths that continue p after instruction in, which makes the call c if it is an invoke.
func (s *handlerSearch) appendSuccessors(
	queue []handlerPath, p handlerPath, in classfile.Instruction, c *invocation, thrown *graph.Class,
) []handlerPath {
	next := handlerPath{aliases: p.aliases, holder: p.holder}
	holder, isWrite := s.getHolder(in, c)
	if p.holder == arrayHolder && in.Op.IsInvoke() {
		next.holder = "" // the array was that of a variable-arity call
	}
	switch local := uint64(1) << uint(in.Operand); {
	case isWrite && p.isOnStack:
		next.holder = holder
	case holder != "" && !isWrite:
		next.isOnStack = holder == p.holder
	case in.Op == classfile.AStore && p.isOnStack:
		next.aliases |= local
	case in.Op.IsStore():
		next.aliases &^= local
	case in.Op == classfile.ALoad:
		next.isOnStack = p.aliases&local != 0
	case in.Op == classfile.CheckCast, in.Op == classfile.Dup,
		c.owner == kotlinResultFunctions && c.name == "createFailure",
		c.owner == kotlinResult && c.name == "constructor-impl":
		next.isOnStack = p.isOnStack
	case in.Op == classfile.InstanceOf && p.isOnStack:
		next.excludedPC = s.findExcludedSuccessor(in, thrown)
	case c.name == classfile.Constructor:
		next.constructedClass = c.owner
	}
	for next.pc = range bytecode.ListSuccessors(&s.code, p.pc, in) {
		isNullEdge := in.Op == classfile.IfNull && next.pc != in.Next ||
			in.Op == classfile.IfNonNull && next.pc != in.Operand
		if (!p.isOnStack || !isNullEdge) && (p.excludedPC == 0 || next.pc != p.excludedPC) {
			queue = append(queue, next)
		}
	}
	return queue
}

const arrayHolder = "[]" // which is not a valid field name

// getHolder returns the field, or the kind of container, that an instruction reads or writes, or "".
func (s *handlerSearch) getHolder(in classfile.Instruction, c *invocation) (holder string, isWrite bool) {
	switch {
	case in.Op.IsFieldAccess():
		_, name, _ := s.pool.ReadMemberRefNames(classfile.Index(in.Operand))
		return name, summary.GetRefKind(in.Op).IsWrite()
	case in.Op == classfile.AALoad, in.Op == classfile.AAStore:
		return arrayHolder, in.Op == classfile.AAStore
	case c.owner == "java/util/concurrent/atomic/AtomicReference" && c.name != classfile.Constructor:
		return c.owner, c.name != "get"
	}
	return "", false
}

// findExcludedSuccessor decides the branch after test, an instanceof on thrown or a subclass of it. It returns the
// successor that is not taken, or zero.
func (s *handlerSearch) findExcludedSuccessor(test classfile.Instruction, thrown *graph.Class) int {
	tested := s.loader.LoadClass(s.pool.ReadClassName(classfile.Index(test.Operand)))
	isInstance := thrown.Extends(tested)
	if !bytecode.ContainsPC(&s.code, test.Next) || !thrown.Exists() || !tested.ExtendsNamed("java/lang/Throwable") ||
		!isInstance && tested.Extends(thrown) {
		return 0
	}
	switch branch := s.code.DecodeInstruction(test.Next); {
	case branch.Op != classfile.IfEq && branch.Op != classfile.IfNe || branch.Operand == branch.Next:
		return 0
	case isInstance == (branch.Op == classfile.IfNe):
		return branch.Next
	default:
		return branch.Operand
	}
}

// isFutureFailure reports whether c completes a future with an exception, which its consumer then throws.
func (s *handlerSearch) isFutureFailure(c *invocation) bool {
	return strings.HasPrefix(c.descriptor, "(Ljava/lang/Throwable;)") &&
		s.loader.LoadClass(c.owner).IsSubtypeOf(s.loader.LoadClass("java/util/concurrent/Future"))
}

func isExitMethod(owner, name string) bool {
	return (owner == "java/lang/System" || owner == "java/lang/Runtime") && (name == "exit" || name == "halt")
}
