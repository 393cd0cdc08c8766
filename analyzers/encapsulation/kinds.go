package encapsulation

import (
	"fmt"

	"tass/driver/finding"
)

// denial is a package that lacks the directive Verb, which is "open" or "export", for the module Target.
type denial struct{ Verb, Module, Package, Target string }

// FormatJVMOption implements finding.JVMOptionArguments.
func (d denial) FormatJVMOption() string {
	return fmt.Sprintf("--add-%ss=%s/%s=%s", d.Verb, d.Module, d.Package, d.Target)
}

func (d denial) formatAdvice() string {
	return "use a supported API, or run with " + d.FormatJVMOption() + "; tass jvm-options lists all such options"
}

type access struct {
	Method string
	Denial denial
}

var (
	deniedAccess = finding.NewKind("denied-reflection", func(a access, c finding.Context) string {
		return fmt.Sprintf("%s on %s fails in %s: module %s does not %s its package",
			a.Method, c.Symbol, c.Target, a.Denial.Module, a.Denial.Verb)
	})
	permittedAccess = finding.NewKind("illegal-reflection", func(a access, c finding.Context) string {
		return fmt.Sprintf("%s on %s is an illegal reflective access in %s, and fails from Java 16 on",
			a.Method, c.Symbol, c.Target)
	})
	closedPackage = finding.NewKind("closed-package", func(d denial, c finding.Context) string {
		return fmt.Sprintf("module %s does not %s package %s to reflection in %s",
			d.Module, d.Verb, d.Package, c.Target)
	})
)
