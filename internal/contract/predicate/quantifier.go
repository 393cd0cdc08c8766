package predicate

import (
	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
)

// binding is a quantifier's bound variable, or a temporary of its loop.
type binding struct{ name, typ string }

func (b *binding) loadValue() value {
	return value{typ: b.typ, emit: func(g *Generator) { g.EmitLoad(g.bound[b]) }}
}

func (b *binding) emitStore(g *Generator, v value) {
	if g.bound == nil {
		g.bound = map[*binding]classfile.Local{}
	}
	if _, exists := g.bound[b]; !exists {
		g.bound[b] = g.NewLocal(abi.EraseType(b.typ))
	}
	v.emitPush(g)
	g.EmitStore(g.bound[b])
}

// loop is the range of a quantifier. next is evaluated once per iteration.
type loop struct {
	start         func(*Generator)
	hasNext, next value
}

func (c *checker) checkQuantifier(n *node) value {
	c.HasLoops = true
	l := c.checkRange(n)
	if n.typ.name != "" {
		l.next = c.castValue(c.resolveType(n.typ), l.next, n.boundVariable)
	}
	variable := &binding{n.boundVariable, l.next.typ}
	c.bindings = append(c.bindings, variable)
	outerRangeTexts := c.rangeTexts
	if n.rangeOperator == "" {
		c.rangeTexts += " " + n.operands[1].text
	}
	body := c.checkBoolean(n.operands[0])
	c.rangeTexts = outerRangeTexts
	c.bindings = c.bindings[:len(c.bindings)-1]
	if n.token == "all" {
		return newNegation(l.newExistential(variable, newNegation(body)))
	}
	return l.newExistential(variable, body)
}

func (l loop) newExistential(variable *binding, body value) value {
	return value{typ: "Z", jump: func(g *Generator, jumpValue bool, to *edit.Label) {
		var loopHead, end edit.Label
		found, exhausted := to, &end
		if !jumpValue {
			found, exhausted = exhausted, found
		}
		l.start(g)
		// A violation shows only the values of the last iteration.
		resetMask := func() {}
		if g.EvaluatedMask != nil {
			g.EmitLoad(*g.EvaluatedMask)
			before := g.StoreNewLocal()
			resetMask = func() {
				g.EmitLoad(before)
				g.EmitStore(*g.EvaluatedMask)
			}
		}
		g.BindLabel(&loopHead)
		resetMask()
		l.hasNext.emitJumpIf(g, false, exhausted)
		variable.emitStore(g, l.next)
		body.emitJumpIf(g, true, found)
		g.EmitJump(classfile.Goto, &loopHead)
		g.BindLabel(&end)
	}}
}

func (c *checker) checkRange(n *node) loop {
	if n.rangeOperator != "" {
		from := c.checkOperand(n.operands[1], "an integral type", isIntegral)
		to := c.checkOperand(n.operands[2], "an integral type", isIntegral)
		return newRangeLoop(from, to, map[string]string{"..": "<=", "..<": "<"}[n.rangeOperator])
	}
	collection := c.checkExpression(n.operands[1])
	if collection.typ[0] == '[' {
		array := &binding{typ: collection.typ}
		l := newRangeLoop(newIntValue(0, "I"), newArrayLength(array.loadValue()), "<")
		start := func(g *Generator) {
			array.emitStore(g, collection)
			l.start(g)
		}
		return loop{start, l.hasNext, newArrayLoad(array.loadValue(), l.next)}
	}
	const iterable, iteratorType = "Ljava/lang/Iterable;", "Ljava/util/Iterator;"
	if collection.typ == nullType || !c.isSubtype(collection.typ, iterable) {
		failf("%s has type %s, expected an array, an Iterable or a range such as 0 ..< n", n.operands[1].text,
			classfile.FormatType(collection.typ))
	}
	iterator := &binding{typ: iteratorType}
	first := c.invokeMethod(collection.convertTo(iterable), "iterator")
	start := func(g *Generator) { iterator.emitStore(g, first) }
	return loop{start, c.invokeMethod(iterator.loadValue(), "hasNext"), c.invokeMethod(iterator.loadValue(), "next")}
}

// newRangeLoop uses a long counter, so that a range can end at Integer.MAX_VALUE.
func newRangeLoop(from, to value, relation string) loop {
	counter, limit := &binding{typ: "J"}, &binding{typ: "J"}
	next := value{typ: "J", emit: func(g *Generator) {
		counter.loadValue().emitPush(g)
		counter.emitStore(g, newArithmetic(classfile.IAdd, counter.loadValue(), newIntValue(1, "I")))
	}}
	return loop{
		start: func(g *Generator) {
			counter.emitStore(g, from.convertTo("J"))
			limit.emitStore(g, to.convertTo("J"))
		},
		hasNext: newComparison(relation, counter.loadValue(), limit.loadValue()),
		next:    next.convertTo(promoteTypes(from.typ, to.typ)),
	}
}
