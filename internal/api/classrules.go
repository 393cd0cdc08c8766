package api

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// replacementRules find the changes after which comparing the members is pointless. The first match applies.
var replacementRules = []func(*classPair) *change{
	checkClassRemoved, checkClassLoading, checkClassAccess, checkClassKind,
}

var classRules = []func(*classPair) []*change{
	checkInstantiation, checkExtensibility, checkSupertypes, checkPermittedSubclasses,
}

// loadsClass reports whether u makes the JVM load the class.
func (p *classPair) loadsClass(u use) bool {
	return slices.ContainsFunc(slices.Collect(u.ListLoadedClasses), p.isOldClass)
}

// isOldClass compares names, since each client has a graph of its own.
func (p *classPair) isOldClass(c *graph.Class) bool { return c != nil && c.Name == p.old.Name }

func (p *classPair) isSubtype(c *graph.Class) bool {
	return c != nil && findSupertype(c, p.old.Name) != nil
}

func findSupertype(c *graph.Class, name string) *graph.Class {
	for super := range c.ListSupertypes {
		if super.Name == name {
			return super
		}
	}
	return nil
}

// JLS 13.3.
func checkClassRemoved(p *classPair) *change {
	if p.new.Exists() || p.new.Origin == graph.Invalid {
		return nil
	}
	c := classRemoved.newChange(graph.NoClassDefFoundError, p.loadsClass)
	c.breaksEveryUse = true
	if name := p.old.GetPackage(); !p.walker.new.packages[name] && name != "" {
		c.cause = packageRemoved.With(classfile.ToBinaryName(name))
	}
	return c
}

// JLS 13.4.4. A supertype that both releases lack is an optional dependency.
func checkClassLoading(p *classPair) *change {
	var c *change
	if p.new.HasLoadError() {
		throws := p.new.GetLoadError()
		if p.new.Origin == graph.Invalid {
			throws = graph.ClassFormatError
		}
		c = classUnloadable.newChange(throws, p.loadsClass, "", p.new.UnresolvedType.String())
	}
	for super := range p.new.ListSupertypes {
		if c == nil && !super.Exists() && p.walker.new.config.Complete && !p.isUnknownInOld(super.Name) {
			c = classUnloadable.newChange(graph.NoClassDefFoundError, p.loadsClass, "", super.String())
		}
	}
	if c != nil {
		c.breaksEveryUse = true
	}
	return c
}

func (p *classPair) isUnknownInOld(name string) bool {
	super := findSupertype(p.old, name)
	return super != nil && !super.Exists()
}

// JLS 13.4.3.
func checkClassAccess(p *classPair) *change {
	failure := p.checkClassLink(summary.RefClassConstant)
	if failure.Kind != graph.PackagePrivateClass {
		return nil
	}
	c := classLessAccessible.newChange(failure.Throws, func(u use) bool {
		return p.isOldClass(u.Owner) && p.loadsClass(u) && u.Use != summary.RefAssignability
	})
	c.breaksEveryUse = true
	return c
}

func (p *classPair) checkClassLink(kind summary.RefKind) graph.Failure {
	return p.walker.new.CheckLink(p.walker.new.outsider, &graph.Link{Owner: p.new, Use: kind})
}

// checkDerivation links a direct subtype that a client compiled against the old class.
func (p *classPair) checkDerivation() graph.Failure {
	if p.old.IsInterface() {
		return p.checkClassLink(summary.RefInterface)
	}
	return p.checkClassLink(summary.RefSuperclass)
}

// JVMS 5.3.5 and 5.4.3.3. References to fields, and to the methods of Object, do not depend on the kind.
func checkClassKind(p *classPair) *change {
	if p.old.IsInterface() == p.new.IsInterface() {
		return nil
	}
	isAffected := isExtensible(p.old)
	for m := range listMembers(p.old) {
		isCallable := m.IsMethod() && !m.IsConstructor() && m.Flags.HasAny(classfile.Public)
		isAffected = isAffected || isCallable && m.Class.Name != classfile.Object
	}
	if !isAffected {
		return nil
	}
	kind := classNowInterface
	if p.old.IsInterface() {
		kind = interfaceNowClass
	}
	return kind.newChange(graph.IncompatibleClassChangeError, func(u use) bool {
		return p.isOldClass(u.Owner) && (u.Use.IsCall() || u.Use.IsInheritance() || u.Use == summary.RefLambda)
	})
}

// JLS 13.4.1.
func checkInstantiation(p *classPair) []*change {
	failure := p.checkClassLink(summary.RefInstantiation)
	if failure.Kind == graph.NoFailure || !p.old.HasNoKnownFlags(classfile.Abstract|classfile.Interface) ||
		!hasConstructor(p.old, classfile.Public) {
		return nil
	}
	return []*change{classNowAbstract.newChange(failure.Throws, func(u use) bool {
		return p.isOldClass(u.Owner) && u.Use == summary.RefInstantiation
	})}
}

// JLS 13.4.2 and 13.5.2.
func checkExtensibility(p *classPair) []*change {
	if p.oldSubclass == nil || p.newSubclass != nil {
		return nil
	}
	failure, kind := p.checkDerivation(), classNowSealed
	if failure.Kind == graph.FinalSuperclass {
		kind = classNowFinal
	}
	c := kind.newChange(failure.Throws, func(u use) bool {
		return p.isOldClass(u.Owner) && (u.Use.IsInheritance() || u.Use == summary.RefLambda)
	})
	c.isImplementersOnly = true
	return []*change{c}
}

// JLS 13.4.4 and 13.5.3. The verifier rejects a conversion to a class; one to an interface fails when it is used.
func checkSupertypes(p *classPair) (changes []*change) {
	for super := range p.old.ListSupertypes {
		if !p.isLostSupertype(super) || !p.walker.old.includesClass(super) {
			continue
		}
		target := p.walker.new.LoadClass(super.Name)
		if super.Origin == graph.Input && !target.Exists() {
			continue // reported as a removed class
		}
		throws := graph.VerifyError
		if !target.HasNoKnownFlags(classfile.Interface) {
			throws = graph.IncompatibleClassChangeError
		}
		if target.IsInterface() && target.Members.Len() == 0 {
			throws = "java/lang/ClassCastException"
		}
		c := supertypeRemoved.newChange(throws, func(u use) bool {
			isInherited := u.Member.Exists() && u.Member.Class.Name == super.Name && p.isSubtype(u.Owner)
			return isInherited || u.Owner.Name == super.Name && p.isSubtype(u.OperandType)
		}, super.String())
		c.cause, c.isInheritable = supertypesLost.With(p.old.String()), true
		// A dependency does not extend a class of the library.
		changes = append(changes, c.markUncertain(p.new.UnresolvedType != nil && super.Origin != graph.Input))
	}
	return changes
}

func (p *classPair) isLostSupertype(super *graph.Class) bool {
	return super.Name != classfile.Object && findSupertype(p.new, super.Name) == nil
}

// JLS 13.4.2.1 and 13.5.2: the change links, but invalidates the exhaustiveness of a switch.
func checkPermittedSubclasses(p *classPair) (changes []*change) {
	if !p.old.IsSealed() || !p.new.HasClassFile() || p.old.HasAnyKnownFlag(classfile.Enum) {
		return nil
	}
	known := listPermitted(p.old)
	for _, name := range listPermitted(p.new) {
		if !slices.Contains(known, name) {
			c := subclassPermitted.newChange("java/lang/MatchException", nil, "", name)
			c.isWarning = true
			changes = append(changes, c)
		}
	}
	return changes
}

func listPermitted(c *graph.Class) (names []string) {
	file := c.ReadBody().File
	indexes := file.Attributes.ReadIndexes(&file.Pool, "PermittedSubclasses")
	for i := range indexes.Len() {
		names = append(names, classfile.ToBinaryName(file.Pool.ReadClassName(indexes.GetIndex(i))))
	}
	return names
}
