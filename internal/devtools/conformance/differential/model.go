package main

import (
	"fmt"
	"slices"
	"strings"
)

type kind int

const (
	concrete kind = iota
	abstract
	iface
	enum
	record
	annotation
)

type access int

const (
	private access = iota
	packagePrivate
	protected
	public
)

func (a access) String() string { return [...]string{"private ", "", "protected ", "public "}[a] }

// class is a class, interface, enum, record or annotation type.
type class struct {
	pkg, name  string
	kind       kind
	access     access
	outer      *class
	super      *class
	interfaces []*class

	methods, fields, constructors []member
	// callbacks names static methods that take an instance and call it.
	callbacks []string
	// body holds the source of the members.
	body   []string
	nested []*class
}

// member is a method, field or constructor.
type member struct {
	owner      *class
	name       string
	parameters []string
	// result is a method's return type, or a field's type.
	result           string
	access           access
	static, abstract bool
}

// String returns the class's canonical name.
func (c *class) String() string {
	if c.outer != nil {
		return c.outer.String() + "." + c.name
	}
	return c.pkg + "." + c.name
}

func (c *class) getOutermostClass() *class {
	if c.outer != nil {
		return c.outer.getOutermostClass()
	}
	return c
}

func (c *class) isClass() bool { return c.kind == concrete || c.kind == abstract }

// listSupertypes returns the class and all its supertypes, the superclasses first.
func (c *class) listSupertypes() []*class {
	all := []*class{c}
	for _, parent := range append([]*class{c.super}, c.interfaces...) {
		if parent != nil {
			isListed := func(s *class) bool { return slices.Contains(all, s) }
			all = append(all, slices.DeleteFunc(parent.listSupertypes(), isListed)...)
		}
	}
	return all
}

func (c *class) isSubtypeOf(super *class) bool { return slices.Contains(c.listSupertypes(), super) }

// listMethods returns the methods that the class declares or inherits. There
// are several of a name where no one of them overrides the others.
func (c *class) listMethods() (all []member) {
	for _, s := range c.listSupertypes() {
		for _, m := range s.methods {
			if s == c || m.access > private && (!m.static || s.kind != iface) {
				all = append(all, m)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool {
		return slices.ContainsFunc(all, func(o member) bool {
			return o.name == m.name && o.owner != m.owner && o.owner.isSubtypeOf(m.owner)
		})
	})
}

func (c *class) listFields() (all []member) {
	for _, s := range c.listSupertypes() {
		all = append(all, s.fields...)
	}
	return all
}

// canAccess approximates Java's access rules. Code that violates the real ones is dropped at compilation.
func (c *class) canAccess(owner *class, a access) bool {
	switch {
	case a == private:
		return c.getOutermostClass() == owner.getOutermostClass()
	case a == public || c.pkg == owner.pkg:
		return true
	}
	return a == protected && c.isSubtypeOf(owner)
}

// optionalMarker marks a line that the compiler may reject without affecting the rest
// of its file. See jvm/Compiler.java.
const optionalMarker = " // optional"

func (c *class) addSourceLine(format string, args ...any) {
	c.body = append(c.body, fmt.Sprintf(format, args...))
}

// formatSource returns the class's declaration, with a line for each member.
func (c *class) formatSource() string {
	header := c.access.String()
	if c.outer != nil {
		header += "static "
	}
	header += [...]string{"class ", "abstract class ", "interface ", "enum ", "record ", "@interface "}[c.kind] + c.name
	if c.kind == record {
		header += "(" + formatParameters(c.constructors[0].parameters) + ")"
	}
	if c.super != nil {
		header += " extends " + c.super.String()
	}
	var interfaces []string
	for _, parent := range c.interfaces {
		interfaces = append(interfaces, parent.String())
	}
	if len(interfaces) > 0 {
		header += selectTextIf(c.kind == iface, " extends ") + selectTextIf(c.kind != iface, " implements ")
		header += strings.Join(interfaces, ", ")
	}
	lines := append([]string{header + " {"}, c.body...)
	for _, n := range c.nested {
		lines = append(lines, n.formatSource())
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    ") + "\n}"
}

// formatParameters returns a parameter list whose names are p0, p1 and so on.
func formatParameters(types []string) string {
	list := make([]string, len(types))
	for i, t := range types {
		list[i] = fmt.Sprint(t, " p", i)
	}
	return strings.Join(list, ", ")
}

// formatZeroValue returns a value of a type.
func formatZeroValue(t string) string {
	if t == "int" || t == "long" {
		return "0"
	}
	return "null"
}

// formatReturn returns the statement that ends a method with the given return type.
func formatReturn(result string) string {
	if result == "void" {
		return ""
	}
	return "return " + formatZeroValue(result) + "; "
}

// formatZeroArguments returns an argument list for parameters of the given types.
func formatZeroArguments(types []string) string {
	list := make([]string, len(types))
	for i, t := range types {
		list[i] = formatZeroValue(t)
	}
	return strings.Join(list, ", ")
}
