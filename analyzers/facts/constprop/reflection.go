package constprop

import (
	"cmp"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// lookupResolver sets the target and result of l, if the operands of c are constant.
type lookupResolver func(g *graph.Graph, c *invocation, l *Lookup)

// lookupFamily groups the lookups by their operands.
type lookupFamily uint8

const (
	classLookups lookupFamily = iota + 1
	reflectionLookups
	handleLookups
)

func getLookupFamily(name string) lookupFamily {
	switch name {
	case "forName", "findClass", "loadClass", classLiteralHelper:
		return classLookups
	case "getMethod", "getDeclaredMethod", "getField", "getDeclaredField", "getConstructor", "getDeclaredConstructor":
		return reflectionLookups
	case "findVirtual", "findStatic", "findSpecial", "findConstructor",
		"findGetter", "findSetter", "findStaticGetter", "findStaticSetter", "findVarHandle", "findStaticVarHandle":
		return handleLookups
	}
	return 0
}

// IsLookupName reports whether name is the name of a lookup method.
func IsLookupName(name string) bool { return getLookupFamily(name) != 0 }

func selectResolver(owner *graph.Class, name, descriptor string) lookupResolver {
	switch family := getLookupFamily(name); {
	case family == classLookups && strings.HasPrefix(descriptor, "(Ljava/lang/String;") &&
		(name == classLiteralHelper ||
			owner.Name == classClass || owner.Name == lookupClass ||
			name == "loadClass" && owner.ExtendsNamed(loaderClass)):
		return resolveClassLookup
	case family == reflectionLookups && owner.Name == classClass:
		return resolveReflectionLookup
	case family == handleLookups && owner.Name == lookupClass:
		return resolveHandleLookup
	}
	return nil
}

func getClassNameOperand(c *invocation) value {
	if c.name == "forName" || c.name == classLiteralHelper {
		return c.getOperand(0)
	}
	return c.getOperand(1)
}

func resolveClassLookup(g *graph.Graph, c *invocation, l *Lookup) {
	name := getClassNameOperand(c)
	if name.kind != text {
		return
	}
	element, _ := classfile.ParseElementType(classfile.ToDescriptor(strings.ReplaceAll(name.text, ".", "/")))
	l.Result = Found
	l.Throws = graph.ClassNotFoundException
	if element == "" {
		return // an array of primitives
	}
	loader := g.Loader // an explicit loader is assumed to be the context class loader
	if len(c.operands) == 1 {
		loader = c.loader
	}
	l.Class = loader.LoadClass(element)
	switch {
	case l.Class.Origin == graph.Unknown:
		l.Result = UnknownClass
	case l.Class.HasLoadError():
		l.Result = NotFound
		if l.Class.Exists() || c.name == classLiteralHelper {
			l.Throws = l.Class.GetLoadError()
		}
	case g.IsTooNew(l.Class):
		l.Result = NotFound
		l.Throws = graph.UnsupportedClassVersionError
	}
}

// resolveReflectionLookup handles the methods of Class. They ignore the return type, and those without Declared in
// their name find only public members.
func resolveReflectionLookup(g *graph.Graph, c *invocation, l *Lookup) {
	name, parameters := c.getOperand(1), c.operands[min(2, len(c.operands)):]
	isField, isDeclared := strings.HasSuffix(c.name, "Field"), strings.Contains(c.name, "Declared")
	isConstructor := strings.HasSuffix(c.name, "Constructor")
	if isConstructor {
		name, parameters = newString(classfile.Constructor, independent), c.operands[min(1, len(c.operands)):]
	}
	if !l.setTarget(c.loader, c.getOperand(0), name, isField) {
		return
	}
	list, known := formatParameterList(parameters)
	if !isField && known {
		l.Descriptor = list
	}
	l.searchMember(g, isField, isDeclared || isConstructor, func(m graph.Member) bool {
		return (isDeclared || !m.HasNoKnownFlags(classfile.Public)) &&
			(m.Class == l.Class || l.Class.HasNoKnownFlags(classfile.Interface) || m.Class.Name != classfile.Object)
	})
	switch {
	case l.Result != Found:
	case !isField && !known:
		l.Result = NonConstant
	case isField && l.Member.Class.Origin == graph.Platform:
		_, descriptor := l.Member.GetNames()
		if platform.IsHiddenFromReflection(g.Target.Release, l.Member.Class.Name, l.Name, descriptor) {
			l.Result = NotFound
		}
	}
}

func resolveHandleLookup(g *graph.Graph, c *invocation, l *Lookup) {
	name, kind := c.getOperand(2), c.getOperand(3)
	isConstructor := c.name == "findConstructor"
	if isConstructor {
		name, kind = newString(classfile.Constructor, independent), c.getOperand(2)
	}
	isField := strings.HasSuffix(c.name, "etter") || strings.HasSuffix(c.name, "VarHandle")
	if !l.setTarget(c.loader, c.getOperand(1), name, isField) {
		return
	}
	if kind.kind == class || kind.kind == methodType {
		l.Descriptor = kind.text
	}
	l.searchMember(g, isField, isConstructor, func(graph.Member) bool { return true })
	if l.Result == Found && l.Descriptor == "" {
		l.Result = NonConstant
	}
}

// setTarget sets the class and name of a member lookup, and reports whether the class can be searched.
func (l *Lookup) setTarget(loader *graph.Loader, owner, name value, isField bool) bool {
	element, dimensions := classfile.ParseElementType(owner.text)
	l.Name = "?"
	if owner.kind != class || name.kind != text || element == "" || dimensions > 0 {
		return false
	}
	if l.Class = loader.FindClass(element); l.Class == nil {
		l.Class = loader.GetContextLoader().LoadClass(element)
	}
	l.Name = cmp.Or(name.text, `""`)
	l.Result = UnknownClass
	l.Throws = graph.NoSuchMethodException
	if isField {
		l.Throws = graph.NoSuchFieldException
	}
	return l.Class.Exists() && !l.Class.HasLoadError()
}

func (l *Lookup) searchMember(g *graph.Graph, isField, isDeclared bool, isVisible func(graph.Member) bool) {
	key := summary.SigOf(l.Name, "()V")
	if isField {
		key = summary.SigOf(l.Name, "I")
	}
	for c := range l.Class.ListSupertypes {
		for _, m := range c.FindMembersByName(key) {
			_, descriptor := m.GetNames()
			if isVisible(m) && (m.Key == m.Key.StripDescriptor() || strings.HasPrefix(descriptor, l.Descriptor)) {
				l.Result = Found
				l.Member = m
				return
			}
		}
		if isDeclared {
			break
		}
	}
	isPartial := l.Class.Platform != nil && l.Class.Platform.Partial && strings.Contains(l.MethodName, "Declared")
	if !isPartial && (isDeclared || l.Class.UnresolvedType == nil || l.isAbsentByHistory(g, isField)) {
		l.Result = NotFound
	}
}

// isAbsentByHistory reports whether the member is absent although l.Class has an unknown supertype.
func (l *Lookup) isAbsentByHistory(g *graph.Graph, isField bool) bool {
	return (isField || l.Descriptor != "") && g.ClassifyByHistory(l.Class, l.Name, l.Descriptor) == graph.Absent
}
