package constprop

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Trace is an escape analysis of one object: what a method and its callees do with it on the target.
type Trace struct {
	// Escapes means that the object reaches code that is not followed. The other fields are then incomplete.
	Escapes    bool
	IsReturned bool
	// Probe is a method in which a probe keeps a lambda from being used on some path, if there is one.
	Probe graph.Member
	// Fields lists the fields that the object is stored in.
	Fields []graph.Member
	// Calls has the call stack, outermost first, of each call of the traced method on the object.
	Calls [][]graph.Position
	// VersionTest is a method that has the object and tests the version, or none.
	VersionTest graph.Member
}

// TracedMethod selects an object by the method whose calls are traced: an instance of exactly the class that declares
// Method or, with IsLambda, a lambda whose body is Method.
type TracedMethod struct {
	Method   graph.Member
	IsLambda bool
}

type traceKey struct {
	summaryKey
	traced   TracedMethod
	sourcePC int
}

// maxTraceDepth limits the nesting of the callees into which an object is followed.
const maxTraceDepth = 4

// TraceObject follows the object that the instruction at source pushes. A path ends at a call that always throws.
func (e *Evaluator) TraceObject(source graph.Position, traced TracedMethod) *Trace {
	return e.traceMethod(source.Class.GetMember(source.Member), nil, 0, traced, source.PC)
}

func (e *Evaluator) traceMethod(
	m graph.Member, arguments []value, depth int, traced TracedMethod, sourcePC int,
) *Trace {
	if depth > maxTraceDepth || !m.Exists() || !m.Class.HasClassFile() ||
		m.HasAnyKnownFlag(classfile.Abstract|classfile.Native) {
		return &Trace{Escapes: true}
	}
	key := traceKey{summaryKey{method: m, arguments: fmt.Sprint(arguments), depth: depth}, traced, sourcePC}
	return e.traces.Get(key, func() *Trace {
		mode := modeException
		if traced.IsLambda {
			mode = modeReturnValue
		}
		t := tracer{
			interpreter: e.newInterpreter(m.Class.ReadBody(), m.Index, depth, mode),
			traced:      traced, sourcePC: sourcePC, callsByPC: map[int][][]graph.Position{},
		}
		if e.isAndroid() {
			t.firstLinkedPC = sourcePC // an earlier failure must not pass for a test that skips the object
		}
		// A join drops the locals that one of its frames lacks, so all must exist from the start.
		locals := make([]value, max(len(arguments), t.code.MaxLocals))
		copy(locals, arguments)
		t.trace.Escapes = !t.solve(locals, t.traceInstruction) || t.trace.Escapes
		if t.dependency == dependsOnProbe && t.returns && depth > 0 && traced.IsLambda {
			t.trace.Probe = m
		}
		if t.dependency == dependsOnVersion {
			t.trace.VersionTest = cmp.Or(t.trace.VersionTest, m)
		}
		for _, pc := range slices.Sorted(maps.Keys(t.callsByPC)) {
			for _, stack := range t.callsByPC[pc] {
				call := graph.Position{Class: m.Class, Member: m.Index, PC: pc}
				t.trace.Calls = append(t.trace.Calls, slices.Concat([]graph.Position{call}, stack))
			}
		}
		t.trace.Escapes = t.trace.Escapes || len(t.trace.Calls) > maxTracedCallCount
		return new(t.trace)
	})
}

// maxTracedCallCount limits Trace.Calls, which is otherwise exponential in maxTraceDepth.
const maxTracedCallCount = 64

// tracer extends the transfer function with value.isTraced.
type tracer struct {
	*interpreter
	traced   TracedMethod
	sourcePC int
	trace    Trace
	// callsByPC has the call stacks below each call instruction.
	callsByPC map[int][][]graph.Position
}

func isTraced(v value) bool { return v.isTraced }

// traceInstruction is a transferFunc.
func (t *tracer) traceInstruction(pc int, in classfile.Instruction, f *frame) bool {
	pushesObject := false
	if operands := t.peekOperands(pc, in, f); slices.ContainsFunc(operands, isTraced) {
		pushesObject = t.traceUse(pc, in, operands)
	}
	t.trace.Escapes = t.trace.Escapes || in.Op == classfile.Jsr || in.Op == classfile.JsrW
	if t.trace.Escapes || !t.executeInstruction(pc, in, f) {
		return false
	}
	if top := len(f.Stack) - 1; top >= 0 && pc == t.sourcePC {
		f.Stack[top] = t.newTracedObject()
	} else if top >= 0 && pushesObject {
		f.Stack[top].isTraced = true
	}
	return true
}

func (t *tracer) newTracedObject() value {
	if t.traced.IsLambda {
		return value{kind: object, isTraced: true}
	}
	return value{kind: instance, class: t.traced.Method.Class, isTraced: true}
}

// traceUse records an instruction with the object among its operands, and reports whether it may push the object.
func (t *tracer) traceUse(pc int, in classfile.Instruction, operands []value) bool {
	switch op := in.Op; {
	case op.IsInvoke():
		return t.traceCall(pc, in, operands)
	case op == classfile.AReturn:
		t.trace.IsReturned = true
	case op == classfile.PutStatic, op == classfile.PutField:
		if operands[len(operands)-1].isTraced {
			t.addFields(t.resolveLinkAt(pc).Member)
		}
	case op.IsStore(), op.IsDupOrSwap(), op.IsBranch(), op == classfile.Pop, op == classfile.CheckCast,
		op == classfile.InstanceOf, op == classfile.GetField, op == classfile.MonitorEnter, op == classfile.MonitorExit:
	default:
		t.trace.Escapes = true
	}
	return false
}

func (t *tracer) addFields(fields ...graph.Member) {
	for _, field := range fields {
		t.trace.Escapes = t.trace.Escapes || !field.Exists() || !field.Class.HasClassFile()
		if !slices.Contains(t.trace.Fields, field) {
			t.trace.Fields = append(t.trace.Fields, field)
		}
	}
}

const (
	privilegedAction = "java/security/PrivilegedAction"
	kotlinLambda     = "kotlin/jvm/internal/Lambda"
)

func (t *tracer) traceCall(pc int, in classfile.Instruction, operands []value) (returnsObject bool) {
	owner, name, descriptor := t.pool.ReadMemberRefNames(classfile.Index(in.Operand))
	switch {
	case owner == classfile.Object && name == classfile.Constructor, name == "getClass" && len(operands) == 1 &&
		in.Op != classfile.InvokeStatic, owner == kotlinLambda && name == classfile.Constructor,
		owner == kotlinIntrinsics && strings.HasPrefix(name, "check"):
		return false
	case owner == "java/util/Optional" && isSkippedIfEmpty(name) && operands[0].kind == emptyOptional &&
		operands[0].dependency != independent:
		t.trace.Probe = t.body.GetMember(t.member)
		return false
	case owner == "java/util/Objects" && name == "requireNonNull" && !slices.ContainsFunc(operands[1:], isTraced):
		return true
	}

	link := t.resolveLinkAt(pc)
	if t.isSkippedLambda(&link, operands) {
		t.trace.VersionTest = link.Member
		return false
	}
	if owner == "java/security/AccessController" && strings.HasPrefix(descriptor, "(L"+privilegedAction+";") {
		// doPrivileged runs the action at once, and passes on its exception.
		action := t.graph.LoadClass(privilegedAction)
		run := action.FindDeclared(summary.SigOf("run", "()Ljava/lang/Object;"))
		link = graph.Link{Owner: action, Member: run, Use: summary.InvokeInterface}
		operands = operands[:1]
	}
	receiver := operands[0]
	isReceiver := receiver.isTraced && link.Use != summary.InvokeStatic
	isArgument := !isReceiver || slices.ContainsFunc(operands[1:], isTraced)
	if isReceiver && t.traced.IsLambda {
		t.trace.Escapes = t.trace.Escapes || isArgument || !link.Member.HasAnyKnownFlag(classfile.Abstract)
		t.callsByPC[pc] = [][]graph.Position{nil}
		return false
	}
	if !isArgument {
		receiver = t.newTracedObject() // other receivers do not get the object
	}
	m, isStaticallyBound := t.selectCallee(&link, receiver)
	if !isStaticallyBound {
		t.trace.Escapes = true
		return false
	}
	callee := t.traceMethod(m, slices.Concat([]value{receiver}, operands[1:]), t.depth+1, t.traced, graph.NoPC)
	t.trace.Escapes = t.trace.Escapes || callee.Escapes
	t.addFields(callee.Fields...)
	t.trace.Probe = cmp.Or(t.trace.Probe, callee.Probe)
	t.trace.VersionTest = cmp.Or(t.trace.VersionTest, callee.VersionTest)
	t.callsByPC[pc] = callee.Calls
	if isReceiver && m == t.traced.Method {
		t.callsByPC[pc] = slices.Concat([][]graph.Position{nil}, callee.Calls)
	}
	return callee.IsReturned
}
