package verify

import (
	"slices"

	"tass/classfile"
)

// This file has the rules of the instructions whose operand is a constant pool index.

func (v *Verifier) failOperandTag(index classfile.Index) {
	v.failCode("constant pool entry #%d has tag %s, which the instruction does not accept in class version %s",
		index, v.pool.GetTag(index).GetName(), v.file.Version)
}

// addClassRef passes the Class entry at index to the consumer, and returns its type.
func (v *Verifier) addClassRef(op classfile.Op, index classfile.Index) Type {
	if v.pool.GetTag(index) != classfile.TagClass {
		v.failOperandTag(index)
		return Type(v.Object)
	}
	t := v.ReadClassType(index)
	v.consumer.AddClassRef(op, t.GetClass())
	return t
}

func (v *Verifier) createObject(index classfile.Index, pc int) {
	if v.addClassRef(classfile.New, index).IsArray() {
		v.failCode("the class is an array type")
	}
	t := uninitialized + Type(pc)
	if v.infersTypes {
		v.replaceType(t, top) // an object from an earlier iteration
	}
	v.frame.Push(t)
}

func (v *Verifier) loadConstant(op classfile.Op, index classfile.Index) {
	t := v.getConstantType(index)
	if t == top || t.isCategory2() != (op == classfile.Ldc2W) {
		v.failOperandTag(index)
	} else {
		v.consumer.AddConstantRef(index)
	}
	v.pushValue(t)
}

// getConstantType returns the type of the entry at index, or top if it is not loadable.
func (v *Verifier) getConstantType(index classfile.Index) Type {
	switch v.pool.GetTag(index) {
	case classfile.TagInteger:
		return integer
	case classfile.TagFloat:
		return float
	case classfile.TagLong:
		return long
	case classfile.TagDouble:
		return double
	case classfile.TagString:
		return v.getPlatformType(stringClass)
	case classfile.TagClass:
		if v.release >= 5 {
			return v.getPlatformType(classClass)
		}
	case classfile.TagMethodType:
		return v.getPlatformType(methodTypeClass)
	case classfile.TagMethodHandle:
		return v.getPlatformType(methodHandleClass)
	case classfile.TagDynamic:
		_, _, descriptor := v.pool.ReadDynamic(index)
		return v.ReadDescriptor(descriptor).Result
	}
	return top
}

func (v *Verifier) accessField(op classfile.Op, index classfile.Index) {
	if v.pool.GetTag(index) != classfile.TagField {
		v.failOperandTag(index)
		return
	}
	ref, field := v.ReadMemberRef(op, index)
	v.checkUsedDescriptor(field)
	if ref.Owner.IsArray() && !v.infersTypes {
		v.failCode("the owner of the field is an array type")
	}
	// Type inference allows an uninitialized this as either operand of a putfield on the class's own field.
	if stack := v.frame.Stack; op == classfile.PutField && v.infersTypes && len(stack) > 0 &&
		stack[len(stack)-1] == uninitializedThis && v.declaresField(ref) {
		stack[len(stack)-1] = Type(v.This)
	}
	if op == classfile.PutStatic || op == classfile.PutField {
		v.popValue(field.Result)
	}
	if op == classfile.GetField || op == classfile.PutField {
		receiver := v.frame.Pop()
		if receiver == uninitializedThis && op == classfile.PutField && v.declaresField(ref) {
			receiver = Type(v.This)
		}
		v.checkReceiver(ref, receiver)
	}
	v.consumer.AddMemberRef(ref)
	if op == classfile.GetStatic || op == classfile.GetField {
		v.pushValue(field.Result)
	}
}

// declaresField reports whether ref names a field that the current class itself declares.
func (v *Verifier) declaresField(ref *MemberRef) bool {
	_, name, descriptor := v.pool.ReadMemberRefNames(ref.Index)
	v.ConsumeSteps(len(v.file.Fields))
	return ref.Owner == Type(v.This) && slices.ContainsFunc(v.file.Fields, func(field classfile.Member) bool {
		return v.pool.ReadUTF8(field.Name) == name && v.pool.ReadUTF8(field.Descriptor) == descriptor
	})
}

func (v *Verifier) invokeMethod(op classfile.Op, index classfile.Index, pc int) {
	tag := v.pool.GetTag(index)
	if !op.Accepts(tag) || tag == classfile.TagInterfaceMethod && op != classfile.InvokeInterface && v.release < 8 {
		v.failOperandTag(index)
		return
	}
	ref, method := v.ReadMemberRef(op, index)
	if ref.IsConstructor && op != classfile.InvokeSpecial {
		v.failCode("the method is an initializer, expected invokespecial")
		return
	}
	if op == classfile.InvokeInterface {
		count, padding := int(v.code.Bytes[pc+3]), v.code.Bytes[pc+4]
		if expected := len(method.Parameters) + 1; count != expected || padding != 0 {
			v.failCode("the last operands are %d and %d, expected %d and 0", count, padding, expected)
		}
	}
	v.popArguments(method)
	switch {
	case op == classfile.InvokeStatic:
	case ref.IsConstructor:
		v.initializeObject(ref, pc)
	case op == classfile.InvokeSpecial:
		v.checkSuperCall(ref)
	default:
		v.checkReceiver(ref, v.frame.Pop())
	}
	v.consumer.AddMemberRef(ref)
	v.pushResult(method)
}

// checkSuperCall checks an invokespecial instruction that calls no constructor.
func (v *Verifier) checkSuperCall(ref *MemberRef) {
	this := Type(v.This)
	v.checkAssignable(v.frame.Pop(), this)
	v.checkAssignable(this, ref.Owner)
	if !ref.IsInterfaceMethod || ref.Owner == this || ref.Owner == Type(v.Super) {
		return
	}
	interfaces := v.file.Interfaces
	v.ConsumeSteps(interfaces.Len())
	for i := range interfaces.Len() {
		if v.ReadClassType(interfaces.GetIndex(i)) == ref.Owner {
			return
		}
	}
	v.failCode("the interface is not a direct superinterface")
}

func (v *Verifier) invokeCallSite(index classfile.Index, pc int) {
	if v.pool.GetTag(index) != classfile.TagInvokeDynamic {
		v.failOperandTag(index)
		return
	}
	_, name, descriptorIndex := v.pool.ReadDynamic(index)
	if v.code.Bytes[pc+3]|v.code.Bytes[pc+4] != 0 {
		v.failCode("the last two operands are not zero")
	} else if isInitializerName(v.pool.ReadUTF8(name)) {
		v.failCode("the call site has the name of an initializer")
	}
	v.consumer.AddCallSite(index)
	descriptor := v.ReadDescriptor(descriptorIndex)
	v.popArguments(descriptor)
	v.pushResult(descriptor)
}

// initializeObject pops the receiver of a constructor call, and gives each of its aliases its class type.
func (v *Verifier) initializeObject(constructor *MemberRef, pc int) {
	receiver, class := v.frame.Pop(), constructor.Owner
	switch {
	case receiver == uninitializedThis:
		if class != Type(v.This) && class != Type(v.Super) {
			v.failTypes("the constructor belongs to neither the class nor its direct superclass")
		}
		class = Type(v.This)
	case !receiver.isUninitialized():
		v.failOperand(receiver, "an uninitialized object")
		return
	case v.getCreatedType(int(receiver&operandMask)) != class:
		v.failTypes("the constructor does not belong to the class of the new instruction")
	case class != Type(v.This):
		constructor.Receiver = class.GetClass()
	}
	v.replaceType(receiver, class)
	if v.isCovered && v.localsChanged { // the constructor may throw after it has initialized the object
		v.checkHandlers(pc)
	}
	if receiver == uninitializedThis {
		v.isThisUninitialized = false
	}
}

// getCreatedType returns the class of the new instruction at pc, or top if there is none.
func (v *Verifier) getCreatedType(pc int) Type {
	if pc >= len(v.code.Bytes) {
		return top
	}
	in := v.code.DecodeInstruction(pc)
	if index := classfile.Index(in.Operand); in.Op == classfile.New && v.pool.GetTag(index) == classfile.TagClass {
		return v.ReadClassType(index)
	}
	return top
}

func (v *Verifier) replaceType(old, replacement Type) {
	v.ConsumeSteps(len(v.frame.Stack) + len(v.frame.Locals))
	for i, t := range v.frame.Locals {
		if t == old {
			v.storeLocal(i, replacement)
		}
	}
	for i, t := range v.frame.Stack {
		if t == old {
			v.frame.Stack[i] = replacement
		}
	}
}

// checkReceiver requires that receiver is assignable to the owner of ref, and sets ref.Receiver, on which access to
// a protected member depends (JVMS 4.10.1.8).
func (v *Verifier) checkReceiver(ref *MemberRef, receiver Type) {
	v.checkAssignable(receiver, ref.Owner)
	if receiver < arrayDimension && receiver != Type(v.This) && v.hasValidTypes() {
		ref.Receiver = ClassID(receiver)
	}
}

func (v *Verifier) popArguments(method *Descriptor) {
	v.checkUsedDescriptor(method)
	for _, parameter := range slices.Backward(method.Parameters) {
		v.checkAssignable(v.frame.Pop(), parameter)
	}
}

func (v *Verifier) pushResult(method *Descriptor) {
	if method.Result != top {
		v.pushValue(method.Result)
	}
}
