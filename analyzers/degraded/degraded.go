// Package degraded defines the analyzer of methods that link but always throw.
package degraded

import (
	"cmp"
	"fmt"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/program"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report calls of JDK methods that still link but always throw

Before the JDK removes a method, it may degrade it: Thread.stop throws since
Java 20, and Subject.getSubject since Java 23. The list comes from the bytecode of
the JDKs. Up to Java 23, -Djava.security.manager=allow in the jvm-options files
restores System.setSecurityManager and Subject.getSubject.`

// Analyzer reports calls of degraded methods.
var Analyzer = &analysis.Analyzer{
	Name:     "degraded",
	Doc:      doc,
	Requires: []*analysis.Analyzer{classes.Analyzer, resolve.Analyzer, constprop.Analyzer, methodsAnalyzer},
	Run:      run,
}

const unsupportedOperation = "java/lang/UnsupportedOperationException"

type arguments struct {
	Throws string
	Since  int `identity:"-"`
}

// securityManagerOption is the cause of the failures that an option prevents.
type securityManagerOption struct{}

func (securityManagerOption) FormatJVMOption() string { return "-Djava.security.manager=allow" }

var (
	degradedMethod = finding.NewKind("degraded-method", func(a arguments, c finding.Context) string {
		return fmt.Sprintf("method %s throws %s in %s (since Java %d)", c.Symbol, a.Throws, c.Target, a.Since)
	})
	disallowedSecurityManager = finding.NewKind("disallowed-security-manager",
		func(_ securityManagerOption, c finding.Context) string {
			return c.Symbol + " throws in " + c.Target + " unless a security manager is allowed"
		})
)

var adviceByMethodName = map[string]string{
	"getSubject":         "use Subject.current, or upgrade the library that calls it",
	"setSecurityManager": "remove the security manager",
	"stop":               "interrupt the thread instead",
}

// degradedMethods lists the methods that throw on the target.
type degradedMethods []method

type method struct {
	platform.Method
	key    summary.MemberKey
	throws string
	// isConditional means that the method works if a security manager is allowed.
	isConditional bool
}

var methodsAnalyzer = &analysis.Analyzer{
	Name:       "degradedmethods",
	Doc:        "list the methods that throw on the target",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[degradedMethods](),
	Run:        func(pass *analysis.Pass) (any, error) { return listMethods(program.Of(pass)), nil },
}

func listMethods(p *program.Program) (methods degradedMethods) {
	release := p.Graph.Target.Release
	add := func(m platform.Method, throws string, isConditional bool) {
		methods = append(methods, method{m, summary.SigOf(m.Name, m.Descriptor), throws, isConditional})
	}
	for _, m := range platform.ListMethodsWith(platform.ThrowsAccessControl, release) {
		add(m, "java/security/AccessControlException", false)
	}
	// These throw in earlier releases too, unless a security manager is allowed. Java 18 is not measured: in its
	// source, System.initPhase3 disallows one by default.
	disallowedSince := map[string]int{"setSecurityManager": 18, "getSubject": 23}
	property := p.Config.JVM.ListValues("-Djava.security.manager", release)
	isAllowed := len(property) > 0 && property[len(property)-1] != "disallow"
	for _, m := range platform.ListMethodsWith(platform.ThrowsUnsupportedOperation, release) {
		m.Since = cmp.Or(disallowedSince[m.Name], m.Since)
		add(m, unsupportedOperation, false)
	}
	if release < platform.SecurityManagerDisabledIn && !isAllowed {
		for _, m := range platform.ListMethodsWith(
			platform.ThrowsUnsupportedOperation, platform.SecurityManagerDisabledIn) {
			if m.Since = disallowedSince[m.Name]; m.Since != 0 && release >= m.Since {
				add(m, unsupportedOperation, true)
			}
		}
	}
	return methods
}

func (methods degradedMethods) findMethod(l *graph.Link) *method {
	for i := range methods {
		if m := &methods[i]; m.key == l.Sig && l.Member.Exists() && l.Member.Class.Name == m.Class {
			return m
		}
	}
	return nil
}

func run(pass *analysis.Pass) (any, error) {
	methods := program.GetResult[degradedMethods](pass, methodsAnalyzer)
	for site := range resolve.Of(pass).Sites(func(l *graph.Link) bool { return methods.findMethod(l) != nil }) {
		m := methods.findMethod(&site.Link)
		p := classes.NewMemberProblem(site, site.Member.Class, m.throws)
		p.Detail = degradedMethod.With(arguments{classfile.ToBinaryName(m.throws), m.Since})
		p.Advice = adviceByMethodName[m.Name]
		if m.isConditional {
			call := constprop.Of(pass).FindOperation(site.Place)
			if m.Name == "setSecurityManager" && call != nil && call.GetOperand(0).IsNull() {
				continue
			}
			p.Cause = disallowedSecurityManager.With(securityManagerOption{})
			p.Advice += "; up to Java 23, -Djava.security.manager=allow prevents the exception"
		}
		if site.Flags.HasAny(summary.InHandle) {
			p.Severity = config.Warning // a method reference throws only when it is invoked
		}
		classes.Report(pass, p)
	}
	return nil, nil
}
