package access

import (
	"fmt"

	"tass/analyzers/internal/message"
	"tass/classfile/graph"
	"tass/driver/finding"
)

type export struct{ Module, Package string }

// FormatJVMOption implements finding.JVMOptionArguments.
func (e export) FormatJVMOption() string {
	return "--add-exports=" + e.Module + "/" + e.Package + "=ALL-UNNAMED"
}

var (
	packagePrivateClass = message.NewDeclarationKind("package-private-class", "class %[2]s is package-private in %[3]s")
	unexportedClass     = finding.NewKind("unexported-class", func(e export, c finding.Context) string {
		return fmt.Sprintf("class %s is not accessible in %s: module %s does not export its package",
			c.Symbol, c.Target, e.Module)
	})
	unexportedPackage = finding.NewKind("unexported-package", func(e export, c finding.Context) string {
		return fmt.Sprintf("module %s does not export package %s in %s", e.Module, e.Package, c.Target)
	})
)

type memberAccess struct {
	SymbolKind string
	Origin     message.Origin
	// PublicSince is the version of the platform that adds the member to its API.
	PublicSince        string
	Referrer, Receiver string
}

var memberKinds = map[graph.FailureKind]finding.Kind[memberAccess]{
	graph.PrivateMember:        newMemberKind("private-member", "private in %[1]s"),
	graph.PackagePrivateMember: newMemberKind("package-private-member", "package-private in %[1]s"),
	graph.ProtectedMember:      newMemberKind("protected-member", "protected in %[1]s"),
	graph.InvalidReceiver: newMemberKind("invalid-receiver",
		"protected in %[1]s, so %[2]s may use it only on objects of its own class, not on a %[3]s"),
	graph.FinalFieldWrite: newMemberKind("final-field-write",
		"final in %[1]s, and only an initializer of its class may set it"),
	graph.InaccessibleDeclaringClass: newMemberKind("inaccessible-declaring-class",
		"declared in a class that is package-private in %[1]s, so a method reference cannot use it"),
}

// newMemberKind takes a predicate in which %[1]s is Origin, %[2]s Referrer and %[3]s Receiver.
func newMemberKind(name, predicateFormat string) finding.Kind[memberAccess] {
	return finding.NewKind(name, func(a memberAccess, c finding.Context) string {
		predicate := fmt.Sprintf(predicateFormat, a.Origin.Format(c), a.Referrer, a.Receiver)
		return a.SymbolKind + " " + c.Symbol + " is " + predicate + message.FormatRemark("API from", a.PublicSince)
	})
}
