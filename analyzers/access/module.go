package access

import (
	"fmt"

	"tass/analyzers/classes"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/jpms"
	"tass/driver/finding"
)

// moduleAccess names two modules as Module.String does. Package is set if Target does not export it.
type moduleAccess struct {
	Source, Target, Package string
	// Option is the JVM option that exports Package.
	Option string `identity:"-"`
}

// FormatJVMOption implements finding.JVMOptionArguments.
func (a moduleAccess) FormatJVMOption() string { return a.Option }

func (a moduleAccess) format(finding.Context) string {
	if a.Package == "" {
		return a.Source + " does not read " + a.Target
	}
	return fmt.Sprintf("%s does not export package %s to %s", a.Target, a.Package, a.Source)
}

var (
	missingModuleAccess = finding.NewKind("missing-module-access", moduleAccess.format)
	encapsulatedClass   = finding.NewKind("encapsulated-class", func(a moduleAccess, c finding.Context) string {
		return "class " + c.Symbol + " is not accessible: " + a.format(c)
	})
)

// describeModuleAccess completes p for a failure that involves a module of the module path.
func describeModuleAccess(p *classes.Problem, g *graph.Graph, failure graph.Failure) {
	source, target := g.GetModule(p.Place.Class), g.GetModule(failure.Class)
	a := moduleAccess{Source: source.String(), Target: target.String()}
	if failure.Kind == graph.UnexportedClass {
		a.Package = classfile.ToBinaryName(failure.Class.GetPackage())
		a.Option = fmt.Sprintf("--add-exports=%s/%s=%s", target.Name, a.Package, source.GetOptionName())
	}
	p.Detail, p.Cause = encapsulatedClass.With(a), missingModuleAccess.With(a)
	p.Advice = adviseOnModuleAccess(source, target, a.Package)
}

func adviseOnModuleAccess(source, target *jpms.Module, unexportedPackage string) string {
	switch {
	case unexportedPackage != "":
		return fmt.Sprintf("use an exported API, or run java and tass with --add-exports %s/%s=%s",
			target.Name, unexportedPackage, source.GetOptionName())
	case target == nil:
		return fmt.Sprintf("move its library to the module path and require it, "+
			"or run java and tass with --add-reads %s=%s", source.Name, target.GetOptionName())
	}
	return fmt.Sprintf(`add "requires %s;" to %s`, target.Name, source)
}
