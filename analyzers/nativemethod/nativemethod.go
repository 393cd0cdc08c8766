// Package nativemethod defines the analyzer of native methods that were relocated without their JNI symbols.
package nativemethod

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf16"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report native methods that shading separated from their JNI symbols

The JVM links a native method to a symbol that contains the name of its package,
and shading does not rename the symbols of a native library. A method is reported
if the libraries in its archive do not mention its package, but export a symbol for
the same class and method in another package. Of several libraries with one file
name, only the first is read. It must be ELF, Mach-O or PE, and at most 64 MB.

The call throws an UnsatisfiedLinkError unless a library that tass cannot see
supplies the method, so that is a warning.`

// Analyzer reports relocated native methods.
var Analyzer = &analysis.Analyzer{
	Name:     "nativemethod",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, reachability.Analyzer, symbolsAnalyzer},
	Run:      run,
}

type arguments struct {
	Library, ExportedSymbol string `identity:"-"`
}

var (
	relocatedMethod = finding.NewKind("relocated-native-method", func(a arguments, c finding.Context) string {
		return fmt.Sprintf("native method %s has no JNI symbol; %s has %s", c.Symbol, a.Library, a.ExportedSymbol)
	})
	relocatedMethods = finding.NewKind("relocated-native-methods", func(a message.Origin, _ finding.Context) string {
		return fmt.Sprintf("%s has native methods that were relocated without their JNI symbols", a)
	})
)

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Archive == nil {
		return nil, nil
	}
	symbols := getSymbolTable(pass, unit.Archive)
	if len(symbols.libraries) == 0 {
		return nil, nil
	}
	for c := range unit.ListClasses() {
		for m := range c.ListMethods {
			if m.Flags.HasAny(classfile.Native) && c.Status == graph.Loaded &&
				reachability.Of(pass).IsMemberReachable(c, m.Index, summary.InvokeStatic) {
				checkMethod(pass, symbols, m)
			}
		}
	}
	return nil, nil
}

func checkMethod(pass *analysis.Pass, symbols *symbolTable, m graph.Member) {
	c := m.Class
	if symbols.mentionsPrefix(symbolPrefix + mangleName(strings.TrimSuffix(c.Name, path.Base(c.Name)))) {
		return
	}
	name, _ := m.GetNames()
	if s, found := symbols.findBySuffix(mangleName("/" + path.Base(c.Name) + "/" + name)); found {
		classes.Report(pass, classes.Problem{
			Place:    m.GetPosition(),
			Severity: config.Warning,
			Symbol:   m.String(),
			Detail: relocatedMethod.With(
				arguments{s.library, s.name},
			),
			Cause:   relocatedMethods.With(message.GetOrigin(c)),
			Failure: guard.Failure{Throws: "java/lang/UnsatisfiedLinkError"},
			Advice:  "exclude the classes with native methods from relocation",
		})
	}
}

// mangleName escapes a name in internal form (JNI specification, "Resolving Native Method Names").
func mangleName(name string) string {
	var mangled []byte
	for _, unit := range utf16.Encode([]rune(classfile.DecodeModifiedUTF8(name))) {
		switch {
		case unit == '/':
			mangled = append(mangled, '_')
		case unit == '_':
			mangled = append(mangled, "_1"...)
		case isAlphanumeric(rune(unit)):
			mangled = append(mangled, byte(unit))
		default:
			mangled = fmt.Appendf(mangled, "_0%04x", unit)
		}
	}
	return string(mangled)
}

func isAlphanumeric(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
