package predicate

import (
	"math"
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
)

// applyOpcode applies op to operands.
func applyOpcode(op classfile.Op, result string, operands ...value) value {
	return value{typ: result, emit: func(g *Generator) {
		for _, operand := range operands {
			operand.emitPush(g)
		}
		g.Emit(op, len(operands), result)
	}}
}

func newNegation(v value) value {
	return value{typ: "Z", jump: func(g *Generator, jumpValue bool, to *edit.Label) { v.emitJumpIf(g, !jumpValue, to) }}
}

func newDisjunction(left, right value) value {
	return value{typ: "Z", jump: func(g *Generator, jumpValue bool, to *edit.Label) {
		if jumpValue {
			left.emitJumpIf(g, true, to)
			right.emitJumpIf(g, true, to)
			return
		}
		var holds edit.Label
		left.emitJumpIf(g, true, &holds)
		right.emitJumpIf(g, false, to)
		g.BindLabel(&holds)
	}}
}

// newConditional is the operator ?: for two results of the same type.
func newConditional(condition, thenValue, elseValue value) value {
	return value{typ: thenValue.typ, emit: func(g *Generator) {
		var elseLabel, end edit.Label
		condition.emitJumpIf(g, false, &elseLabel)
		thenValue.emitPush(g)
		g.SetTopType(abi.EraseType(thenValue.typ))
		g.EmitJump(classfile.Goto, &end)
		g.BindLabel(&elseLabel)
		elseValue.emitPush(g)
		g.BindLabel(&end)
	}}
}

func (c *checker) checkUnary(n *node) value {
	switch n.token {
	case "!":
		return newNegation(c.checkBoolean(n.operands[0]))
	case "~":
		v := c.checkOperand(n.operands[0], "an integral type", isIntegral)
		return newArithmetic(classfile.IXor, v, newIntValue(-1, "I"))
	}
	v := c.checkOperand(n.operands[0], "a numeric type", isNumeric)
	v = v.convertTo(promoteTypes(v.typ, "I"))
	if n.token == "+" {
		return v
	}
	return applyOpcode(classfile.INeg.SelectForType(v.typ), v.typ, v)
}

func newArithmetic(op classfile.Op, left, right value) value {
	t := promoteTypes(left.typ, right.typ)
	return applyOpcode(op.SelectForType(t), t, left.convertTo(t), right.convertTo(t))
}

func (c *checker) checkBinary(n *node) value {
	a, b := n.operands[0], n.operands[1]
	switch n.token {
	case "||":
		return newDisjunction(c.checkBoolean(a), c.checkBoolean(b))
	case "&&":
		return newNegation(newDisjunction(newNegation(c.checkBoolean(a)), newNegation(c.checkBoolean(b))))
	case "==>":
		return newDisjunction(newNegation(c.checkBoolean(a)), c.checkBoolean(b))
	}
	left, right := c.checkExpression(a), c.checkExpression(b)
	require := func(expected string, test func(string) bool) {
		left = requireType(a, left, expected, test)
		right = requireType(b, right, expected, test)
	}
	op := map[string]classfile.Op{
		"+": classfile.IAdd, "-": classfile.ISub, "*": classfile.IMul, "/": classfile.IDiv, "%": classfile.IRem,
		"&": classfile.IAnd, "|": classfile.IOr, "^": classfile.IXor, "<<": classfile.IShl, ">>": classfile.IShr,
		">>>": classfile.IUShr,
	}[n.token]
	switch n.token {
	case "==", "!=":
		return c.checkEquality(n, left, right)
	case "<", "<=", ">", ">=":
		require("a numeric type", isNumeric)
		return newComparison(n.token, left, right)
	case "<<", ">>", ">>>":
		require("an integral type", isIntegral)
		t := promoteTypes(left.typ, "I")
		return applyOpcode(op.SelectForType(t), t, left.convertTo(t), right.convertTo("I"))
	case "&", "|", "^":
		if unboxType(left.typ) == "Z" {
			require("boolean", func(t string) bool { return t == "Z" })
			return applyOpcode(op, "Z", left, right)
		}
		require("an integral type", isIntegral)
	default:
		if n.token == "+" && (left.typ == classfile.StringType || right.typ == classfile.StringType) {
			c.HasCalls = true // concatenation calls toString
			return newConcatenation(left, right)
		}
		require("a numeric type", isNumeric)
	}
	return newArithmetic(op, left, right)
}

func newConcatenation(left, right value) value {
	const class = "java/lang/String"
	return value{typ: classfile.StringType, emit: func(g *Generator) {
		for _, v := range []value{left, right} {
			v.convertTo(classfile.ObjectType).emitPush(g)
			g.EmitInvokeStatic(class, "valueOf", "("+classfile.ObjectType+")"+classfile.StringType)
		}
		g.EmitInvokeVirtual(class, "concat", "("+classfile.StringType+")"+classfile.StringType)
	}}
}

func (c *checker) checkEquality(n *node, left, right value) value {
	a, b := unboxType(left.typ), unboxType(right.typ)
	if classfile.IsReference(left.typ) && classfile.IsReference(right.typ) {
		if c.isCastable(left.typ, right.typ) {
			return newComparison(n.token, left, right)
		}
	} else if a == "Z" && b == "Z" || promoteTypes(a, b) != "" {
		return newComparison(n.token, left.convertTo(a), right.convertTo(b))
	}
	failf("%s compares %s with %s%s", n.text, classfile.FormatType(left.typ), classfile.FormatType(right.typ),
		getCastHint(a, b))
	return value{}
}

// newComparison compares two references, two booleans or two numbers.
func newComparison(operator string, left, right value) value {
	// Each family of branch opcodes has this order.
	relation := classfile.Op(slices.Index([]string{"==", "!=", "<", ">=", ">", "<="}, operator))
	op, operands := classfile.IfICmpEq+relation, []value{left, right}
	switch t := promoteTypes(left.typ, right.typ); {
	case classfile.IsReference(left.typ):
		op = classfile.IfACmpEq + relation
	case t != "" && t != "I":
		comparison := map[string]classfile.Op{"J": classfile.LCmp, "F": classfile.FCmpL, "D": classfile.FCmpL + 2}[t]
		if t != "J" && operator[0] == '<' {
			comparison++ // fcmpg or dcmpg, so that a comparison with NaN is false
		}
		op = classfile.IfEq + relation
		operands = []value{applyOpcode(comparison, "I", left.convertTo(t), right.convertTo(t))}
	}
	return value{typ: "Z", jump: func(g *Generator, jumpValue bool, to *edit.Label) {
		for _, operand := range operands {
			operand.emitPush(g)
		}
		g.EmitJump(negateUnless(jumpValue, op), to)
	}}
}

func (c *checker) checkConditional(n *node) value {
	condition := c.checkBoolean(n.operands[0])
	thenValue := c.checkExpression(n.operands[1])
	elseValue := c.checkExpression(n.operands[2])
	t := c.findConditionalType(thenValue, elseValue)
	return newConditional(condition, thenValue.convertTo(t), elseValue.convertTo(t))
}

// findConditionalType follows JLS 15.25.
func (c *checker) findConditionalType(thenValue, elseValue value) string {
	switch a, b := unboxType(thenValue.typ), unboxType(elseValue.typ); {
	case thenValue.typ == elseValue.typ:
		return thenValue.typ
	case a == b, elseValue.isRepresentableAs(a), a == "S" && b == "B":
		return a
	case thenValue.isRepresentableAs(b), a == "B" && b == "S":
		return b
	case promoteTypes(a, b) != "":
		return promoteTypes(a, b)
	}
	return c.findCommonSupertype(boxType(thenValue.typ), boxType(elseValue.typ))
}

// isRepresentableAs reports whether v is an int literal in the range of the narrower type t.
func (v value) isRepresentableAs(t string) bool {
	limits, narrow := map[string][2]int32{
		"B": {math.MinInt8, math.MaxInt8}, "S": {math.MinInt16, math.MaxInt16}, "C": {0, math.MaxUint16},
	}[t]
	return narrow && v.constant != nil && limits[0] <= *v.constant && *v.constant <= limits[1]
}
