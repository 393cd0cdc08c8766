// Package removedprovider defines the analyzer of service providers that left the JDK.
package removedprovider

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/internal/operations"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report requests for a provider that the JDK no longer has

The API still links, but finds no implementation: the JavaScript engine since
Java 15, the JDBC-ODBC bridge since Java 8 and, where a jar supplies only their API,
JAXB, JAX-WS and SAAJ since Java 11. It warns unless the class path declares a
matching provider in META-INF/services.`

// Analyzer reports requests for removed providers.
var Analyzer = &analysis.Analyzer{Name: "removedprovider", Doc: doc, Requires: operations.Requires, Run: run}

type request struct {
	Provider  string
	RemovedIn int
}

var removedProvider = finding.NewKind("removed-provider", func(r request, c finding.Context) string {
	return fmt.Sprintf("%s finds no provider for %s in %s (removed in Java %d)",
		c.Symbol, r.Provider, c.Target, r.RemovedIn)
})

func run(pass *analysis.Pass) (any, error) {
	g := classes.Of(pass).Graph
	if g.Target.Release == 0 {
		return nil, nil
	}
	for call := range operations.FindCalls(pass, factoryMethods) {
		if call.Class.Name == call.Owner {
			continue // an overload delegates to another
		}
		for _, p := range removedProviders {
			if call.Owner == p.factory && slices.Contains(p.methods, call.Name) && g.Target.Release >= p.removedIn {
				checkRequest(pass, call, p)
			}
		}
	}
	return nil, nil
}

func checkRequest(pass *analysis.Pass, call *constprop.Operation, p provider) {
	g := classes.Of(pass).Graph
	r := request{p.name, p.removedIn}
	var key string
	if p.keys != nil {
		text, isConstant := call.GetOperand(p.keySlot).GetString()
		i := slices.IndexFunc(p.keys, func(key string) bool {
			return text == key || strings.HasSuffix(key, ":") && strings.HasPrefix(text, key)
		})
		if !isConstant || i < 0 {
			return
		}
		key = p.keys[i]
		r.Provider = fmt.Sprintf("%q", key)
	} else if !g.ClassPath.Complete || !g.LoadClass(p.factory).HasClassFile() {
		return // the provider may be elsewhere, or the API is missing too
	}
	if isProvided(g, p, key) {
		return
	}
	problem := classes.Problem{
		Place: call.Position, Use: summary.InvokeVirtual, Severity: config.Warning,
		Symbol: classfile.ToBinaryName(call.Owner) + "." + classfile.FormatMember(call.Name, call.Descriptor),
		Detail: removedProvider.With(r), Advice: "add an implementation of " + p.name + " to the class path",
	}
	problem.Failure.Throws = p.throws
	classes.Report(pass, problem)
}

// isProvided reports whether the class path has a provider for p. Heuristic: a provider answers to key if its class
// has a string constant that starts with it.
func isProvided(g *graph.Graph, p provider, key string) bool {
	if p.defaultClass != "" && g.LoadClass(p.defaultClass).Exists() {
		return true
	}
	for _, a := range g.ClassPath.ListArchives() {
		for _, service := range g.ClassPath.Layer.ReadServices(a) {
			if slices.Contains(p.services, service.Interface) && slices.ContainsFunc(service.Providers,
				func(name string) bool { return key == "" || hasStringConstant(g.LoadClass(name), key) }) {
				return true
			}
		}
	}
	return false
}

func hasStringConstant(c *graph.Class, prefix string) bool {
	if !c.HasClassFile() {
		return false
	}
	pool := &c.ReadBody().File.Pool
	for i := range pool.Len() {
		if strings.HasPrefix(pool.ReadNamedConstant(classfile.Index(i), classfile.TagString), prefix) {
			return true
		}
	}
	return false
}
