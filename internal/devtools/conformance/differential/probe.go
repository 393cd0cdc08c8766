package main

import (
	"fmt"
	"strings"
)

// newProbeClass adds a class for one probe. A method that fails verification makes its whole class
// unlinkable, which would mask other probes in it.
func (g *generator) newProbeClass(pkg string) *class {
	c := &class{pkg: pkg, name: g.newName("P"), access: packagePrivate}
	g.probes = append(g.probes, c)
	return c
}

func (g *generator) addProbe(pkg, statement string) {
	g.newProbeClass(pkg).addSourceLine("static void probe(Object o) { %s }", statement)
}

// fillProbe gives a class one random statement or declaration.
func (g *generator) fillProbe(c *class) {
	s := scope{g, c, true}
	t := g.pickClass(c, func(*class) bool { return true })
	sub := s.pickSubtype(t)
	switch {
	case t.kind == annotation:
		c.addSourceLine("@%s static void probe(Object o) { }", t)
	case g.drawOneIn(20):
		c.addSourceLine("static %s declared(%[1]s p)%s { return p; }",
			t, selectTextIf(t.isSubtypeOf(g.exception), " throws "+t.String()))
		c.addSourceLine("static %s field;", t)
		c.addSourceLine("static void probe(Object o) { field = declared(null); }")
	case sub != nil && g.drawOneIn(6):
		c.addSourceLine("static %s%s neverCalled(%s%[2]s p) { return p; }", t, selectTextIf(g.drawOneIn(3), "[]"), sub)
	case g.drawOneIn(10):
		caught := pickElement(g, []string{
			"LinkageError", "Throwable", "Exception", "NoClassDefFoundError", "IncompatibleClassChangeError",
			"NoSuchMethodError", "NoSuchFieldError", "IllegalAccessError",
		})
		use := pickElement(g, []statementForm{
			scope.instantiate, scope.callStatic, scope.useStaticField, scope.referToClass, scope.useField,
		})
		c.addSourceLine("static void guardedProbe(Object o) { try { %s } catch (%s e) { } }", use(s, t), caught)
	default:
		c.addSourceLine("static void probe(Object o) { %s }", g.generateStatement(s))
	}
}

// addSubtypeProbes adds the uses that only a subtype can make: of protected
// members, of super, and of inherited members by their simple names.
func (g *generator) addSubtypeProbes(c *class) {
	s := scope{g, c, true}
	for range 2 {
		form := pickElement(g, []statementForm{scope.callMethod, scope.useField, scope.callStatic, scope.instantiate})
		if use := form(s, pickElement(g, filter(c.listSupertypes(), g.isGenerated))); use != "" {
			c.addSourceLine("static void %s(Object o) { %s }"+optionalMarker, g.newName("probe"), use)
		}
		if use := s.useSelf(); use != "" {
			name := g.newName("self")
			c.addSourceLine("%s void %s() { %s }"+optionalMarker, selectTextIf(c.kind == iface, "default"), name, use)
			c.addSourceLine("static void %s(Object o) { ((%s) o).%s(); }"+optionalMarker, g.newName("probe"), c, name)
		}
	}
}

func (g *generator) isGenerated(c *class) bool { return c != g.runnable && c != g.exception }

// useSelf returns a statement for an instance method that uses what its class inherits.
func (s scope) useSelf() string {
	c := s.enclosingClass
	if f, ok := s.pickField(c, s.drawOneIn(3)); ok && s.drawOneIn(3) {
		return s.readOrWrite(pickElement(s.generator, []string{"this", "this", "super"}), f, formatZeroValue(f.result))
	}
	owner, qualifier := c, ""
	if parent := pickElement(s.generator, append([]*class{c.super, c.super, nil}, c.interfaces...)); parent != nil {
		owner = parent
		qualifier = selectTextIf(parent.kind == iface, parent.String()+".") + "super."
	}
	callable := filter(owner.listMethods(), func(m member) bool { return owner == c || !m.abstract })
	m, ok := s.pickMember(c, callable, false)
	call := fmt.Sprintf("%s%s(%s);", qualifier, m.name, formatZeroArguments(m.parameters))
	if owner == c && s.drawOneIn(3) {
		// A nested class reaches protected members through an accessor.
		call = "new Object() { void go() { " + call + " } }.go();"
	}
	return selectTextIf(ok, call)
}

func isProbeClass(name string) bool {
	return strings.Contains(name, ".P") && !strings.Contains(name, "$")
}
