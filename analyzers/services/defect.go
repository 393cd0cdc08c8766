package services

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// defect is a reason for which ServiceLoader throws on a list.
type defect struct {
	problem classes.Problem
	// index is the number of providers that the list yields before it.
	index int
	// failsInHasNext is false if only Iterator.next throws.
	failsInHasNext bool
	isMissing      bool
}

type invalidLine struct{ File, Text string }

var (
	invalidSyntax = finding.NewKind("invalid-service-file", func(a invalidLine, _ finding.Context) string {
		return fmt.Sprintf("%s has the line %+q, which is not a class name", a.File, a.Text)
	})
	missingProvider = finding.NewKind("missing-service-provider", func(a message.Absence, c finding.Context) string {
		return "service provider " + c.Symbol + " " + a.Format(c)
	})
	unrelatedProvider = message.NewDeclarationKind("unrelated-service-provider",
		"service provider %[2]s in %[3]s is not a subtype of %[4]s")
	abstractProvider = message.NewDeclarationKind("abstract-service-provider",
		"provider %[2]s of service %[4]s is abstract in %[3]s")
	inaccessibleProvider = message.NewDeclarationKind("inaccessible-service-provider",
		"provider %[2]s of service %[4]s is not public in %[3]s")
	missingConstructor = message.NewDeclarationKind("service-provider-constructor",
		"provider %[2]s of service %[4]s has no public constructor without parameters in %[3]s")
)

func findDefects(pass *analysis.Pass, file reachability.ServiceFile) (defects []defect) {
	advice := "correct " + file.Path + " in " + message.FormatArchive(file.Archive)
	if file.InvalidName != "" {
		defects = append(defects, defect{failsInHasNext: true, problem: classes.Problem{
			Symbol: classfile.ToBinaryName(file.Interface), Advice: advice,
			Detail: invalidSyntax.With(invalidLine{file.Path, file.InvalidName}),
		}})
	}
	isSeen := map[string]bool{}
	for _, name := range file.Providers {
		// Spring Boot's launcher has providers of its own, which are not checked as code.
		if isSeen[name] || file.Archive.FindResource(name+".class") != nil {
			continue
		}
		if d := checkProvider(
			pass,
			classes.Of(pass).Graph.LoadClass(name),
			file.Interface,
		); !d.problem.Detail.IsZero() {
			d.index = len(isSeen)
			d.problem.Advice = advice
			defects = append(defects, d)
		}
		isSeen[name] = true
	}
	return defects
}

// checkProvider returns a defect without a Detail if c is valid, or has a finding of another analyzer.
func checkProvider(pass *analysis.Pass, c *graph.Class, service string) defect {
	g := classes.Of(pass).Graph
	// Java 9 moved the loading of the class and the lookup of its constructor to hasNext.
	d := defect{problem: classes.Problem{Symbol: c.String(), Provider: c}, failsInHasNext: g.Target.Release >= 9}
	declaration := message.Declaration{Origin: message.GetOrigin(c), OtherClass: classfile.ToBinaryName(service)}
	switch {
	case c.Origin == graph.Missing:
		d.isMissing = true
		d.problem.Detail = missingProvider.With(message.ExplainMissingClass(message.GetPackages(pass), c).Absence)
		if !g.IsCertainlyMissing(c) {
			d.problem.Severity = config.Warning
		}
	case !c.HasClassFile() || c.HasLoadError():
	case g.ClassPath.Layer.FindModule(c.Batch.Archive).IsExplicit(): // the module analyzer has the rules for those
	case g.LoadClass(service).Exists() && c.IsProvablyNotSubtypeOf(g.LoadClass(service)):
		d.problem.Detail = unrelatedProvider.With(declaration)
	case !c.FindDeclared(summary.SigOf(classfile.Constructor, "()V")).HasAnyKnownFlag(classfile.Public):
		d.problem.Detail = missingConstructor.With(declaration)
	case c.HasAnyKnownFlag(classfile.Abstract):
		d.problem.Detail = abstractProvider.With(declaration)
		d.failsInHasNext = false
	case !c.IsPublic():
		d.problem.Detail = inaccessibleProvider.With(declaration)
		d.failsInHasNext = false
	}
	return d
}
