package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// generator writes a random library, and an application that uses it.
//
// Its model of Java is approximate, and the code that the compiler rejects is dropped. The application
// consists of probes: static methods of one statement, which the JVM runs with every object that the
// program creates.
type generator struct {
	*rand.Rand
	release int
	// completedClasses holds the finished classes. Code refers to no others, so it cannot recurse.
	completedClasses []*class
	// valueTypes are the types of fields, parameters and results.
	valueTypes []string
	// signatures are few, so that classes often override and hide each other's methods.
	signatures []member
	// probes holds the classes that each contain one probe.
	probes []*class
	serial int

	runnable, exception *class
}

const (
	libraryClassCount    = 8
	appClassCount        = 7
	standaloneProbeCount = 45
	// No code refers to the library class unusedClassName or to the library methods whose names start
	// with replicaPrefix, so tass must not report errors in their code.
	unusedClassName = "Unused"
	replicaPrefix   = "replica"
)

// generateProgram returns the sources of a program for a JVM, under library/ and
// app/. The archive's comment is the release to compile them for.
func generateProgram(seed uint64, jvmRelease int) *txtar.Archive {
	// ASM, which changes the library, reads nothing newer than 17.
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), release: min(jvmRelease, 17)}
	if g.drawOneIn(4) {
		g.release = 8 // before nests, and before final fields were enforced in full
	}
	g.runnable = &class{pkg: "java.lang", name: "Runnable", kind: iface, access: public}
	g.runnable.methods = []member{{owner: g.runnable, name: "run", result: "void", access: public, abstract: true}}
	g.exception = &class{pkg: "java.lang", name: "RuntimeException", access: public}
	// The platform may make these calls at any time, so the program does too.
	for _, call := range []string{"((Runnable) o).run();", "o.equals(o);", "o.hashCode();", "o.toString();"} {
		g.addProbe("app", call)
	}

	archive := &txtar.Archive{Comment: fmt.Appendln(nil, g.release)}
	write := func(tree string, classes []*class) {
		for _, c := range classes {
			if c.outer == nil {
				name := tree + "/" + strings.ReplaceAll(c.String(), ".", "/") + ".java"
				source := fmt.Appendf(nil, "package %s;\n%s\n", c.pkg, c.formatSource())
				archive.Files = append(archive.Files, txtar.File{Name: name, Data: source})
			}
		}
	}
	write("library", g.generateLibrary())
	write("app", g.generateApplication())
	return archive
}

func (g *generator) generateLibrary() []*class {
	classes := g.declareLibraryClasses()
	for range 7 {
		g.signatures = append(g.signatures, member{
			name: g.newName("m"), parameters: g.pickParameters(), static: g.drawOneIn(4),
			result: pickElement(g, []string{"void", "void", "Object", pickElement(g, g.valueTypes)}),
		})
	}
	unusedClass := &class{pkg: "lib.a", name: unusedClassName, access: public}
	for _, c := range append(classes, unusedClass) {
		g.pickSupertypes(c)
		g.declareMembers(c, true)
		if c != unusedClass {
			g.addCallbacks(c)
			g.completedClasses = append(g.completedClasses, c)
		}
	}
	return append(classes, unusedClass)
}

// declareLibraryClasses names the library's classes, so that any descriptor can refer to any of them.
func (g *generator) declareLibraryClasses() (classes []*class) {
	g.valueTypes = []string{"int", "long", "String"}
	for i := range libraryClassCount {
		c := &class{pkg: pickElement(g, []string{"lib.a", "lib.b"}), name: g.newName("L"), access: public}
		c.kind = pickElement(
			g,
			[]kind{concrete, concrete, concrete, concrete, abstract, abstract, iface, iface, iface, iface},
		)
		switch {
		case i > 3 && g.drawOneIn(4):
			c.kind = pickElement(g, []kind{enum, enum, record, annotation})
			if c.kind == record && g.release < 17 {
				c.kind = enum
			}
		case g.drawOneIn(10):
			c.access = packagePrivate
		}
		if i > 0 && g.drawOneIn(6) && classes[i-1].isClass() && classes[i-1].access == public {
			c.outer = classes[i-1]
			c.pkg = c.outer.pkg
			c.outer.nested = append(c.outer.nested, c)
		}
		if c.access == public {
			g.valueTypes = append(g.valueTypes, c.String()+pickElement(g, []string{"", "", "", "[]"}))
		}
		classes = append(classes, c)
	}
	return classes
}

func (g *generator) generateApplication() (classes []*class) {
	for range appClassCount {
		c := &class{pkg: g.pickAppPackage(), name: g.newName("A"), access: public}
		c.kind = pickElement(g, []kind{concrete, concrete, concrete, concrete, abstract, iface})
		g.pickSupertypes(c)
		g.declareMembers(c, false)
		g.completedClasses = append(g.completedClasses, c)
		g.addSubtypeProbes(c)
		classes = append(classes, c)
	}
	for _, c := range g.completedClasses {
		if c.kind == concrete && c.access == public && !g.drawOneIn(5) {
			g.addProbe("app", "new "+c.String()+"();")
		}
	}
	for range standaloneProbeCount {
		g.fillProbe(g.newProbeClass(g.pickAppPackage()))
	}
	return append(classes, g.probes...)
}

// pickAppPackage sometimes returns a library package, which gives access to its package-private members.
func (g *generator) pickAppPackage() string {
	return pickElement(g, []string{"app", "app", "app", "lib.a"})
}

// pickSupertypes chooses a class's supertypes.
func (g *generator) pickSupertypes(c *class) {
	if c.isClass() {
		if !g.drawOneIn(5) {
			c.super = g.pickClass(c, (*class).isClass)
		}
		if c.super == nil && g.drawOneIn(4) {
			c.super = g.exception
		}
	}
	for n := g.IntN(3); n > 0 && c.kind != annotation; n-- {
		parent := g.pickClass(c, func(s *class) bool { return s.kind == iface })
		if g.drawOneIn(12) {
			parent = g.runnable
		}
		if parent != nil && !slices.Contains(c.interfaces, parent) {
			c.interfaces = append(c.interfaces, parent)
		}
	}
}

// declareMembers declares the members of c. If inLibrary is true, their bodies use other classes.
func (g *generator) declareMembers(c *class, inLibrary bool) {
	switch c.kind {
	case annotation:
		return
	case enum:
		c.addSourceLine("K0, K1;")
		for _, name := range []string{"K0", "K1"} {
			c.fields = append(c.fields, member{owner: c, name: name, result: c.String(), access: public, static: true})
		}
	case record:
		c.constructors = []member{{owner: c, parameters: g.pickParameters(), access: public}}
	case concrete, abstract:
		c.constructors = []member{{owner: c, access: public}}
		if g.drawOneIn(2) {
			parameters := []string{pickElement(g, g.valueTypes)}
			c.constructors = append(c.constructors, member{owner: c, parameters: parameters, access: g.pickAccess()})
		}
		for _, m := range c.constructors {
			g.addBody(c, inLibrary, m.access.String()+c.name+"("+formatParameters(m.parameters)+")", "void")
		}
		if inLibrary && g.drawOneIn(4) {
			g.addBody(c, inLibrary, "static", "void")
		}
	}
	g.declareFields(c)
	for _, m := range g.chooseMethods(c) {
		c.methods = append(c.methods, m)
		if m.abstract {
			c.addSourceLine("%s;", m.formatHeader())
		} else {
			g.addBody(c, inLibrary, m.formatHeader(), m.result)
		}
	}
}

func (g *generator) declareFields(c *class) {
	for _, i := range g.Perm(4)[:g.IntN(3)] {
		f := member{owner: c, name: fmt.Sprint("f", i), result: pickElement(g, g.valueTypes), access: g.pickAccess()}
		f.static = g.drawOneIn(2) || c.kind == record
		if c.kind == iface {
			f.access = public
			f.static = true
		}
		c.fields = append(c.fields, f)
		c.addSourceLine("%s%s%s %s = %s;",
			f.access, selectTextIf(f.static, "static "), f.result, f.name, formatZeroValue(f.result))
	}
}

// chooseMethods returns the methods that a class must declare, and some that it may.
func (g *generator) chooseMethods(c *class) (methods []member) {
	inherited := c.listMethods()
	for _, m := range append(slices.Clone(g.signatures), g.runnable.methods...) {
		parents := filter(inherited, func(p member) bool { return p.name == m.name })
		required := len(parents) > 1 ||
			len(parents) == 1 && parents[0].abstract && c.kind != abstract && c.kind != iface
		if !required && (!g.drawOneIn(4) || m.name == "run") {
			continue
		}
		m.owner = c
		m.access = g.pickAccess()
		m.abstract = !m.static && (c.kind == abstract && g.drawOneIn(3) || c.kind == iface && g.drawOneIn(2))
		if c.kind == iface {
			m.access = public
		} else if m.abstract {
			m.access = max(m.access, protected)
		}
		// A narrower result makes the compiler add a bridge.
		narrow := m.result == "Object" && !m.static && len(parents) > 0 && g.drawOneIn(3)
		for _, p := range parents {
			m.access = max(m.access, p.access)
			narrow = narrow || p.result != m.result
		}
		if narrow {
			m.result = "String"
		}
		methods = append(methods, m)
	}
	return methods
}

func (m member) formatHeader() string {
	modifier := selectTextIf(m.static, "static ") + selectTextIf(m.abstract, "abstract ")
	if modifier == "" && m.owner.kind == iface {
		modifier = "default "
	}
	return m.access.String() + modifier + m.result + " " + m.name + "(" + formatParameters(m.parameters) + ")"
}

// addBody adds a method, constructor or initialiser. In the library it may contain a statement, and
// then gets a replica method on the same line with the same statement. The JVM runs the replica to
// observe that line even if the application does not reach it.
func (g *generator) addBody(c *class, inLibrary bool, header, result string) {
	if inLibrary && g.drawOneIn(3) {
		s := g.generateStatement(scope{g, c, false})
		c.addSourceLine("%s { %s %s} %s", header, s, formatReturn(result), g.formatReplica(s))
	} else {
		c.addSourceLine("%s { %s}", header, formatReturn(result))
	}
}

func (g *generator) formatReplica(statement string) string {
	return fmt.Sprintf("static void %s(Object o) { %s }", g.newName(replicaPrefix), statement)
}

// addCallbacks adds methods through which the library calls the application back.
func (g *generator) addCallbacks(c *class) {
	if c.access != public || c.kind == annotation {
		return
	}
	name := g.newName("callback")
	s := g.generateStatement(scope{g, c, true})
	c.addSourceLine("public static void %s(Object o) { %s } %s"+optionalMarker, name, s, g.formatReplica(s))
	g.addProbe("app", fmt.Sprintf("%s.%s(o);", c, name))

	methods := filter(c.listMethods(), func(m member) bool { return !m.static && m.access > packagePrivate })
	if len(methods) > 0 {
		name := g.newName("callback")
		m := pickElement(g, methods)
		c.addSourceLine("public static void %s(%s o) { o.%s(%s); }"+optionalMarker,
			name, c, m.name, formatZeroArguments(m.parameters))
		g.addProbe("app", fmt.Sprintf("%s.%s((%[1]s) o);", c, name))
		c.callbacks = append(c.callbacks, name)
	}
}

// pickClass returns a random completed class that from can access and that satisfies predicate, or nil.
func (g *generator) pickClass(from *class, predicate func(*class) bool) *class {
	isCandidate := func(c *class) bool { return from.canAccess(c, c.access) && predicate(c) }
	return pickElement(g, filter(g.completedClasses, isCandidate))
}

func (g *generator) pickParameters() (types []string) {
	for range pickElement(g, []int{0, 0, 0, 1, 1, 2}) {
		types = append(types, pickElement(g, g.valueTypes))
	}
	return types
}

func (g *generator) pickAccess() access {
	return pickElement(
		g,
		[]access{public, public, public, public, public, protected, protected, packagePrivate, private},
	)
}

func (g *generator) newName(prefix string) string {
	g.serial++
	return fmt.Sprint(prefix, g.serial)
}

func (g *generator) drawOneIn(n int) bool { return g.IntN(n) == 0 }

// pickElement returns one of the choices, or the zero value if there is none.
func pickElement[T any](g *generator, choices []T) (choice T) {
	if len(choices) > 0 {
		choice = choices[g.IntN(len(choices))]
	}
	return choice
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

func selectTextIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
