package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

func (it *interpreter) accessField(pc int, in classfile.Instruction, state *frame) {
	owner, name, descriptor := it.pool.ReadMemberRefNames(classfile.Index(in.Operand))
	kind, size := summary.GetRefKind(in.Op), classfile.CountSlots(descriptor)
	if kind.IsWrite() {
		written := state.PopSlots(size)[0]
		if owner == it.body.Class.Name {
			it.recordFieldWrite(summary.SigOf(name, descriptor), written)
		}
	}
	var receiver value
	if !kind.IsStatic() {
		receiver = state.Pop()
	}
	if kind.IsWrite() {
		return
	}
	v, known := it.modelPlatformField(owner, name)
	if !known && it.shouldEvaluate(descriptor, in.Next) {
		field := it.resolveLinkAt(pc).Member
		if v, known = it.evaluateInstanceField(receiver, field); !known {
			v = it.evaluateField(field, name, descriptor)
		}
		v = it.applyNameHeuristics(field, name, descriptor, v, nil)
	} else if !known {
		v = value{}
	}
	state.PushSlots(size, v)
}

func (it *interpreter) recordFieldWrite(field summary.MemberKey, v value) {
	if earlier, ok := it.writes[field]; ok {
		v = it.joinPaths(earlier, v)
	} else if it.writes == nil {
		it.writes = map[summary.MemberKey]value{}
	}
	it.writes[field] = v
}

// resolveLinkAt returns the link of a field or invoke instruction.
func (it *interpreter) resolveLinkAt(pc int) graph.Link {
	if sites := it.listSitesAt(pc); len(sites) > 0 {
		return it.batch.ResolveLink(sites[len(sites)-1].Ref)
	}
	return graph.Link{Owner: it.body.Class} // only after a jump into an instruction
}

// shouldEvaluate reports whether a value of the type descriptor justifies reading another class: the type suits a
// flag, a version or a name, or the instruction at pc next tests the value for null, returns it or reads a flag of it.
func (it *interpreter) shouldEvaluate(descriptor string, next int) bool {
	switch {
	case descriptor == "Ljava/lang/String;", descriptor == "Ljava/lang/Class;":
		return true
	case it.mode == modeReflection || !bytecode.ContainsPC(&it.code, next):
		return false
	case descriptor == "I", isFlagType(descriptor), descriptor == "Ljava/util/function/BooleanSupplier;":
		return true
	}
	in := it.code.DecodeInstruction(next)
	op := in.Op
	if op == classfile.CheckCast {
		return it.pool.ReadClassName(classfile.Index(in.Operand)) == kotlinSupplier // it may initialize a Lazy
	}
	if op == classfile.InstanceOf {
		return descriptor == classfile.ObjectType // a probe may return its result or its exception
	}
	if op.IsFieldAccess() || op == classfile.InvokeVirtual {
		owner, name, memberDescriptor := it.pool.ReadMemberRefNames(classfile.Index(in.Operand))
		if op == classfile.GetStatic && memberDescriptor == descriptor || name == "ordinal" {
			return it.isEnum(descriptor) // a comparison or a switch
		}
		return (op == classfile.GetField && memberDescriptor == "Z" || memberDescriptor == "()Z") &&
			!strings.HasPrefix(owner, "java/")
	}
	return op == classfile.IfNull || op == classfile.IfNonNull || op == classfile.AReturn && it.mode != modeReachability
}

// isFlagType reports whether descriptor is a type in which code keeps the result of a probe.
func isFlagType(descriptor string) bool {
	switch descriptor {
	case "Z", "Ljava/lang/Boolean;", "Ljava/util/Optional;", "Lkotlin/Lazy;", "Ljava/lang/invoke/MethodHandle;",
		"Ljava/lang/reflect/Method;", "Ljava/lang/reflect/Field;", "Ljava/lang/reflect/Constructor;":
		return true
	}
	return false
}

// evaluateField returns the join of the values of field f, if only its own class writes it.
func (it *interpreter) evaluateField(f graph.Member, name, descriptor string) value {
	isOwnFlag := descriptor == "Z" && f.HasAnyKnownFlag(classfile.Private) && f.Class == it.body.Class
	if !f.Exists() || !f.Class.HasClassFile() || it.depth >= maxDepth ||
		!f.HasAnyKnownFlag(classfile.Final) && !isOwnFlag && (!f.HasAnyKnownFlag(classfile.Static) ||
			f.HasAnyKnownFlag(classfile.Public|classfile.Protected)) {
		return value{}
	}
	if !f.HasAnyKnownFlag(classfile.Static) && !isFlagType(descriptor) && !isVersionName(name) {
		return value{} // other instance fields are rarely flags, and evaluating all constructors is expensive
	}
	body := f.Class.ReadBody()
	constant := f.Index.GetDeclaration(body.File).Attributes.ReadConstantIndex(&body.File.Pool, "ConstantValue")
	if constant != 0 && f.HasAnyKnownFlag(classfile.Static) {
		return readConstant(&body.File.Pool, constant)
	}
	writers := listInitializers(f)
	isMutable := !f.HasAnyKnownFlag(classfile.Final) && isWrittenAfterInitialization(body, f)
	if isMutable {
		writers = it.listFlagWriters(f, descriptor)
	}
	var values []value
	dependency := independent
	for _, writer := range writers {
		writes := it.writes // within the initializer, use its writes so far
		if isMutable || writer.Class != it.body.Class || writer.Index != it.member {
			callee := it.summarizeCallee(writer, nil, modeReturnValue)
			if callee.isIncomplete {
				return value{}
			}
			writes = callee.writes
			dependency = max(dependency, callee.dependency)
		}
		if v, ok := writes[f.Key]; ok {
			if v.kind == unknown && descriptor == "Z" && writer.IsConstructor() {
				v = it.evaluateFlagArgument(writer, f)
			}
			dependency = max(dependency, v.dependency)
			values = append(values, v)
		}
	}
	if !f.HasAnyKnownFlag(classfile.Final) {
		if dependency == independent {
			return deriveUnknown(values...)
		}
		values = append(values, getDefaultValue(descriptor))
	}
	if len(values) == 0 {
		return value{}
	}
	v := values[0]
	for _, other := range values[1:] {
		v = joinValues(v, other)
	}
	return exportValue(v, dependency)
}

func getDefaultValue(descriptor string) value {
	if classfile.IsReference(descriptor) {
		return value{kind: null}
	}
	return newInteger(0, independent)
}

// FindStaticInitializer returns a class's <clinit>, if it has one.
func FindStaticInitializer(c *graph.Class) graph.Member {
	return c.FindDeclared(summary.SigOf(classfile.ClassInitializer, "()V"))
}

// ListConstructors returns a class's constructors.
func ListConstructors(c *graph.Class) []graph.Member {
	return c.FindMembersByName(summary.SigOf(classfile.Constructor, "()V"))
}

func listInitializers(f graph.Member) []graph.Member {
	if !f.HasAnyKnownFlag(classfile.Static) {
		return ListConstructors(f.Class)
	}
	if m := FindStaticInitializer(f.Class); m.Exists() {
		return []graph.Member{m}
	}
	return nil
}

func isWrittenAfterInitialization(body *graph.Body, f graph.Member) bool {
	for _, ref := range body.GetBatch().ListRefs() {
		if ref.Key == f.Key && ref.Kind.IsWrite() && !ref.Flags.HasAny(summary.InInitializer) {
			return true
		}
	}
	return false
}

// initializeClass evaluates the static initializer of c within a probe, and reports whether execution continues.
func (it *interpreter) initializeClass(pc int, state *frame, c *graph.Class) bool {
	m := FindStaticInitializer(c)
	if !m.Exists() || !c.HasClassFile() || c == it.body.Class || it.depth >= maxProbeDepth {
		return true
	}
	callee := it.summarizeCallee(m, nil, modeException)
	return callee.returns || callee.dependency == independent ||
		!it.throwException(pc, state, graph.LinkageError, callee.dependency)
}
