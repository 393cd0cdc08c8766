package predicate

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
)

// value is a type-checked expression. It has emit or, if it is boolean, jump.
type value struct {
	typ  string
	emit func(*Generator)
	jump func(g *Generator, jumpValue bool, to *edit.Label)
	// constant is the value of an int literal, which ?: may narrow.
	constant *int32
	isThis   bool
}

func (v value) emitPush(g *Generator) {
	if v.emit != nil {
		v.emit(g)
		return
	}
	newConditional(v, newIntValue(1, "Z"), newIntValue(0, "Z")).emit(g)
}

func (v value) emitJumpIf(g *Generator, jumpValue bool, to *edit.Label) {
	if v.jump != nil {
		v.jump(g, jumpValue, to)
		return
	}
	v.emit(g)
	g.EmitJump(negateUnless(jumpValue, classfile.IfNe), to)
}

// negateUnless relies on conditional branch opcodes being adjacent to their negations.
func negateUnless(jumpValue bool, op classfile.Op) classfile.Op {
	if jumpValue {
		return op
	}
	return classfile.IfEq + ((op - classfile.IfEq) ^ 1)
}

// convertTo converts v by boxing, unboxing, widening or narrowing.
func (v value) convertTo(t string) value {
	if v.typ == t {
		return v
	}
	return value{typ: t, emit: func(g *Generator) {
		v.emitPush(g)
		g.emitConversion(v.typ, t)
	}}
}

func newIntValue(n int, t string) value {
	return value{typ: t, emit: func(g *Generator) { g.EmitInt(n) }}
}

// checker type-checks one expression, and records its free variables in Predicate.
type checker struct {
	*Scope
	*Predicate
	bindings []*binding
	// rangeTexts has the source text of the collections of the enclosing quantifiers.
	rangeTexts string
	// outer is the enclosing checker of an old(...).
	outer *checker
}

func (c *checker) checkExpression(n *node) value {
	v := c.checkUncaptured(n)
	if v.typ == "V" {
		failf("%s has type void", n.text)
	}
	if v.isThis || !slices.Contains([]nodeKind{nameNode, fieldNode, callNode, indexNode}, n.kind) {
		return v
	}
	source := c.rangeTexts
	return value{typ: v.typ, emit: func(g *Generator) {
		v.emitPush(g)
		g.emitCapture(n.text, source, v.typ)
	}}
}

func (c *checker) checkUncaptured(n *node) value {
	switch n.kind {
	case nameNode:
		return c.checkName(n)
	case fieldNode:
		return c.checkFieldAccess(n)
	case callNode:
		return c.checkCall(n)
	case indexNode:
		return c.checkArrayAccess(n)
	case unaryNode:
		return c.checkUnary(n)
	case binaryNode:
		return c.checkBinary(n)
	case conditionalNode:
		return c.checkConditional(n)
	case castNode:
		return c.checkCast(n)
	case instanceOfNode:
		return c.checkInstanceOf(n)
	case quantifierNode:
		return c.checkQuantifier(n)
	default:
		return newLiteral(n.literal)
	}
}

func newLiteral(literal any) value {
	t := classfile.StringType
	switch x := literal.(type) {
	case nil:
		return value{typ: nullType, emit: func(g *Generator) { g.EmitZero(classfile.ObjectType) }}
	case bool:
		return newIntValue(slices.Index([]bool{false, true}, x), "Z")
	case uint16:
		return newIntValue(int(x), "C")
	case int32:
		v := newIntValue(int(x), "I")
		v.constant = &x
		return v
	case int64:
		t = "J"
	case float32:
		t = "F"
	case float64:
		t = "D"
	}
	return value{typ: t, emit: func(g *Generator) { g.EmitConstant(literal, t) }}
}

// checkOperand checks an expression whose unboxed type must satisfy test.
func (c *checker) checkOperand(n *node, expected string, test func(string) bool) value {
	return requireType(n, c.checkExpression(n), expected, test)
}

func requireType(n *node, v value, expected string, test func(string) bool) value {
	if !test(unboxType(v.typ)) {
		failf("%s has type %s, expected %s%s", n.text, classfile.FormatType(v.typ), expected, getCastHint(v.typ))
	}
	return v.convertTo(unboxType(v.typ))
}

func getCastHint(types ...string) string {
	if slices.Contains(types, classfile.ObjectType) {
		return "; type arguments are erased, so cast it, as in (int) list.get(0)"
	}
	return ""
}

func (c *checker) checkBoolean(n *node) value {
	return c.checkOperand(n, "boolean", func(t string) bool { return t == "Z" })
}

func (c *checker) useVariable(v Variable, t string) value {
	if !slices.Contains(c.Variables, v) {
		c.Variables = append(c.Variables, v)
	}
	return value{typ: t, isThis: v == Self, emit: func(g *Generator) { g.EmitLoad(g.Variables[v]) }}
}

func (c *checker) checkArrayAccess(n *node) value {
	array := c.checkExpression(n.operands[0])
	if array.typ[0] != '[' {
		failf("%s has type %s, expected an array; a list has get(i)", n.operands[0].text,
			classfile.FormatType(array.typ))
	}
	i := c.checkOperand(n.operands[1], "int", func(t string) bool { return promoteTypes(t, "I") == "I" })
	return newArrayLoad(array, i)
}

// emitArray pushes an array, cast to the type that the array instructions require.
func emitArray(g *Generator, array value) {
	array.emitPush(g)
	if g.GetTopType()[0] != '[' {
		g.emitCast("[" + abi.EraseType(array.typ[1:]))
	}
}

func newArrayLoad(array, i value) value {
	return value{typ: array.typ[1:], emit: func(g *Generator) {
		emitArray(g, array)
		elementType := g.GetTopType()[1:]
		i.emitPush(g)
		g.Emit(classfile.IALoad.SelectForType(elementType), 2, elementType)
	}}
}

func newArrayLength(array value) value {
	return value{typ: "I", emit: func(g *Generator) {
		emitArray(g, array)
		g.Emit(classfile.ArrayLength, 1, "I")
	}}
}

func (c *checker) checkCast(n *node) value {
	return c.castValue(c.resolveType(n.typ), c.checkExpression(n.operands[0]), n.operands[0].text)
}

func (c *checker) castValue(t string, v value, text string) value {
	fromReference := classfile.IsReference(v.typ)
	toReference := classfile.IsReference(t)
	switch {
	case c.isAssignable(v.typ, t), isNumeric(v.typ) && isNumeric(t),
		fromReference && !toReference && c.isSubtype(boxType(t), v.typ):
		converted := v.convertTo(t)
		converted.constant = nil
		converted.isThis = false
		return converted
	case !fromReference || !toReference || !c.isCastable(v.typ, t):
		failf("%s has type %s, which cannot be cast to %s", text, classfile.FormatType(v.typ), classfile.FormatType(t))
	}
	return value{typ: t, emit: func(g *Generator) { g.emitTypeCheck(classfile.CheckCast, t, v) }}
}

func (c *checker) checkInstanceOf(n *node) value {
	v, t := c.checkExpression(n.operands[0]), c.resolveType(n.typ)
	if !classfile.IsReference(v.typ) || !classfile.IsReference(t) || !c.isCastable(v.typ, t) {
		failf("%s has type %s, so it is never an instance of %s", n.operands[0].text, classfile.FormatType(v.typ),
			classfile.FormatType(t))
	}
	return value{typ: "Z", emit: func(g *Generator) { g.emitTypeCheck(classfile.InstanceOf, t, v) }}
}
