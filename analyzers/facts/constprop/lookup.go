package constprop

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Lookup is a call that finds a class or member by name.
type Lookup struct {
	PC int
	// MethodName is the name of the method called, such as forName.
	MethodName string
	Result     LookupResult
	// Class is the requested class, or the class in which a member is searched.
	Class *graph.Class
	// Name is empty for a class. Descriptor is the part that the call specifies:
	// a complete descriptor, a parameter list, or nothing.
	Name, Descriptor string
	// Member is the member found or, for NotFound, one that the JVM filters from reflection.
	Member graph.Member
	// Throws is the exception class that the call throws for NotFound.
	Throws string
}

// LookupResult is the result of a lookup on the target.
type LookupResult uint8

// The results.
const (
	// NonConstant means that the class or name operand is not a constant.
	NonConstant LookupResult = iota
	// UnknownClass means that the class may exist outside the checked class path.
	UnknownClass
	NotFound
	Found
)

// IsLookup reports whether l calls a method that finds a class or member by name.
func IsLookup(l *graph.Link) bool {
	if !l.Use.IsCall() || !l.Member.Exists() {
		return false
	}
	if l.Member.Class.Origin != graph.Platform {
		return l.Use == summary.InvokeStatic && l.Sig == summary.SigOf(classLiteralHelper, forNameDescriptor)
	}
	name, descriptor := l.Member.GetNames()
	return selectResolver(l.Owner, name, descriptor) != nil
}

// HasLookupMethods reports whether c declares or inherits a platform method that finds a class or member by name.
func HasLookupMethods(c *graph.Class) bool {
	return c.Name == classClass || c.Name == lookupClass || c.ExtendsNamed(loaderClass)
}

const (
	classClass  = "java/lang/Class"
	loaderClass = "java/lang/ClassLoader"
	lookupClass = "java/lang/invoke/MethodHandles$Lookup"
)

// classLiteralHelper is what compilers before Java 5 call for a class literal.
const (
	classLiteralHelper = "class$"
	forNameDescriptor  = "(Ljava/lang/String;)Ljava/lang/Class;"
)

// IsClassLiteralHelper reports whether name is that of the synthetic method that implements class literals.
func IsClassLiteralHelper(name string) bool { return name == classLiteralHelper }

// findLookupName returns the name of the method that a site calls, if it is a lookup.
func (it *interpreter) findLookupName(site summary.Site) (name string, ok bool) {
	ref := it.batch.GetRef(site.Ref)
	if !ref.Kind.IsCall() || ref.Owner == 0 || ref.Flags.HasAny(summary.InHandle) {
		return "", false
	}
	_, name, descriptor := it.pool.ReadMemberRefNames(site.Constant)
	return name, selectResolver(it.batch.GetClass(ref.Owner), name, descriptor) != nil
}

// executeLookup executes a lookup, and reports whether execution continues.
func (it *interpreter) executeLookup(
	pc int, f *frame, resolve lookupResolver, c *invocation,
) (result value, continues bool) {
	l := Lookup{PC: pc, MethodName: strings.Clone(c.name)}
	resolve(it.graph, c, &l)
	if l.Result == NotFound && l.Class != nil && it.graph.IsAddedOnDevice(it.device, l.Class, l.Name, l.Descriptor) {
		l.Result = Found
	}
	it.lookups[pc] = l
	if l.Name == "" && l.Result != NonConstant {
		result = newClass(classfile.ToDescriptor(strings.ReplaceAll(getClassNameOperand(c).text, ".", "/")))
	} else {
		result = value{kind: object}
	}
	switch l.Result {
	case NotFound:
		return result, !it.throwException(pc, f, l.Throws, dependsOnProbe)
	case Found:
		result.dependency = dependsOnProbe
		initializes := c.name == "forName" && c.descriptor == forNameDescriptor && l.Class != nil
		return result, !initializes || !it.isInProbe(pc) || it.initializeClass(pc, f, l.Class)
	}
	it.enterCoveringHandlers(pc, f, throwsAny)
	return result, true
}

func (it *interpreter) listLookups() []Lookup {
	return slices.SortedFunc(maps.Values(it.lookups), func(a, b Lookup) int { return cmp.Compare(a.PC, b.PC) })
}
