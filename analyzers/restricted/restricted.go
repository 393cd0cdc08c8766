// Package restricted defines the analyzer of native access and Unsafe memory access.
package restricted

import (
	"cmp"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/program"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report native access and Unsafe memory access that the JVM restricts

The JVM prints a warning for the restricted methods of java.lang.foreign since
Java 22, and for System.loadLibrary and the memory-access methods of sun.misc.Unsafe
since Java 24. A later release will deny them. Each class gets one warning for each
of the two kinds. It honors enable-native-access, the Enable-Native-Access attribute
of the inputs, and the --illegal-native-access and --sun-misc-unsafe-memory-access
options in the jvm-options files. Where those deny a call, it is an error.`

// Analyzer reports calls of restricted methods.
var Analyzer = &analysis.Analyzer{
	Name: "restricted",
	Doc:  doc,
	Requires: []*analysis.Analyzer{
		classes.Analyzer, resolve.Analyzer, reachability.Analyzer, constprop.Analyzer, methodsAnalyzer,
	},
	Run: run,
}

// nativeAccess is the cause of the findings that --enable-native-access removes.
type nativeAccess struct{ Module string }

func (a nativeAccess) FormatJVMOption() string { return "--enable-native-access=" + a.Module }

var (
	// restrictedCall takes the name of the restriction.
	restrictedCall = finding.NewKind("restricted-call", func(restriction string, c finding.Context) string {
		return "method " + c.Symbol + " is " + restriction + ", which is restricted in " + c.Target
	})
	nativeAccessCause = finding.NewKind("restricted-native-access", func(a nativeAccess, c finding.Context) string {
		return "native access is not enabled for " + a.Module + ", so it is restricted in " + c.Target
	})
	memoryAccessCause = finding.NewKind("restricted-memory-access", func(_ struct{}, c finding.Context) string {
		return "memory access through sun.misc.Unsafe is restricted in " + c.Target
	})
)

// methodSet lists the classes that declare each method.
type methodSet map[summary.MemberKey][]string

func newMethodSet(behavior platform.MethodBehavior, release int) methodSet {
	set := methodSet{}
	for _, m := range platform.ListMethodsWith(behavior, release) {
		key := summary.SigOf(m.Name, m.Descriptor)
		set[key] = append(set[key], m.Class)
	}
	return set
}

func (s methodSet) matchLink(l *graph.Link) bool {
	return l.Owner.Origin == graph.Platform && slices.Contains(s[l.Sig], l.Owner.Name)
}

type restrictedMethods struct{ native, memory methodSet }

var methodsAnalyzer = &analysis.Analyzer{
	Name:       "restrictedmethods",
	Doc:        "list the methods that the target restricts",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[restrictedMethods](),
	Run: func(pass *analysis.Pass) (any, error) {
		release := program.Of(pass).Graph.Target.Release
		return restrictedMethods{
			newMethodSet(platform.Restricted, release), newMethodSet(platform.AccessesMemory, release),
		}, nil
	},
}

// firstWarningRelease is the first release that warns of JNI (JEP 472) and of Unsafe (JEP 498).
const firstWarningRelease = 24

// restriction describes the calls of some methods from one class.
type restriction struct {
	methods              methodSet
	name, advice, throws string
	cause                finding.Detail
	// mode is "allow", "deny" or anything else for a warning.
	mode string
}

func run(pass *analysis.Pass) (any, error) {
	links, methods := resolve.Of(pass), program.GetResult[restrictedMethods](pass, methodsAnalyzer)
	if len(methods.native) == 0 {
		return nil, nil
	}
	for c := range links.FindReferrers(methods.native.matchLink) {
		cause := nativeAccess{links.Graph.GetModule(c).GetOptionName()}
		checkClass(pass, c, restriction{
			methods: methods.native, name: "native access", advice: "run with " + cause.FormatJVMOption(),
			throws: "java/lang/IllegalCallerException", cause: nativeAccessCause.With(cause),
			mode: getNativeAccessMode(links.Program, cause.Module),
		})
	}
	memoryMode := links.Config.JVM.GetLastValue("--sun-misc-unsafe-memory-access", links.Graph.Target.Release)
	if links.Graph.Target.Release < firstWarningRelease {
		memoryMode = cmp.Or(memoryMode, "allow")
	}
	for c := range links.FindReferrers(methods.memory.matchLink) {
		checkClass(pass, c, restriction{
			methods: methods.memory, name: "unsafe memory access",
			advice: "use VarHandle or java.lang.foreign, or upgrade the library that calls it",
			throws: "java/lang/UnsupportedOperationException", cause: memoryAccessCause.With(struct{}{}),
			mode: memoryMode,
		})
	}
	return nil, nil
}

// getNativeAccessMode returns the value of --illegal-native-access that is in effect for module.
func getNativeAccessMode(p *program.Program, module string) string {
	release := p.Graph.Target.Release
	modules := p.Config.JVM.ListNativeAccessModules(release)
	if slices.ContainsFunc(p.Graph.ClassPath.Inputs, func(a *summary.Archive) bool {
		return a.Manifest.EnablesNativeAccess
	}) {
		modules = append(modules, config.AllUnnamed)
	}
	switch {
	case slices.Contains(modules, module):
		return "allow"
	case release < firstWarningRelease && len(modules) > 0:
		return "deny" // the option denies access to the modules that it does not list (JEP 454)
	}
	return p.Config.JVM.GetLastValue("--illegal-native-access", release)
}

func checkClass(pass *analysis.Pass, c *graph.Class, r restriction) {
	if r.mode == "allow" {
		return
	}
	if r.mode != "deny" {
		r.throws = ""
	}
	for site := range reachability.Of(pass).ListSites(c, r.methods.matchLink) {
		p := classes.NewMemberProblem(site, site.Owner, r.throws)
		p.Detail, p.Cause, p.Advice = restrictedCall.With(r.name), r.cause, r.advice
		if r.throws != "" {
			classes.Report(pass, p)
		} else if constprop.Of(pass).GetReachability(site.Place) <= constprop.MaybeReachable {
			p.Severity = config.Warning
			classes.Report(pass, p)
			return
		}
	}
}
