package report

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/lookup"
	"tass/classfile/platform"
	"tass/internal/usage"
)

// platformAPI indexes a platform by source-form names. A survey cannot be resolved by descriptor, as the JVM would,
// because the runs of TASS 0.4.1 have none.
type platformAPI struct {
	platform.Platform
	classes map[string]*class
}

type class struct {
	*platform.Class
	name string
	// members maps a name with parameter types to its declarations, which differ in return type.
	members                   map[string][]platform.Member
	super                     *class
	interfaces, allInterfaces []*class
	// lookupOrder is the class, its superclasses and then its interfaces. isHierarchyComplete is false if the platform
	// lacks a supertype.
	lookupOrder         []*class
	isHierarchyComplete bool
}

// findClass returns the class with the binary name, or nil.
func (a *platformAPI) findClass(name string) *class {
	c, known := a.classes[name]
	if known {
		return c
	}
	declared := a.FindClass(classfile.ToInternalName(name))
	if declared == nil {
		a.classes[name] = nil
		return nil
	}
	c = &class{Class: declared, name: name, isHierarchyComplete: true}
	c.members = make(map[string][]platform.Member, len(declared.Members))
	a.classes[name] = nil // until the supertypes are loaded, to break inheritance cycles
	for _, m := range declared.Members {
		key := classfile.FormatMember(m.Name, m.Descriptor)
		c.members[key] = append(c.members[key], m)
	}
	c.lookupOrder = []*class{c}
	if declared.Super != "" {
		c.super = a.findClass(classfile.ToBinaryName(declared.Super))
		c.addSupertype(c.super)
	}
	for _, interfaceName := range declared.Interfaces {
		direct := a.findClass(classfile.ToBinaryName(interfaceName))
		c.addSupertype(direct)
		if direct != nil {
			c.interfaces = append(c.interfaces, direct)
		}
	}
	for _, super := range c.lookupOrder[1:] {
		if !c.hasSuperclass(super) {
			c.allInterfaces = append(c.allInterfaces, super)
		}
	}
	a.classes[name] = c
	return c
}

func (c *class) addSupertype(super *class) {
	if super == nil {
		c.isHierarchyComplete = false
		return
	}
	c.isHierarchyComplete = c.isHierarchyComplete && super.isHierarchyComplete
	for _, ancestor := range super.lookupOrder {
		// An interface precedes its superinterfaces, because it is more specific.
		if index := slices.Index(c.lookupOrder, ancestor); index > 0 && ancestor.IsInterface() {
			c.lookupOrder = append(slices.Delete(c.lookupOrder, index, index+1), ancestor)
		} else if index < 0 {
			c.lookupOrder = append(c.lookupOrder, ancestor)
		}
	}
}

func (c *class) IsInterface() bool { return c.Flags.HasAny(classfile.Interface) }

func (c *class) GetSuperclass() *class          { return c.super }
func (c *class) ListDirectInterfaces() []*class { return c.interfaces }
func (c *class) ListAllInterfaces() []*class    { return c.allInterfaces }

// hasSuperclass does not rely on Flags, which some platforms do not record.
func (c *class) hasSuperclass(other *class) bool {
	return c.super != nil && (c.super == other || c.super.hasSuperclass(other))
}

// isAPI reports whether applications are meant to use the class.
func (c *class) isAPI() bool {
	// Heuristic for platforms without access flags: a name such as Outer$1 denotes an anonymous class.
	_, nested, _ := strings.Cut(c.name, "$")
	anonymous := nested != "" && '0' <= nested[0] && nested[0] <= '9'
	return c.Flags.HasAny(classfile.Public) && !c.Flags.HasAny(classfile.Synthetic) &&
		c.ExportStatus == platform.Supported && !anonymous
}

// resolveMember finds the declaration that a reference to a member of c resolves to,
// ignoring the private members of supertypes. An empty descriptor, on either
// side, matches any.
func (c *class) resolveMember(symbol usage.Symbol) (owner *class, member platform.Member) {
	findMember := func(owner *class) (platform.Member, bool) {
		for _, m := range owner.members[symbol.Member] {
			matches := symbol.Descriptor == "" || m.Descriptor == "" ||
				classfile.DecodeModifiedUTF8(m.Descriptor) == symbol.Descriptor
			if matches && (owner == c || !m.Flags.HasAny(classfile.Private)) {
				return m, true
			}
		}
		return platform.Member{}, false
	}
	isMethod := strings.HasSuffix(symbol.Member, ")")
	owner = lookup.FindMember(c, symbol.GetMemberName(), isMethod, func(owner *class) (classfile.Flags, bool) {
		m, isDeclared := findMember(owner)
		return m.Flags, isDeclared
	})
	if owner != nil {
		member, _ = findMember(owner)
	}
	return owner, member
}

// normalizePolymorphicSymbol returns the declared form of a signature-polymorphic method, whose descriptor differs at
// each call site (JVMS 2.9.3). It returns any other symbol unchanged.
func (c *class) normalizePolymorphicSymbol(symbol usage.Symbol) usage.Symbol {
	if c.name != "java.lang.invoke.MethodHandle" && c.name != "java.lang.invoke.VarHandle" {
		return symbol
	}
	declared := usage.Symbol{Class: symbol.Class, Member: symbol.GetMemberName() + "(java.lang.Object[])"}
	for _, m := range c.members[declared.Member] {
		if m.Flags.HasAny(classfile.Native | classfile.FlagsUnknown) {
			return declared
		}
	}
	return symbol
}

func isVisible(m platform.Member) bool {
	return m.Flags.HasAny(classfile.Public|classfile.Protected) && m.Name != classfile.ClassInitializer
}

func isVirtual(m platform.Member) bool {
	return classfile.IsMethodDescriptor(m.Descriptor) && m.Name != classfile.Constructor &&
		!m.Flags.HasAny(classfile.Static)
}
