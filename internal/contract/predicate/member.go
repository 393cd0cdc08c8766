package predicate

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/internal/contract/abi"
)

// member is a field or method with its decoded name and descriptor.
type member struct {
	graph.Member
	name, descriptor string
}

func (m member) newReference(qualifyingClass *graph.Class) classfile.Reference {
	if m.Class.Name == classfile.Object {
		qualifyingClass = m.Class
	}
	r := classfile.Reference{
		Op: classfile.InvokeVirtual, Owner: qualifyingClass.Name, Name: m.name, Descriptor: m.descriptor,
		Interface: qualifyingClass.IsInterface(),
	}
	switch isField, isStatic := !classfile.IsMethodDescriptor(m.descriptor), m.HasAnyKnownFlag(classfile.Static); {
	case isField && isStatic:
		r.Op = classfile.GetStatic
	case isField:
		r.Op = classfile.GetField
	case isStatic:
		r.Op = classfile.InvokeStatic
	case r.Interface:
		r.Op = classfile.InvokeInterface
	}
	return r
}

// listMembers returns the fields, or the methods, of class and its supertypes, most specific first. It omits
// inaccessible platform members.
func (s *Scope) listMembers(class *graph.Class, methods bool) (list []member) {
	for super := range class.ListSupertypes {
		for declared := range super.ListMembers {
			m := member{Member: declared}
			m.name, m.descriptor = m.GetNames()
			inherited := class == s.Class && class.Origin == graph.Input && m.HasAnyKnownFlag(classfile.Protected)
			switch {
			case classfile.IsMethodDescriptor(m.descriptor) != methods || m.descriptor == "" ||
				strings.HasPrefix(m.name, "<"):
			case super.Origin == graph.Platform && m.HasNoKnownFlags(classfile.Public) && !inherited:
			case methods && (m.HasAnyKnownFlag(classfile.Bridge) ||
				super != class && super.IsInterface() && m.HasAnyKnownFlag(classfile.Static)):
			default:
				list = append(list, m)
			}
		}
	}
	return list
}

func filterByName(members []member, name string) []member {
	return slices.DeleteFunc(slices.Clone(members), func(m member) bool {
		return m.name != classfile.EncodeModifiedUTF8(name)
	})
}

func listMemberNames(members []member) (names []string) {
	for _, m := range members {
		names = append(names, classfile.DecodeModifiedUTF8(m.name))
	}
	return names
}

// requireInstance returns a function that yields receiver, and fails if that is a class name.
func requireInstance(n *node, receiver value) func() value {
	return func() value {
		if receiver.typ == "" {
			failf("%s is not static", n.text)
		}
		return receiver
	}
}

func (c *checker) checkFieldAccess(n *node) value {
	class, receiver := c.checkReceiver(n.operands[0])
	fields := c.listMembers(class, false)
	switch found := filterByName(fields, n.token); {
	case n.token == "length" && strings.HasPrefix(receiver.typ, "["):
		return newArrayLength(receiver)
	case n.token == "class" && receiver.typ == "":
		return value{typ: "Ljava/lang/Class;", emit: func(g *Generator) {
			classLiteral := classfile.Reference{Owner: class.Name, Name: "class"}
			abi.EmitReflectiveAccess(g.Assembler, classLiteral, "()"+classfile.ObjectType, func() {})
		}}
	case len(found) > 0:
		return c.accessMember(found[0], class, requireInstance(n, receiver), nil)
	case strings.HasPrefix(receiver.typ, "["):
		failf("an array has no field %s; did you mean length?", n.token)
	case len(filterByName(c.listMembers(class, true), n.token)) > 0:
		failf("%s is a method; did you mean %s()?", n.token, n.text)
	case receiver.typ == classfile.ObjectType:
		failf("java.lang.Object has no field %s%s", n.token, getCastHint(receiver.typ))
	}
	failUnknown("field of "+class.String(), n.token, class, fields)
	return value{}
}

// accessMember reads a field, or calls a method with converted arguments.
func (c *checker) accessMember(m member, qualifyingClass *graph.Class, receiver func() value, arguments []value) value {
	if !m.HasAnyKnownFlag(classfile.Static) {
		arguments = slices.Insert(arguments, 0, receiver())
	}
	if classfile.IsMethodDescriptor(m.descriptor) {
		c.HasCalls = true
	} else {
		c.Fields = append(c.Fields, m.Member)
	}
	return value{typ: classfile.ParseReturnType(m.descriptor), emit: func(g *Generator) {
		g.emitMemberAccess(m, qualifyingClass, arguments)
	}}
}

func (c *checker) checkCall(n *node) value {
	if n.operands[0] == nil && n.token == "old" && len(n.operands) == 2 {
		return c.checkOld(n.operands[1])
	}
	var receiver value
	class, source := c.findDeclaringClass(n, true)
	if n.operands[0] != nil {
		class, receiver = c.checkReceiver(n.operands[0])
		source = requireInstance(n, receiver)
	}
	var arguments []value
	for _, argument := range n.operands[1:] {
		arguments = append(arguments, c.checkExpression(argument))
	}
	methods := c.listMembers(class, true)
	switch {
	case n.token == "clone" && len(arguments) == 0 && strings.HasPrefix(receiver.typ, "["):
		return value{typ: receiver.typ, emit: func(g *Generator) {
			emitArray(g, receiver)
			g.EmitInvokeVirtual(g.GetTopType(), "clone", "()"+classfile.ObjectType)
		}}
	case len(filterByName(methods, n.token)) > 0:
	case strings.HasPrefix(receiver.typ, "["):
		failf("an array has no method %s; its size is length, without ()", n.token)
	case len(filterByName(c.listMembers(class, false), n.token)) > 0:
		failf("%s is a field, so it takes no ()", n.token)
	case receiver.typ == classfile.ObjectType:
		failf("java.lang.Object has no method %s%s", n.token, getCastHint(receiver.typ))
	case n.operands[0] == nil && slices.Contains([]string{"all", "any", "forall", "exists"}, n.token):
		failf(quantifierSyntax)
	default:
		failUnknown("method of "+class.String(), n.token, class, methods)
	}
	m, arguments := c.resolveOverload(filterByName(methods, n.token), arguments)
	return c.accessMember(m, class, source, arguments)
}

// invokeMethod calls a platform method that has no parameters.
func (c *checker) invokeMethod(receiver value, name string) value {
	class := c.loadTypeClass(receiver.typ)
	found := filterByName(c.listMembers(class, true), name)
	if len(found) == 0 {
		failf("the platform has no %s.%s()", class, name)
	}
	return c.accessMember(found[0], class, func() value { return receiver }, nil)
}
