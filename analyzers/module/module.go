// Package module defines the analyzer of the module graph.
package module

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/jpms"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report module graphs that the JVM rejects, and broken module services

With --module-path or --add-modules, it resolves modules as java does. It reports
missing, duplicate and invalid modules, cycles, split packages, and uses or
provides directives whose service the module cannot access.

It also reports what ServiceLoader rejects: a service that the calling module
does not declare with uses, and a provider that cannot be instantiated. A package
on the class path that a module also contains is a warning.`

// Analyzer reports errors of the module system.
var Analyzer = &analysis.Analyzer{
	Name:     "module",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer},
	Run:      run,
}

// arguments has the fields of a jpms.Error. Origin is the archive of Module.
type arguments struct{ Module, Origin, Subject, Other string }

// newKind takes a format in which %[1]s to %[4]s are the fields of arguments, and %[5]s is the target.
func newKind(name, format string) finding.Kind[arguments] {
	return finding.NewKind(name, func(a arguments, c finding.Context) string {
		return fmt.Sprintf(format, a.Module, a.Origin, a.Subject, a.Other, c.Target)
	})
}

const (
	findException       = "java/lang/module/FindException"
	resolutionException = "java/lang/module/ResolutionException"
	layerException      = "java/lang/LayerInstantiationException"
)

// errorKinds describes each jpms.ErrorKind. The JVM ignores one that has no exception, unless it has no modules.
var errorKinds = map[jpms.ErrorKind]struct {
	kind           finding.Kind[arguments]
	throws, advice string
}{
	jpms.NoModuleSystem: {
		newKind("no-module-system", "%[5]s has no module system"), "", "use the class path, or Java 9 or later",
	},
	jpms.InvalidModule: {
		newKind("invalid-module", "%[2]s is not a valid module: %[3]s"),
		findException, "correct it, or move it to the class path",
	},
	jpms.DuplicateModule: {
		newKind("duplicate-module", "%[3]s and %[2]s are in one directory, and both define module %[1]s"),
		findException, "keep only one of them",
	},
	jpms.ShadowedRoot: {
		newKind("shadowed-module", "module %[1]s in %[2]s is never loaded, since another of that name comes first"),
		"", "keep only one of them",
	},
	jpms.MissingModule: {
		newKind("missing-module", "module %[3]s, which %[1]s requires, is neither on the module path nor in %[5]s"),
		findException, "add it to the module path or, for a module of the JDK, to the run-time image",
	},
	jpms.Cycle: {
		newKind(
			"module-cycle",
			"modules require each other: %[3]s",
		),
		resolutionException,
		"remove one requires directive",
	},
	jpms.SplitPackage: {
		newKind("split-package", "modules %[4]s and %[1]s both contain package %[3]s"),
		layerException, "remove or merge one of them, or move both to the class path",
	},
	jpms.InaccessibleService: {
		newKind("inaccessible-service", "module %[1]s declares service %[3]s, but reads no module that exports it"),
		resolutionException, "require the module of the service, which must export its package",
	},
}

var hiddenPackage = newKind("hidden-package", "package %[3]s in %[2]s is never loaded, since module %[1]s contains it")

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	switch layer := unit.Graph.ClassPath.Layer; {
	case layer == nil:
	case unit.Archive != nil:
		checkServiceLoads(pass)
	default:
		for _, e := range layer.Errors {
			reportError(pass, e)
		}
		for _, m := range layer.Modules {
			checkProviders(pass, m)
		}
		for _, a := range unit.Graph.ClassPath.ListArchives() {
			checkHiddenPackages(pass, layer, a)
		}
	}
	return nil, nil
}

func reportError(pass *analysis.Pass, e jpms.Error) {
	description := errorKinds[e.Kind]
	a := arguments{Module: "--add-modules", Subject: e.Subject, Other: e.Other}
	p := classes.Problem{Advice: description.advice}
	p.Failure.Throws = description.throws
	if e.Module != nil {
		a.Module, a.Origin = e.Module.Name, message.FormatArchive(e.Module.Archive)
		p.File = getFile(e.Module)
	} else {
		p.File.Archive = classes.Of(pass).Graph.ClassPath.Inputs[0].Name
	}
	if e.Kind == jpms.ShadowedRoot {
		p.Severity = config.Warning
	}
	p.Detail = description.kind.With(a)
	classes.Report(pass, p)
}

func getFile(m *jpms.Module) classes.File {
	return classes.File{Archive: m.Archive.Name, Entry: m.DescriptorPath}
}

// checkHiddenPackages reports the first package of a class-path archive that each module hides.
func checkHiddenPackages(pass *analysis.Pass, layer *jpms.Layer, a *archive.Archive) {
	if layer.FindModule(a) != nil {
		return
	}
	isReported := map[*jpms.Module]bool{}
	for i := range a.Entries {
		pkg := classfile.GetPackage(a.Entries[i].GetClassName())
		if owner := layer.FindOwner(pkg); owner != nil && owner.Archive != nil && !isReported[owner] {
			isReported[owner] = true
			classes.Report(pass, classes.Problem{
				File: classes.File{
					Archive: a.Name,
				},
				Severity: config.Warning,
				Advice:   "keep the package in one archive",
				Detail: hiddenPackage.With(
					arguments{
						Module:  owner.Name,
						Origin:  message.FormatArchive(a),
						Subject: classfile.ToBinaryName(pkg),
					},
				),
			})
		}
	}
}
