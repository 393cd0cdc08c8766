package forbidden

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

const ignoreMissingAdvice = "if it may be absent, put @ignoreMissingClasses before it in a signature file, " +
	"or set ignore-missing-classes in its [[forbidden.rule]]"

// validateUnknownClass handles a rule whose class nothing defines or references.
func (v validator) validateUnknownClass(r *resolvedRule) validationResult {
	if v.getClassIndex().hasPackage(r.owner) {
		return newFailure(wrongSymbolKind, "%s is a package; for its classes, write %[1]s.* or %[1]s.**", r.class)
	}
	if dot := strings.LastIndexByte(r.class, '.'); dot >= 0 && r.kind == classKind {
		outer, member := r.class[:dot], r.class[dot+1:]
		const format = "there is no class %s; for a member, write %s#%s"
		switch c := v.findClass(v.resolveName(outer)); {
		case hasMemberNamed(c, member, "()V"):
			return newFailure(wrongSymbolKind, format+"(**)", r.class, outer, member)
		case hasMemberNamed(c, member, "I"):
			return newFailure(wrongSymbolKind, format, r.class, outer, member)
		case isCapitalized(path.Base(classfile.ToInternalName(outer))) && !isCapitalized(member):
			return newFailure(missingClass, format+" or %[2]s#%[3]s(**)", r.class, outer, member)
		case c != nil && c.Exists():
			return newFailure(missingClass, "there is no class %s; %s", r.class, ignoreMissingAdvice)
		}
	}
	switch {
	case !v.isCertainlyAbsent(r.owner):
		return v.validateParameters(r)
	case isUnqualified(r.owner):
		suggestion := v.suggestClass(r.owner)
		return newFailure(missingClass, "there is no class %s; write it with its package%s", r.class, suggestion)
	}
	return newFailure(missingClass, "there is no class %s; %s", r.class, ignoreMissingAdvice)
}

// hasMemberNamed tests for a field or a method, as descriptor indicates. c may be nil.
func hasMemberNamed(c *graph.Class, name, descriptor string) bool {
	if c == nil {
		return false
	}
	return slices.ContainsFunc(slices.Collect(c.ListSupertypes), func(super *graph.Class) bool {
		return len(super.FindMembersByName(summary.SigOf(name, descriptor))) > 0
	})
}

// isCertainlyAbsent reports whether no library outside the class path can supply an unknown class.
func (v validator) isCertainlyAbsent(class string) bool {
	provider := v.graph.Platform.GetProvider(class)
	return isUnqualified(class) || provider == platform.PlatformOnly ||
		provider == platform.ThirdParty && (v.complete || isJDKPackage(classfile.GetPackage(class)))
}

// isJDKPackage reports whether a current JDK would ignore a library's class in pkg.
func isJDKPackage(pkg string) bool {
	newest, _ := platform.OpenJava(platform.Newest) // it is built in
	return newest.OwnsPackage(pkg)
}

// isUnqualified reports whether a name lacks a package, as Date and Map/Entry do.
func isUnqualified(class string) bool { return !strings.Contains(class, "/") || isCapitalized(class) }

func isCapitalized(name string) bool {
	initial, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(initial)
}

// suggestClass lists the known classes with the simple name of class.
func (v validator) suggestClass(class string) string {
	const maxSuggestions = 3
	var suggestions []string
	suffix := "/" + strings.ReplaceAll(class, "/", "$")
	for _, name := range v.getClassIndex() {
		if strings.HasSuffix(name, suffix) && len(suggestions) < maxSuggestions && v.isPublic(name) {
			suggestions = append(suggestions, classfile.ToBinaryName(name))
		}
	}
	if len(suggestions) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", strings.Join(suggestions, " or "))
}

func (v validator) isPublic(name string) bool {
	c := v.findClass(name)
	return c != nil && c.IsPublic()
}

// validateGlob accepts a glob that matches a known class. Even with a complete class path, it does
// not reject a glob for a library, since its purpose may be to prevent the use of that library.
func (v validator) validateGlob(r *resolvedRule) validationResult {
	if getJavaClassIndex().hasMatch(r) || v.getClassIndex().hasMatch(r) {
		return validationResult{status: resolved}
	}
	pkg := classfile.GetPackage(r.getLiteralPrefix())
	rest := strings.TrimPrefix(r.owner[len(pkg):], "/")
	isOnePackage := !strings.Contains(rest, "/") && !strings.Contains(rest, "**")
	switch outer := v.findClass(v.resolveName(pkg)); {
	case pkg != "" && outer != nil:
		const format = "%s matches no class; write %s for the class and its members, or %[2]s$* for nested classes"
		return newFailure(wrongSymbolKind, format, r.class, outer)
	case isCapitalized(r.owner), pkg == "" && isOnePackage:
		return newFailure(missingClass, "%s matches no class; start it with a package, or with **. for any", r.class)
	case strings.HasPrefix(r.owner, "java/"), isOnePackage && isJDKPackage(pkg):
		return newFailure(missingClass, "%s matches no class of any Java release", r.class)
	}
	return validationResult{status: inconclusive}
}

// classIndex is a sorted list of internal class names.
type classIndex []string

// createClassIndex lists the classes of the platform and the libraries, and those that the inputs
// define or reference.
func createClassIndex(g *graph.Graph) classIndex {
	index := slices.Collect(g.Platform.ListClasses())
	for _, batch := range g.Batches {
		for t := range batch.ListClassNames() {
			index = append(index, batch.GetName(t))
		}
	}
	for _, library := range g.ClassPath.Libraries {
		for i := range library.Entries {
			index = append(index, library.Entries[i].GetClassName())
		}
	}
	slices.Sort(index)
	return slices.Compact(index)
}

// getJavaClassIndex returns the classes of all Java releases.
var getJavaClassIndex = sync.OnceValue(func() classIndex { return slices.Sorted(platform.ListJavaClasses()) })

func (index classIndex) filterByPrefix(prefix string) classIndex {
	start, _ := slices.BinarySearch(index, prefix)
	end, _ := slices.BinarySearch(index, prefix+"\xff") // no name has this byte
	return index[start:end]
}

func (index classIndex) hasPackage(pkg string) bool { return len(index.filterByPrefix(pkg+"/")) > 0 }

func (index classIndex) hasMatch(glob *resolvedRule) bool {
	return slices.ContainsFunc(index.filterByPrefix(glob.getLiteralPrefix()), glob.matchesClass)
}
