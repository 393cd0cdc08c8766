package message

import (
	"cmp"
	"fmt"

	"tass/classfile"
	"tass/classfile/artifact"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/driver/finding"
)

type packageAbsence struct {
	Package string
	Absence Absence
}

var (
	missingPackage = finding.NewKind("missing-package", func(a packageAbsence, c finding.Context) string {
		return fmt.Sprintf("the code needs package %s, which %s", a.Package, a.Absence.Format(c))
	})
	incompleteArchive = finding.NewKind("incomplete-archive", func(archive string, _ finding.Context) string {
		return "classes are missing from the packages of " + archive
	})
	missingLibrary = finding.NewKind("missing-library", func(packageName string, _ finding.Context) string {
		return "nothing under " + packageName + " is on the class path"
	})
)

// ExplainMissingClass explains a class whose origin is graph.Missing.
func ExplainMissingClass(packages *Packages, c *graph.Class) Explanation {
	if e, isExplained := explainAbsentModule(packages.graph, c); isExplained {
		return e
	}
	if other := packages.graph.Loader.FindClass(c.Name); other != nil && other.HasClassFile() {
		advice := fmt.Sprintf("%s has it, but a class loader does not see the classes of its children", GetCopy(other))
		return Explanation{Absence: Absence{IsThirdParty: true}, Advice: advice}
	}
	if c.Provider == platform.ThirdParty {
		return explainMissingLibrary(packages, c)
	}
	g := packages.graph
	history := g.Platform.GetHistory(c.Name, "", "")
	e := explainHistory(g, history)
	e.Advice = cmp.Or(findClassReplacement(c.Name, history), e.Advice)
	if c.Provider == platform.Unbundled {
		e.Cause = missingPackage.With(packageAbsence{classfile.ToBinaryName(c.GetPackage()), e.Absence})
	}
	for location := range g.ListLibraryCopies(c.Name) {
		e.ShadowedCopy, e.Advice = FormatArchive(location.Archive), "move the class to a package of its own"
		return e
	}
	if c.Provider == platform.UnknownProvider {
		e.IsUncertain = true
		e.Advice = cmp.Or(
			e.Advice,
			"it is an internal class that some JDKs or operating systems may have; "+
				"pass the JDK as --platform to check it",
		)
	} else if c.Provider == platform.Unbundled && !g.ClassPath.Complete {
		e.Advice = cmp.Or(e.Advice, "add a library that has it") + "; pass --classpath to have tass search it"
	}
	return e
}

// explainMissingLibrary gives the classes of one absent library one cause: the
// outermost package of which the class path has no class.
func explainMissingLibrary(packages *Packages, c *graph.Class) Explanation {
	archives := packages.getArchives()
	e := Explanation{Absence: Absence{IsThirdParty: true}}
	name := c.GetPackage()
	if a := archives[name]; a != nil {
		e.Cause = incompleteArchive.With(FormatArchive(a))
		e.Advice = FormatArchive(
			a,
		) + " has its package; the code may have been compiled against another version of that"
		return e
	}
	e.Advice = "add the library to the class path, or suppress this if the code that needs it never runs"
	if name == "" {
		return e
	}
	for vendor := artifact.GetVendor(name); name != vendor; {
		parent := classfile.GetPackage(name)
		if _, exists := archives[parent]; exists {
			break
		}
		name = parent
	}
	e.Cause = missingLibrary.With(classfile.ToBinaryName(name))
	return e
}
