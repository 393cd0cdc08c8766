package forbidden

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/config"
)

// validator distinguishes an invalid rule, which can never match, from one for another target or
// for a library that is not on the class path.
type validator struct {
	*nameResolver
	// complete is set if no library is missing from the class path.
	complete      bool
	getClassIndex func() classIndex
}

func newValidator(g *graph.Graph, complete bool) validator {
	return validator{newNameResolver(g), complete, sync.OnceValue(func() classIndex { return createClassIndex(g) })}
}

func (v validator) validateRule(r *resolvedRule) validationResult {
	if r.kind == globKind {
		return v.validateGlob(r)
	}
	switch c := v.findClass(r.owner); {
	case c != nil && c.Exists():
		return v.validateMember(r, c)
	case v.isInOtherVersion(r.owner) || len(listJavaVersions(r.owner)) > 0:
		return v.validateMember(r, &graph.Class{Name: r.owner})
	case c == nil:
		return v.validateUnknownClass(r)
	case r.isMember():
		return v.validateParameters(r)
	}
	return validationResult{status: resolved} // the inputs reference the class
}

func (v validator) validateMember(r *resolvedRule, c *graph.Class) validationResult {
	if !r.isMember() {
		return validationResult{status: resolved}
	}
	owners := slices.Collect(c.ListSupertypes)
	if r.name == classfile.Constructor {
		owners = owners[:1]
	}
	for _, owner := range owners {
		for _, m := range owner.FindMembersByName(r.getNameKey()) {
			if _, descriptor := m.GetNames(); r.matchesDescriptor(descriptor) {
				return validateNotConstant(m)
			}
		}
	}
	for _, owner := range owners {
		if !owner.HasClassFile() && v.hasInOtherVersion(owner.Name, r) {
			return validationResult{status: resolved}
		}
	}
	if c.UnresolvedType != nil && r.name != classfile.Constructor {
		return v.validateParameters(r) // the unresolved supertype may declare it
	}
	if r.kind == overloadsKind && v.graph.Target.APILevel > 0 && !c.HasClassFile() {
		return validationResult{status: inconclusive} // the history of other API levels is keyed by descriptor
	}
	return validationResult{missingMember, func() error {
		var members []string
		for _, owner := range owners {
			for m := range owner.ListMembers {
				members = append(members, classfile.FormatMember(m.GetNames()))
			}
		}
		memberText := strings.TrimPrefix(r.String(), r.class+"#")
		return fmt.Errorf("class %s has no member %s%s", c, memberText, suggestMember(r, memberText, members))
	}}
}

// validateNotConstant rejects a field whose value compilers inline (JLS 13.1).
func validateNotConstant(m graph.Member) validationResult {
	if m.IsMethod() || !m.HasAnyKnownFlag(classfile.Static) || !m.HasAnyKnownFlag(classfile.Final) {
		return validationResult{status: resolved}
	}
	if m.Class.HasClassFile() {
		if f := m.Class.ReadBody().File; m.Index.GetDeclaration(f).Attributes.Find(&f.Pool, "ConstantValue") != nil {
			return newFailure(missingMember,
				"%s is a compile-time constant, which no class file references", m.String())
		}
		return validationResult{status: resolved}
	}
	// Platforms record no ConstantValue. Java SE follows the naming convention; Android's SDK_INT does not.
	name, descriptor := m.GetNames()
	hasConstantType := !classfile.IsReference(descriptor) || descriptor == "Ljava/lang/String;"
	if hasConstantType && name == strings.ToUpper(name) && strings.HasPrefix(m.Class.Name, "java") {
		return validationResult{status: likelyConstant}
	}
	return validationResult{status: resolved}
}

// suggestMember prefers the members that have the rule's member name.
func suggestMember(r *resolvedRule, memberText string, members []string) string {
	hasOtherName := func(m string) bool { return m != r.member && !strings.HasPrefix(m, r.member+"(") }
	sameNamed := slices.DeleteFunc(slices.Clone(members), hasOtherName)
	switch {
	case len(sameNamed) > 0 && r.kind == fieldKind:
		return fmt.Sprintf("; %s(**) matches every method of that name", r.member)
	case len(sameNamed) > 0:
		slices.Sort(sameNamed)
		return "; it has " + strings.Join(slices.Compact(sameNamed), ", ")
	}
	return suggestName(memberText, members)
}

func suggestName(name string, valid []string) string {
	if closest, ok := config.FindClosestName(name, valid); ok {
		return fmt.Sprintf("; did you mean %s?", closest)
	}
	return ""
}

// hasInOtherVersion reports whether a class has the member on another version
// of this platform, or on any release of Java.
func (v validator) hasInOtherVersion(class string, r *resolvedRule) bool {
	if isVersionDependent(v.graph.Platform.GetHistory(class, r.name, r.parameterDescriptor)) {
		return true
	}
	isMatch := func(m platform.Member) bool { return m.Name == r.name && r.matchesDescriptor(m.Descriptor) }
	return slices.ContainsFunc(listJavaVersions(class), func(c *platform.Class) bool {
		return slices.ContainsFunc(c.Members, isMatch)
	})
}

// listJavaVersions returns the definition of class in each Java release that has it.
func listJavaVersions(class string) (versions []*platform.Class) {
	for release := platform.Oldest; release <= platform.Newest; release++ {
		java, _ := platform.OpenJava(release) // it is built in
		if c := java.FindClass(class); c != nil {
			versions = append(versions, c)
		}
	}
	return versions
}

// validateParameters validates the parameter types of a rule whose member declaration is unavailable.
func (v validator) validateParameters(r *resolvedRule) validationResult {
	for t := range classfile.ListParameterTypes(r.parameterDescriptor) {
		switch class, _ := classfile.ParseElementType(t); {
		case class == "" || v.isKnown(class):
		case isUnqualified(class):
			return newFailure(missingClass, "write the type %s with its package", classfile.ToBinaryName(class))
		case v.isCertainlyAbsent(class):
			return newFailure(missingClass, "the parameter type %s does not exist", classfile.ToBinaryName(class))
		}
	}
	return validationResult{status: inconclusive}
}
