package main

import (
	"fmt"
	"slices"
	"strings"
)

// scope is the context in which a statement is generated.
type scope struct {
	*generator
	enclosingClass *class
	// hasObject is true if the variable o iterates over the objects that the program instantiates.
	hasObject bool
}

// statementForm writes a statement that uses the class t, or returns "" if the form does not apply to t.
type statementForm func(s scope, t *class) string

// generateStatement returns one line of code that uses a finished class.
func (g *generator) generateStatement(s scope) string {
	forms := []statementForm{
		scope.instantiate, scope.callStatic, scope.callStatic, scope.useStaticField, scope.referToClass,
		scope.catchException, scope.createLambda, scope.referToStatic, scope.createAnonymousClass, scope.useInLambda,
	}
	if s.hasObject {
		forms = append(forms,
			scope.callMethod, scope.callMethod, scope.callMethod, scope.useField, scope.useField,
			scope.castObject, scope.referToMethod,
			scope.widenReference, scope.widenAndUse, scope.invokeCallback, scope.throwException, scope.switchOnEnum,
		)
	}
	for range 20 {
		if t := g.pickClass(s.enclosingClass, func(*class) bool { return true }); t != nil {
			if text := pickElement(g, forms)(s, t); text != "" {
				return text
			}
		}
	}
	return ""
}

// pickMember returns a random member of t that the scope can access and whose static flag equals static.
func (s scope) pickMember(t *class, members []member, static bool) (m member, ok bool) {
	m = pickElement(s.generator, filter(members, func(m member) bool {
		foreignProtected := m.access == protected && !m.static &&
			m.owner.pkg != s.enclosingClass.pkg && !t.isSubtypeOf(s.enclosingClass)
		inheritable := m.owner == t || m.access >= protected || m.access == packagePrivate && m.owner.pkg == t.pkg
		return m.static == static && s.enclosingClass.canAccess(m.owner, m.access) && !foreignProtected && inheritable
	}))
	return m, m.owner != nil
}

// pickSubtype returns a random proper subtype of t, or nil.
func (s scope) pickSubtype(t *class) *class {
	return s.pickClass(s.enclosingClass, func(c *class) bool { return c != t && c.isSubtypeOf(t) })
}

// generateValue returns an expression of a type; where it can, one that the verifier has to check.
func (s scope) generateValue(t string) string {
	element, isArray := strings.CutSuffix(t, "[]")
	i := slices.IndexFunc(s.completedClasses, func(c *class) bool { return c.String() == element })
	if i >= 0 && s.hasObject {
		if sub := s.pickSubtype(s.completedClasses[i]); sub != nil {
			return fmt.Sprintf("(%s%s) o", sub, selectTextIf(isArray, "[]"))
		}
	}
	return formatZeroValue(t)
}

func (s scope) generateArguments(m member) string {
	if len(m.parameters) == 1 {
		return s.generateValue(m.parameters[0])
	}
	return formatZeroArguments(m.parameters)
}

func (s scope) instantiate(t *class) string {
	m, ok := s.pickMember(t, t.constructors, false)
	return selectTextIf(ok && t.kind != abstract, fmt.Sprintf("new %s(%s);", t, s.generateArguments(m)))
}

func (s scope) callStatic(t *class) string {
	m, ok := s.pickMember(t, t.listMethods(), true)
	return selectTextIf(ok, fmt.Sprintf("%s.%s(%s);", t, m.name, s.generateArguments(m)))
}

func (s scope) callMethod(t *class) string {
	if s.drawOneIn(12) {
		return fmt.Sprintf("((%s) o).hashCode();", t)
	}
	m, ok := s.pickMember(t, t.listMethods(), false)
	return selectTextIf(ok, fmt.Sprintf("((%s) o).%s(%s);", t, m.name, formatZeroArguments(m.parameters)))
}

// pickField picks a field of t whose name is not hidden or ambiguous.
func (s scope) pickField(t *class, static bool) (member, bool) {
	all := t.listFields()
	return s.pickMember(t, filter(all, func(f member) bool {
		isHiding := func(o member) bool { return o.name == f.name && o.owner != f.owner }
		return f.owner == t || !slices.ContainsFunc(all, isHiding)
	}), static)
}

func (s scope) useStaticField(t *class) string {
	f, ok := s.pickField(t, true)
	if !ok {
		return ""
	}
	return s.readOrWrite(t.String(), f, s.generateValue(f.result))
}

func (s scope) useField(t *class) string {
	f, ok := s.pickField(t, false)
	if !ok {
		return ""
	}
	return s.readOrWrite(fmt.Sprintf("((%s) o)", t), f, formatZeroValue(f.result))
}

func (s scope) readOrWrite(owner string, f member, value string) string {
	if f.owner.isClass() && s.drawOneIn(2) {
		return fmt.Sprintf("%s.%s = %s;", owner, f.name, value)
	}
	return fmt.Sprintf("Object v = %s.%s;", owner, f.name)
}

func (s scope) referToClass(t *class) string {
	expressions := []string{"%s.class", "%s[].class", "new %s[1]", "new %s[1][1]", "new %s[1].clone()"}
	return "Object v = " + fmt.Sprintf(pickElement(s.generator, expressions), t) + ";"
}

func (s scope) castObject(t *class) string {
	return "Object v = " + fmt.Sprintf(
		pickElement(s.generator, []string{"(%s) o", "(%s[]) o", "o instanceof %s"}),
		t,
	) + ";"
}

// catchException throws something, because the JVM resolves a handler's class only then.
func (s scope) catchException(t *class) string {
	const text = "try { throw new ArithmeticException(); } catch (%s%s e) { } catch (ArithmeticException e) { }"
	return selectTextIf(
		t.isSubtypeOf(s.exception),
		fmt.Sprintf(text, t, selectTextIf(s.drawOneIn(3), " | java.io.IOError")),
	)
}

func (s scope) throwException(t *class) string {
	return selectTextIf(t.isSubtypeOf(s.exception), fmt.Sprintf("throw (%s) o;", t))
}

func (s scope) switchOnEnum(t *class) string {
	return selectTextIf(t.kind == enum, fmt.Sprintf("switch ((%s) o) { case K0: case K1: Thread.yield(); }", t))
}

func (s scope) createLambda(t *class) string {
	abstractMethods := filter(t.listMethods(), func(m member) bool { return m.abstract })
	if t.kind != iface || len(abstractMethods) != 1 {
		return ""
	}
	target := t.String()
	marker := s.pickClass(s.enclosingClass, func(c *class) bool {
		return c.kind == iface && c != t && len(c.listMethods()) == 0
	})
	if marker != nil && s.drawOneIn(2) {
		target += " & " + marker.String()
	}
	parameters := strings.ReplaceAll(formatParameters(abstractMethods[0].parameters), " p", " q")
	return fmt.Sprintf("Object v = (%s) (%s) -> { %s};", target, parameters, formatReturn(abstractMethods[0].result))
}

func (s scope) useInLambda(t *class) string {
	inner := pickElement(s.generator, []statementForm{scope.instantiate, scope.callStatic, scope.useStaticField})(s, t)
	return selectTextIf(inner != "", "Runnable r = () -> { "+inner+" }; r.run();")
}

func (s scope) referToStatic(t *class) string {
	if t.kind == concrete && s.drawOneIn(2) {
		return fmt.Sprintf("Runnable r = %s::new; r.run();", t)
	}
	m, ok := s.pickMember(t, t.listMethods(), true)
	return selectTextIf(ok && len(m.parameters) == 0, fmt.Sprintf("Runnable r = %s::%s; r.run();", t, m.name))
}

func (s scope) referToMethod(t *class) string {
	m, ok := s.pickMember(t, t.listMethods(), false)
	text := pickElement(s.generator, []string{
		// The compiler's own null check would be recorded as a resolved call.
		"Runnable r = ((%s) java.util.Objects.requireNonNull(o))::%s; r.run();",
		"java.util.function.Consumer<%s> c = %[1]s::%[2]s; c.accept((%[1]s) o);",
	})
	return selectTextIf(ok && len(m.parameters) == 0, fmt.Sprintf(text, t, m.name))
}

func (s scope) createAnonymousClass(t *class) string {
	if !t.isClass() && t.kind != iface {
		return ""
	}
	c := &class{super: t}
	var body strings.Builder
	for _, m := range s.chooseMethods(c) {
		if !m.static {
			fmt.Fprintf(&body, "%s { %s} ", m.formatHeader(), formatReturn(m.result))
		}
	}
	return fmt.Sprintf("new %s() { %s};", t, &body)
}

// widenReference generates a widening assignment, with or without a control-flow merge at which the
// verifier checks it.
func (s scope) widenReference(t *class) string {
	sub, other := s.pickSubtype(t), s.pickSubtype(t)
	return selectTextIf(sub != nil, fmt.Sprintf(pickElement(s.generator, []string{
		"%[1]s v = o instanceof String ? (%[2]s) o : (%[3]s) o;",
		"%[1]s v = (%[2]s) o; if (v == null) Thread.yield(); o = v;",
		"%[1]s[] v = (%[2]s[]) o; if (v == null) Thread.yield(); o = v;",
		"%[1]s v = (%[2]s) o; o = v;",
		"%[1]s[] v = { (%[2]s) o };",
	}), t, sub, other))
}

func (s scope) widenAndUse(t *class) string {
	sub := s.pickSubtype(t)
	use := pickElement(s.generator, []statementForm{scope.callMethod, scope.useField})(s, t)
	if sub == nil || use == "" {
		return ""
	}
	// tass assumes that a called method is called on every instance, so add a probe that does.
	s.addProbe(s.enclosingClass.pkg, use)
	return fmt.Sprintf("%s w = (%s) o; %s", t, sub, strings.Replace(use, fmt.Sprintf("((%s) o)", t), "w", 1))
}

func (s scope) invokeCallback(t *class) string {
	sub := s.pickSubtype(t)
	return selectTextIf(sub != nil && len(t.callbacks) > 0,
		fmt.Sprintf("%s.%s((%s) o);", t, pickElement(s.generator, t.callbacks), sub))
}
