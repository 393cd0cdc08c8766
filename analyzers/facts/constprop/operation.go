package constprop

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
)

// Operation is a call, field access, type test, cast, aaload or areturn, with what is known of its operands on every
// path.
type Operation struct {
	graph.Position
	Op classfile.Op
	// Owner, Name and Descriptor are those of the member reference. A cast or type test has only Owner.
	Owner, Name, Descriptor string
	// Operands has the receiver, if any, and then one element for each slot: a long or double takes two.
	Operands []Operand
	// Lookup is set for a call that finds a class or member by name.
	Lookup *Lookup
}

// Operand is what is known of a value. The zero value is unknown.
type Operand struct {
	// Source is the earlier call, field read or aaload that produced a value which is not a constant, or nil. The
	// value may also be null. The member that a Field, Method or Constructor reflects is in Source.Lookup.
	Source *Operation
	// InstantiatedClass is the operand of the new instruction in the same method that produced the value, if any.
	InstantiatedClass string
	value             value
	// sources has one operation for each path, or is nil. Source is set if there is only one.
	sources []*Operation
}

// GetParameterSlot returns the local variable in which the method received the value, if it is a parameter.
func (o Operand) GetParameterSlot() (int, bool) {
	return -o.value.number - 1, hasDefinition(o.value) && o.value.number < 0
}

// GetOperand returns Operands[slot], or an unknown operand if slot is out of range.
func (o *Operation) GetOperand(slot int) Operand {
	if slot < len(o.Operands) {
		return o.Operands[slot]
	}
	return Operand{}
}

// IsCallOf reports whether o, which may be nil, calls a method whose reference has the given owner and name.
func (o *Operation) IsCallOf(owner, name string) bool {
	return o != nil && o.Op.IsInvoke() && o.Owner == owner && o.Name == name
}

// GetString returns the operand's value if it is a constant String.
func (o Operand) GetString() (string, bool) { return o.value.text, o.value.kind == text }

// GetInteger returns the operand's value if it is a constant int or boolean.
func (o Operand) GetInteger() (int, bool) { return o.value.number, o.value.kind == integer }

// GetClassName returns the internal name of a constant Class that is neither an array nor a primitive type.
func (o Operand) GetClassName() (string, bool) {
	name, dimensions := classfile.ParseElementType(o.value.text)
	return name, o.value.kind == class && name != "" && dimensions == 0
}

// GetTypeDescriptor returns the descriptor of any constant Class.
func (o Operand) GetTypeDescriptor() (string, bool) { return o.value.text, o.value.kind == class }

// IsNull reports whether the operand is the constant null.
func (o Operand) IsNull() bool { return o.value.kind == null }

// FindOperation returns the operation at position, or nil if there is none or the method exceeds maxSteps.
func (e *Evaluator) FindOperation(position graph.Position) *Operation {
	operations := e.ListOperations(position)
	i, ok := slices.BinarySearchFunc(operations, position.PC, func(o *Operation, pc int) int { return o.PC - pc })
	if !ok {
		return nil
	}
	return operations[i]
}

// ListOperations returns the operations of the method that contains position, ordered by pc. It assumes that all
// code is reachable and that the method's arguments are unknown.
func (e *Evaluator) ListOperations(position graph.Position) []*Operation {
	method := graph.Position{Class: position.Class, Member: position.Member}
	return e.operationsByMethod.Get(method, func() []*Operation { return e.ListOperationsWith(method, nil) })
}

// ListOperationsWith is ListOperations for one call of the method, whose operands are arguments. It is not memoized.
func (e *Evaluator) ListOperationsWith(position graph.Position, arguments []Operand) []*Operation {
	body := position.Class.ReadBody()
	_, descriptor := body.GetMemberNames(position.Member)
	parameters := make([]value, classfile.CountParameterSlots(descriptor)+1) // with a slot for any receiver
	for slot := range parameters {
		if slot < len(arguments) {
			parameters[slot] = arguments[slot].value
		}
		if hasDefinition(parameters[slot]) {
			parameters[slot].number = -1 - slot
		}
	}
	it := e.newInterpreter(body, position.Member, 0, modeReflection)
	r := operationRecorder{interpreter: it, arguments: arguments, operations: map[int]*Operation{}}
	if !it.solve(parameters, r.recordInstruction) {
		return nil
	}
	return slices.SortedFunc(maps.Values(r.operations), func(a, b *Operation) int { return cmp.Compare(a.PC, b.PC) })
}

// operationRecorder extends the transfer function with reaching definitions: the number of an unknown or object
// value is one more than the pc that produced it or, for a parameter, -1 minus its slot. A join of several definitions
// is in definitionSets.
type operationRecorder struct {
	*interpreter
	arguments  []Operand
	operations map[int]*Operation // by pc
}

// recordInstruction is a transferFunc. The last execution of an instruction sees the fixed point.
func (r *operationRecorder) recordInstruction(pc int, in classfile.Instruction, f *frame) bool {
	isMemberAccess := in.Op.IsInvoke() || in.Op.IsFieldAccess()
	isTypeTest := in.Op == classfile.CheckCast || in.Op == classfile.InstanceOf
	isDefinition := isMemberAccess || in.Op == classfile.AALoad
	if !isDefinition && !isTypeTest && in.Op != classfile.AReturn {
		fallsThrough := r.executeInstruction(pc, in, f)
		if top := len(f.Stack) - 1; in.Op == classfile.New && top >= 0 && hasDefinition(f.Stack[top]) {
			f.Stack[top].number = pc + 1
		}
		return fallsThrough
	}
	o := r.operations[pc]
	if o == nil {
		o = &Operation{Position: graph.Position{Class: r.body.Class, Member: r.member, PC: pc}, Op: in.Op}
		if isMemberAccess {
			owner, name, descriptor := r.pool.ReadMemberRefNames(classfile.Index(in.Operand))
			o.Owner, o.Name, o.Descriptor = strings.Clone(owner), strings.Clone(name), strings.Clone(descriptor)
		} else if isTypeTest {
			o.Owner = strings.Clone(r.pool.ReadClassName(classfile.Index(in.Operand)))
		}
		r.operations[pc] = o
	}
	_, pushes := bytecode.GetStackEffect(r.pool, &r.code, pc, in)
	o.Operands = o.Operands[:0]
	for _, v := range r.peekOperands(pc, in, f) {
		operand := Operand{value: v}
		if hasDefinition(v) {
			r.setSources(&operand, pc)
			operand.InstantiatedClass = r.findInstantiatedClass(v.number - 1)
		}
		o.Operands = append(o.Operands, operand)
	}
	fallsThrough := r.executeInstruction(pc, in, f)
	if lookup, ok := r.lookups[pc]; ok {
		o.Lookup = &lookup
	}
	if top := len(f.Stack) - 1; isDefinition && pushes == 1 && top >= 0 && hasDefinition(f.Stack[top]) {
		f.Stack[top].number = pc + 1
	}
	return fallsThrough
}

// findInstantiatedClass returns the operand of the instruction at pc if that is a new, and otherwise "".
func (r *operationRecorder) findInstantiatedClass(pc int) string {
	if !bytecode.ContainsPC(&r.code, pc) || classfile.Op(r.code.Bytes[pc]) != classfile.New {
		return ""
	}
	return strings.Clone(r.pool.ReadClassName(classfile.Index(r.code.DecodeInstruction(pc).Operand)))
}

// setSources sets the operations that define operand, if all precede the use at pc. Sources therefore form no cycle.
func (r *operationRecorder) setSources(operand *Operand, pc int) {
	var sources []*Operation
	for _, definition := range r.listDefinitions(operand.value.number) {
		switch slot := -1 - definition; {
		case 0 <= slot && slot < len(r.arguments) && r.arguments[slot].sources != nil:
			sources = append(sources, r.arguments[slot].sources...)
		case definition <= pc && r.operations[definition-1] != nil:
			sources = append(sources, r.operations[definition-1])
		default:
			return
		}
	}
	operand.sources = sources
	if len(sources) == 1 {
		operand.Source = sources[0]
	}
}
