package bytecode

import "tass/classfile"

// GetStackEffect returns the number of operand stack slots that the instruction in at pc pops and pushes.
func GetStackEffect(pool *classfile.Pool, code *classfile.Code, pc int, in classfile.Instruction) (pops, pushes int) {
	pops, pushes = in.Op.GetStackEffect()
	var descriptorIndex classfile.Index
	switch index := classfile.Index(in.Operand); {
	case in.Op == classfile.MultiANewArray:
		return code.GetDimensions(pc), pushes
	case in.Op == classfile.InvokeDynamic:
		_, _, descriptorIndex = pool.ReadDynamic(index)
	case in.Op.IsFieldAccess() || in.Op.IsInvoke():
		_, _, descriptorIndex = pool.ReadMemberRef(index)
	default:
		return pops, pushes
	}
	descriptor := pool.ReadUTF8(descriptorIndex)
	if in.Op == classfile.PutStatic || in.Op == classfile.PutField {
		return pops + classfile.CountSlots(descriptor), 0
	}
	return pops + classfile.CountParameterSlots(descriptor), classfile.CountSlots(classfile.ParseReturnType(descriptor))
}
