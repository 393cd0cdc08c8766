package classfile

import "slices"

// Reference names a field or method, and the instruction that uses it.
type Reference struct {
	Op                      Op
	Owner, Name, Descriptor string
	// Interface means that the owner of a method is an interface.
	Interface bool
}

// ReadReference returns the member that an instruction with opcode op and operand member refers to.
func (p *Pool) ReadReference(op Op, member Index) Reference {
	owner, name, descriptor := p.ReadMemberRefNames(member)
	return Reference{op, owner, name, descriptor, p.GetTag(member) == TagInterfaceMethod}
}

// GetOperandTypes returns the types that the instruction pops, receiver first, and
// the type that it pushes. The instruction must not be one that sets a field.
func (r Reference) GetOperandTypes() (popped []string, pushed string) {
	popped = make([]string, 0, 8)
	if r.Op != InvokeStatic && r.Op != GetStatic {
		popped = append(popped, ToDescriptor(r.Owner))
	}
	return slices.AppendSeq(popped, ListParameterTypes(r.Descriptor)), ParseReturnType(r.Descriptor)
}
