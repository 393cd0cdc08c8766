// Package mainclass defines the analyzer of jars that java -jar cannot launch.
package mainclass

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report jars that java -jar cannot launch

The Main-Class of an input jar must exist, and have a main method that the target
accepts. For Spring Boot's launcher, so must the Start-Class, and the nested jars
must be stored without compression.

That is an error in the first input and in a Spring Boot jar. In another input,
which is more likely to be used as a library, it is a warning.`

// Analyzer reports jars that cannot be launched.
var Analyzer = &analysis.Analyzer{
	Name: "mainclass", Doc: doc, Requires: []*analysis.Analyzer{classes.Analyzer}, Run: run,
}

type arguments struct{ Archive, Attribute, Reason string }

var (
	unlaunchableClass = finding.NewKind("unlaunchable-class", func(a arguments, c finding.Context) string {
		return fmt.Sprintf("%s %s of %s %s", a.Attribute, c.Symbol, a.Archive, a.Reason)
	})
	missingStartClass = finding.NewKind("missing-start-class", func(jar string, _ finding.Context) string {
		return "the manifest of " + jar + " has no Start-Class, which Spring Boot's launcher requires"
	})
	unterminatedMainClass = finding.NewKind("unterminated-main-class", func(jar string, _ finding.Context) string {
		return "the JVM ignores the Main-Class of " + jar + ", because no line break ends it"
	})
	compressedLibrary = finding.NewKind("compressed-nested-jar", func(entry string, _ finding.Context) string {
		return entry + " is compressed, so Spring Boot's launcher cannot open it"
	})
	compressedLibraries = finding.NewKind("compressed-nested-jars", func(jar string, _ finding.Context) string {
		return jar + " has compressed nested jars, which Spring Boot's launcher cannot open"
	})
)

// checker checks one executable jar.
type checker struct {
	pass     *analysis.Pass
	graph    *graph.Graph
	jar      *archive.Archive
	severity config.Severity
}

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Archive != nil || unit.Graph.Target.APILevel > 0 {
		return nil, nil
	}
	for i, input := range unit.Graph.ClassPath.Inputs {
		namesMainClass := input.Manifest.Executable || hasUnterminatedMainClass(input.GetManifestText())
		// The launcher ignores the Main-Class of a jar that names a JavaFX application.
		if !namesMainClass || input.IsFileTree() || input.GetMainAttribute("JavaFX-Application-Class") != "" {
			continue
		}
		k := checker{pass, unit.Graph, input.Archive, config.Warning}
		if i == 0 || input.Standalone {
			k.severity = config.Error
		}
		if input.Manifest.Executable {
			k.checkMainClass()
		} else {
			k.reportManifest(classes.Problem{
				Detail: unterminatedMainClass.With(message.FormatArchive(k.jar)),
				Advice: "end the manifest with a line break",
			})
		}
	}
	return nil, nil
}

func hasUnterminatedMainClass(manifest []byte) bool {
	lastLine := manifest[bytes.LastIndexAny(manifest, "\r\n")+1:]
	return bytes.HasPrefix(bytes.ToLower(lastLine), []byte("main-class: "))
}

func (k checker) readClassName(attribute string) string {
	return classfile.ToInternalName(strings.TrimSpace(k.jar.GetMainAttribute(attribute)))
}

func (k checker) checkMainClass() {
	const attribute = "Main-Class"
	name := k.readClassName(attribute)
	// java -jar searches the root of the jar. Spring Boot's launcher is there, but is not checked as code.
	isInJar := k.jar.FindResource(name+".class") != nil ||
		slices.ContainsFunc(k.jar.Entries, func(e archive.Entry) bool {
			return e.GetClassName() == name && int(e.Release) <= k.graph.Target.Release &&
				(e.Release > 0 || e.Path == name+".class")
		})
	if isInJar && strings.HasPrefix(name, "org/springframework/boot/loader/") {
		k.checkSpringBoot()
		return
	}
	c := k.graph.LoadClass(name)
	hasClassPath := k.jar.GetMainAttribute("Class-Path") != ""
	switch {
	case isInJar, c.Origin == graph.Platform, hasClassPath && c.Origin != graph.Missing:
		k.reportClass(attribute, name, findLaunchDefect(c, k.graph.Target.Release))
	case c.HasClassFile() && c.Batch.Archive != k.jar:
		k.severity = config.Warning // a script may launch it with a class path
		k.reportClass(attribute, name, "is in another archive, and the manifest has no Class-Path")
	default:
		k.reportClass(attribute, name, "is not in the jar")
	}
}

func (k checker) checkSpringBoot() {
	const attribute = "Start-Class"
	jarName := message.FormatArchive(k.jar)
	for _, entry := range k.jar.ListCompressedLibraries() {
		classes.Report(k.pass, classes.Problem{
			File: classes.File{Archive: k.jar.Name, Entry: entry}, Severity: k.severity,
			Detail: compressedLibrary.With(entry), Cause: compressedLibraries.With(jarName),
			Advice: "store nested jars without compression, as jar --no-compress does",
		})
	}
	if !k.jar.HasFixedClassPath() {
		return // properties may supply the class and its class path
	}
	name := k.readClassName(attribute)
	if name == "" {
		k.reportManifest(classes.Problem{Detail: missingStartClass.With(jarName)})
		return
	}
	switch c := k.graph.LoadClass(name); {
	case c.Origin <= graph.Missing:
		k.reportClass(attribute, name, "is not in the jar")
	case c.Exists() && len(c.FindMembersByName(summary.SigOf("main", "()V"))) == 0:
		k.reportClass(attribute, name, "declares no main method") // the launcher calls getDeclaredMethod
	}
}

// reportClass reports nothing if reason is empty.
func (k checker) reportClass(attribute, name, reason string) {
	if reason != "" {
		k.reportManifest(classes.Problem{
			Symbol: classfile.ToBinaryName(name),
			Detail: unlaunchableClass.With(arguments{message.FormatArchive(k.jar), attribute, reason}),
		})
	}
}

func (k checker) reportManifest(p classes.Problem) {
	p.File = classes.File{Archive: k.jar.Name, Entry: "META-INF/MANIFEST.MF"}
	p.Severity, p.IsForAuthor = k.severity, k.severity != config.Error
	p.Advice = cmp.Or(p.Advice, "name the class that has the main method in the manifest")
	classes.Report(k.pass, p)
}
