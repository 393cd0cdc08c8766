package predicate

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/internal/contract/abi"
)

func (c *checker) checkThis(text string) value {
	if c.NoThisReason != "" {
		failf("%s needs an object, but %w %s", text, ErrNoThis, c.NoThisReason)
	}
	return c.useVariable(Self, classfile.ToDescriptor(c.Class.Name))
}

// findLocal looks up a quantifier variable, a parameter, this, result or thrown.
func (c *checker) findLocal(word string) (v value, found bool) {
	for _, b := range slices.Backward(c.bindings) {
		if b.name == word {
			return b.loadValue(), true
		}
	}
	if c.outer != nil && slices.ContainsFunc(c.outer.bindings, func(b *binding) bool { return b.name == word }) {
		failf("old(...) is evaluated once, on entry, so it cannot use %s; "+
			"keep a copy instead, as in old(items.clone())[%[1]s]", word)
	}
	switch i := slices.IndexFunc(c.Parameters, func(p Parameter) bool { return p.Name == word }); {
	case i >= 0:
		t := c.Parameters[i].Type
		return c.useVariable(Variable{Kind: Argument, Index: i, Type: abi.EraseType(t)}, t), true
	case word == "this":
		return c.checkThis(word), true
	case word == "result" && c.Result != "":
		return c.useVariable(Variable{Kind: Result, Type: abi.EraseType(c.Result)}, c.Result), true
	case word == "thrown" && c.Thrown:
		return c.useVariable(Exception, classfile.ThrowableType), true
	}
	return c.findTraceVariable(word)
}

// findTraceVariable looks up a parameter or a monitor variable of the contract.
func (c *checker) findTraceVariable(word string) (v value, found bool) {
	hasName := func(p Parameter) bool { return p.Name == word }
	if i := slices.IndexFunc(c.TraceParameters, hasName); i >= 0 {
		parameter := Variable{Kind: TraceParameter, Index: i, Type: classfile.ObjectType}
		return c.useVariable(parameter, c.TraceParameters[i].Type), true
	}
	i := slices.IndexFunc(c.MonitorVariables, hasName)
	if i < 0 {
		return value{}, false
	}
	t := c.MonitorVariables[i].Type
	boxed := c.useVariable(Variable{Kind: MonitorVariable, Index: i, Type: classfile.ObjectType}, t)
	if classfile.IsReference(t) {
		return boxed, true
	}
	return value{typ: t, emit: func(g *Generator) {
		boxed.emitPush(g)
		g.EmitZero(t)
		g.EmitBox(t)
		g.EmitInvokeStatic(abi.ProtocolMonitor, "getOrZero",
			"("+classfile.ObjectType+classfile.ObjectType+")"+classfile.ObjectType)
		g.emitUnbox(t)
	}}, true
}

// findDeclaringClass resolves a simple field or method name to the contract's class or an enclosing class. It
// also returns a function that yields the instance of that class.
func (c *checker) findDeclaringClass(n *node, methods bool) (*graph.Class, func() value) {
	self := func() value { return c.checkThis(n.text) }
	class, object := c.Class, self
	for len(filterByName(c.listMembers(class, methods), n.token)) == 0 {
		dollar := strings.LastIndexByte(class.Name, '$')
		if dollar < 0 || !c.Graph.LoadClass(class.Name[:dollar]).Exists() {
			return c.Class, self
		}
		outer := c.Graph.LoadClass(class.Name[:dollar])
		class, object = outer, c.findEnclosingInstance(n, class, outer, object)
	}
	return class, object
}

func (c *checker) findEnclosingInstance(n *node, inner, outer *graph.Class, object func() value) func() value {
	return func() value {
		for _, m := range c.listMembers(inner, false) {
			if strings.HasPrefix(m.name, "this$") && m.descriptor == classfile.ToDescriptor(outer.Name) {
				return c.accessMember(m, inner, object, nil)
			}
		}
		failf("%s needs an enclosing instance of %s, but %s has no field for it", n.text, outer, inner)
		return value{}
	}
}

func (c *checker) checkName(n *node) value {
	if v, found := c.findLocal(n.token); found {
		return v
	}
	class, object := c.findDeclaringClass(n, false)
	fields := c.listMembers(class, false)
	if found := filterByName(fields, n.token); len(found) > 0 {
		return c.accessMember(found[0], class, object, nil)
	}
	var names []string
	for _, b := range c.bindings {
		names = append(names, b.name)
	}
	for _, p := range slices.Concat(c.Parameters, c.TraceParameters, c.MonitorVariables) {
		names = append(names, p.Name)
	}
	switch {
	case n.token == "result":
		failf("result is not in scope; it exists after a method has returned a value")
	case n.token == "thrown":
		failf("thrown is not in scope; it exists in ensures, and in the condition of a throw event")
	case len(filterByName(c.listMembers(c.Class, true), n.token)) > 0:
		failf("%s is a method; did you mean %[1]s()?", n.token)
	case slices.Contains(names, ""):
		failf("%w (a parameter gets its name in the method's pattern, as in \"push(int x)\")",
			NewUnknownNameError("name", n.token,
				slices.DeleteFunc(append(names, listMemberNames(fields)...), func(s string) bool { return s == "" })))
	}
	failUnknown("name", n.token, c.Class, fields, names...)
	return value{}
}

// isVariable reports whether the simple name n denotes a local variable or a field.
func (c *checker) isVariable(n *node) bool {
	class, _ := c.findDeclaringClass(n, false)
	_, isLocal := c.findLocal(n.token)
	return isLocal || len(filterByName(c.listMembers(class, false), n.token)) > 0
}

// resolveQualifier returns the class that n names, or nil if n is a value.
func (c *checker) resolveQualifier(n *node) *graph.Class {
	root := n
	for root.kind == fieldNode {
		root = root.operands[0]
	}
	if root.kind != nameNode {
		return nil
	}
	if c.isVariable(root) {
		return nil
	}
	return c.findClass(strings.ReplaceAll(n.text, " ", ""))
}

// checkReceiver checks the expression before a dot: a class name, or a value and its class.
func (c *checker) checkReceiver(n *node) (class *graph.Class, v value) {
	class = c.resolveQualifier(n)
	if class != nil {
		return class, value{}
	}
	if n.kind == nameNode {
		c.rejectUnimportedClass(n)
	}
	v = c.checkExpression(n)
	if !classfile.IsReference(v.typ) || v.typ == nullType {
		failf("%s has type %s, which has no members", n.text, classfile.FormatType(v.typ))
	}
	return c.loadTypeClass(v.typ), v
}
