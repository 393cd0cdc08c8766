// Package metadata defines the analyzer of what reflection resolves on behalf of a program.
//
// The JVM does not link enum constants by name, annotation elements, generic signatures or InnerClasses, so a
// defect in them is harmless until a platform method reads it. The analyzer therefore starts from those calls.
package metadata

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/operations"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/driver/finding"
)

const doc = `report class metadata that reflection cannot resolve, where the code reads it

Obfuscation, minimization and version conflicts can break what the JVM never
links. This analyzer checks these reads:

  - EnumMap, EnumSet and valueOf, for an enum without its values method.
  - An annotation element whose enum constant, class or value is missing.
  - A field updater whose field is missing, not volatile or of another type.
  - getGenericSuperclass, getGenericType and similar methods, for a missing type
    argument.
  - getSimpleName, getEnclosingClass, getDeclaredClasses and similar methods, for
    an outer or member class that is missing or disagrees on InnerClasses.

A read of a constant class, or of a member that is looked up by a constant name,
is an error. A read of this.getClass() is a warning for each affected class.
Other reads, such as those of a framework that scans classes, are not checked.`

// Analyzer reports unresolvable metadata.
var Analyzer = &analysis.Analyzer{
	Name: "metadata",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer, refindex.Analyzer,
	},
	Run: run,
}

const (
	classClass       = "java/lang/Class"
	fieldClass       = "java/lang/reflect/Field"
	methodClass      = "java/lang/reflect/Method"
	constructorClass = "java/lang/reflect/Constructor"
)

// checker checks one unit.
type checker struct {
	pass  *analysis.Pass
	graph *graph.Graph
	// loader is that of the class whose calls are checked.
	loader *graph.Loader
	// suspect is the class whose reads are checked, for listCommonReaders.
	suspect *graph.Class
}

// reader is a kind of call that reads metadata.
type reader struct {
	methods   operations.Methods
	checkCall func(checker, *constprop.Operation)
}

func newReader(checkCall func(checker, *constprop.Operation), owners []string, names ...string) reader {
	return reader{operations.NewMethods(owners, names...), checkCall}
}

var (
	classOwner     = []string{classClass}
	annotatedTypes = []string{classClass, fieldClass, methodClass, constructorClass}
	// rareReaders are checked at every call.
	rareReaders = []reader{
		newReader(checker.checkFieldUpdater, []string{intUpdater, longUpdater, referenceUpdater}, "newUpdater"),
		newReader(checker.checkAnnotation, annotatedTypes, "getAnnotation", "getDeclaredAnnotation"),
		newReader(checker.checkSignature, classOwner, "getGenericSuperclass", "getGenericInterfaces"),
		newReader(checker.checkMemberSignature, []string{fieldClass, methodClass, constructorClass},
			"getGenericType", "getGenericReturnType", "getGenericParameterTypes"),
		newReader(checker.checkMemberClasses, classOwner, "getDeclaredClasses", "getClasses"),
		newReader(checker.checkOuterClass, classOwner, "getEnclosingClass", "getDeclaringClass", "isMemberClass"),
	}
)

// listCommonReaders returns the readers that are called so often that only the referrers of suspect are checked.
func listCommonReaders(suspect *graph.Class) []reader {
	return []reader{
		newReader(checker.checkEnum, []string{enumMap}, classfile.Constructor),
		newReader(checker.checkEnum, []string{enumSet}, "noneOf", "allOf", "of", "range"),
		newReader(checker.checkEnum, []string{enumClass, suspect.Name}, "valueOf"),
		newReader(checker.checkEnum, classOwner, "getEnumConstants"),
		newReader(checker.checkOuterClass, classOwner, "getSimpleName", "getCanonicalName"),
	}
}

func callsRareReader(l *graph.Link) bool {
	if !l.Use.IsCall() {
		return false
	}
	switch l.Owner.Name { // a cheaper test than MatchLink, for millions of links
	case classClass, fieldClass, methodClass, constructorClass, intUpdater, longUpdater, referenceUpdater:
		return slices.ContainsFunc(rareReaders, func(r reader) bool { return r.methods.MatchLink(l) })
	}
	return false
}

func run(pass *analysis.Pass) (any, error) {
	links := resolve.Of(pass)
	k := checker{pass: pass, graph: links.Graph}
	for c := range links.FindReferrers(callsRareReader) {
		k.checkCalls(c, rareReaders)
	}
	for suspect := range links.ListClasses() {
		if suspect.Status != graph.Loaded || !lacksValuesMethod(suspect) && !k.lacksOuterClass(suspect) {
			continue
		}
		k.suspect = suspect
		commonReaders := listCommonReaders(suspect)
		k.checkCalls(suspect, commonReaders)
		query := refindex.Query{Class: suspect, MatchKind: summary.RefKind.IsInCode}
		for c := range refindex.Of(pass).FindReferrers(query) {
			if c != suspect && mayCallReader(c, commonReaders) {
				k.checkCalls(c, commonReaders)
			}
		}
	}
	return nil, nil
}

// mayCallReader uses only the summary of c, since a suspect can have thousands of referrers.
func mayCallReader(c *graph.Class, readers []reader) bool {
	return slices.ContainsFunc(readers, func(r reader) bool { return r.methods.IsCalledBy(c) })
}

func (k checker) checkCalls(c *graph.Class, readers []reader) {
	if c.Status != graph.Loaded {
		return // a shadowed copy would not run with this class path
	}
	k.loader = c.Loader
	findReader := func(op classfile.Op, owner, name string) int {
		return slices.IndexFunc(readers, func(r reader) bool { return r.methods.MatchOperation(op, owner, name) })
	}
	isReader := func(op classfile.Op, owner, name string) bool { return findReader(op, owner, name) >= 0 }
	for call := range operations.Find(k.pass, c, isReader) {
		readers[findReader(call.Op, call.Owner, call.Name)].checkCall(k, call)
	}
}

// loadConstantClass returns the class of a constant operand if it has a class file and can be loaded, or nil.
func (k checker) loadConstantClass(operand constprop.Operand) *graph.Class {
	name, isConstant := operand.GetClassName()
	if !isConstant {
		return nil
	}
	if c := k.loader.LoadClass(name); c.HasClassFile() && !c.HasLoadError() {
		return c
	}
	return nil
}

// isCallOnThisClass reports whether the receiver of call is this.getClass().
func isCallOnThisClass(call *constprop.Operation) bool {
	source := call.GetOperand(0).Source
	if source == nil || source.Name != "getClass" || source.PC == 0 {
		return false
	}
	body := source.Class.ReadBody()
	return classfile.Op(body.ReadCode(source.Member).Bytes[source.PC-1]) == classfile.ALoad0 &&
		body.GetMember(source.Member).HasNoKnownFlags(classfile.Static)
}

// newProblem returns a problem about symbol, for which call throws the class throws.
func newProblem(call *constprop.Operation, symbol, throws string, detail finding.Detail) classes.Problem {
	return classes.Problem{
		Place: call.Position, Symbol: symbol, Detail: detail, Failure: guard.Failure{Throws: throws},
		Advice: "keep it in the rules of the obfuscator or minimizer, or use the version that the code was built with",
	}
}
