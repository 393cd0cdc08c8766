package constprop

import (
	"iter"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// FindOrigin returns the only element of ListOrigins, or nil.
func (e *Evaluator) FindOrigin(operand Operand) *Operation {
	if origins := e.ListOrigins(operand); len(origins) == 1 {
		return origins[0]
	}
	return nil
}

// maxOriginSteps limits the operations through which one operand is followed.
const maxOriginSteps = 16

// ListOrigins returns the operations that may have produced operand, or nil if some are unknown. It follows the value
// through a field that the same method or only its own nest writes, and through the result of a static method of the
// class path, if every non-null value that is written or returned has known sources.
func (e *Evaluator) ListOrigins(operand Operand) (origins []*Operation) {
	queue := slices.Clone(operand.sources)
	for i := 0; i < len(queue); i++ { // the loop appends to queue
		var values []Operand
		if access := e.findFieldAccess(queue[i]); access != nil {
			values = e.listWrittenValues(queue[i], access)
		} else if queue[i].Op == classfile.InvokeStatic {
			values = e.listReturnedValues(queue[i])
		}
		values = slices.DeleteFunc(values, Operand.IsNull)
		hasUnknownSource := slices.ContainsFunc(values, func(v Operand) bool { return v.sources == nil })
		if len(values) == 0 || hasUnknownSource || len(queue)+len(values) > maxOriginSteps {
			origins = append(origins, queue[i])
			continue
		}
		for _, v := range values {
			queue = appendDistinct(queue, v.sources...)
		}
	}
	return origins
}

func (e *Evaluator) findMember(o *Operation) graph.Member {
	if c := e.graph.LoadClass(o.Owner); c.HasClassFile() {
		return c.FindDeclared(summary.SigOf(o.Name, o.Descriptor))
	}
	return graph.Member{}
}

// accessorPrefix starts the names of the methods through which, before Java 11, a nest uses its private members.
const accessorPrefix = "access$"

func isAccessorCall(op classfile.Op, name string) bool {
	return op == classfile.InvokeStatic && strings.HasPrefix(name, accessorPrefix)
}

// findFieldAccess returns o if it accesses a field or, if it calls a synthetic accessor, the access in that method.
func (e *Evaluator) findFieldAccess(o *Operation) *Operation {
	if isAccessorCall(o.Op, o.Name) {
		if accessor := e.findMember(o); accessor.Exists() && len(e.ListOperations(accessor.GetPosition())) > 0 {
			o = e.ListOperations(accessor.GetPosition())[0]
		}
	}
	if !o.Op.IsFieldAccess() {
		return nil
	}
	return o
}

// listWrittenValues returns the values of the field that read accesses: those that the method has written before it
// or, if there are none, those that the classes with access to the field write.
func (e *Evaluator) listWrittenValues(read, access *Operation) (values []Operand) {
	isWrite := func(op classfile.Op, owner, name string) bool {
		return (op == classfile.PutStatic || op == classfile.PutField) && name == access.Name && owner == access.Owner
	}
	addValue := func(o *Operation) {
		if write := e.findFieldAccess(o); write != nil && isWrite(write.Op, write.Owner, write.Name) {
			values = append(values, o.GetOperand(max(0, len(o.Operands)-1)))
		}
	}
	for _, o := range e.ListOperations(read.Position) {
		if o.PC < read.PC {
			addValue(o)
		}
	}
	field := e.findMember(access)
	if len(values) > 0 || !field.HasAnyKnownFlag(classfile.Private|classfile.Final) {
		return values
	}
	mayWrite := func(op classfile.Op, owner, name string) bool {
		return isWrite(op, owner, name) || isAccessorCall(op, name) && owner == access.Owner
	}
	for _, c := range listWritingClasses(field) {
		isSourceMethod := func(method summary.MemberIndex) bool {
			name, _ := c.ReadBody().GetMemberNames(method)
			return !strings.HasPrefix(name, accessorPrefix)
		}
		for o := range e.FindOperations(c, mayWrite, isSourceMethod) {
			addValue(o)
		}
	}
	return values
}

// listWritingClasses returns the class of a final or private field and, unless the field is final, the classes of
// its nest that it names, which include its nested classes.
func listWritingClasses(field graph.Member) []*graph.Class {
	writers := []*graph.Class{field.Class}
	if field.HasAnyKnownFlag(classfile.Final) {
		return writers
	}
	host, _, _ := strings.Cut(field.Class.Name, "$")
	pool := &field.Class.ReadBody().File.Pool
	for i := range classfile.Index(pool.Len()) {
		if name := pool.ReadNamedConstant(i, classfile.TagClass); name == host || strings.HasPrefix(name, host+"$") {
			if c := field.Class.Loader.FindClass(name); c != nil && c.HasClassFile() {
				writers = appendDistinct(writers, c)
			}
		}
	}
	return writers
}

func (e *Evaluator) listReturnedValues(call *Operation) (values []Operand) {
	if method := e.findMember(call); method.HasNoKnownFlags(classfile.Native) {
		for _, o := range e.ListOperationsWith(method.GetPosition(), call.Operands) {
			if o.Op == classfile.AReturn {
				values = append(values, o.GetOperand(0))
			}
		}
	}
	return values
}

// DependsOnParameter reports whether the operand is a parameter of its method, or a member that reflection finds by
// one.
func (o Operand) DependsOnParameter() bool {
	if o.Source == nil {
		return hasDefinition(o.value) && o.value.number < 0
	}
	if o.Source.Lookup != nil {
		return slices.ContainsFunc(o.Source.Operands, Operand.DependsOnParameter)
	}
	isDerived := o.Source.Op == classfile.AALoad ||
		o.Source.Owner == classClass && strings.HasPrefix(o.Source.Name, "getDeclared")
	return isDerived && o.Source.GetOperand(0).DependsOnParameter()
}

// IsConstant reports whether the operand is a constant String or Class.
func (o Operand) IsConstant() bool { return o.value.kind == text || o.value.kind == class }

// OperationFilter selects calls, field accesses, casts and type tests by the fields of Operation.
type OperationFilter func(op classfile.Op, owner, name string) bool

// FindOperations yields the operations of c that satisfy match, in the methods that satisfy matchMethod, which may be
// nil. It evaluates only the methods that have such an instruction.
func (e *Evaluator) FindOperations(
	c *graph.Class, match OperationFilter, matchMethod func(summary.MemberIndex) bool,
) iter.Seq[*Operation] {
	return func(yield func(*Operation) bool) {
		body := c.ReadBody()
		for i := range body.File.Methods {
			method := summary.MemberIndex(len(body.File.Fields) + i + 1)
			if !containsOperation(body, method, match) || matchMethod != nil && !matchMethod(method) {
				continue
			}
			for _, o := range e.ListOperations(graph.Position{Class: c, Member: method}) {
				if match(o.Op, o.Owner, o.Name) && !yield(o) {
					return
				}
			}
		}
	}
}

func containsOperation(body *graph.Body, method summary.MemberIndex, match OperationFilter) bool {
	code, pool := body.ReadCode(method), &body.File.Pool
	for _, in := range code.ListInstructions {
		var owner, name string
		switch index := classfile.Index(in.Operand); {
		case in.Op.IsInvoke() || in.Op.IsFieldAccess():
			owner, name, _ = pool.ReadMemberRefNames(index)
		case in.Op == classfile.CheckCast || in.Op == classfile.InstanceOf:
			owner = pool.ReadClassName(index)
		default:
			continue
		}
		if match(in.Op, owner, name) {
			return true
		}
	}
	return false
}
