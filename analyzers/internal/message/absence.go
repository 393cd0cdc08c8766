package message

import (
	"fmt"

	"tass/analyzers/classes"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/platform/apilevel"
	"tass/driver/finding"
)

// Absence describes where a missing class or member was searched for, and what is there instead.
type Absence struct {
	// Origin is where the symbol was expected, unless IsThirdParty.
	Origin       Origin
	IsThirdParty bool
	// AddedIn and RemovedIn are versions of the platform. IsOptIn marks a module that is not resolved by default.
	AddedIn, RemovedIn string
	IsOptIn            bool
	// UnresolvedModule has the class but is not in the boot layer, and OmittedModule is not in the run-time image.
	UnresolvedModule, OmittedModule string `identity:"-"`
	// IsUncertain marks an internal class that another vendor's JDK may have.
	IsUncertain bool
	// ShadowedCopy is an archive whose copy of the class is never loaded.
	ShadowedCopy string
	// ActualType is the field type or return type of a member that differs only in that from ExpectedType.
	ActualType, ExpectedType string
	IsMethod                 bool
	// Overloads lists the methods that have the name, but other parameters.
	Overloads string
}

// Format returns the predicate of a sentence, such as "is not in Java 8 (added in Java 11)".
func (a Absence) Format(c finding.Context) string {
	switch {
	case a.UnresolvedModule != "":
		return "is in module " + a.UnresolvedModule + ", which is not resolved"
	case a.OmittedModule != "":
		return "is in module " + a.OmittedModule + ", which the run-time image lacks"
	case a.IsThirdParty:
		return "is not on the class path"
	}
	text := "is not in " + a.Origin.Format(
		c,
	) + FormatRemark(
		"added in",
		a.AddedIn,
	) + FormatRemark(
		"removed in",
		a.RemovedIn,
	)
	if a.IsOptIn {
		text += " by default"
	}
	switch {
	case a.ShadowedCopy != "":
		text += ", and the copy in " + a.ShadowedCopy + " is never loaded because the platform owns its package"
	case a.IsUncertain:
		text += ", as far as tass knows"
	case a.ActualType != "" && a.IsMethod:
		text += fmt.Sprintf("; it exists with return type %s, not %s", a.ActualType, a.ExpectedType)
	case a.ActualType != "":
		text += fmt.Sprintf("; it exists with type %s, not %s", a.ActualType, a.ExpectedType)
	case a.Overloads != "":
		text += "; there is only " + a.Overloads
	}
	return text
}

// Explanation is an Absence with the parts of a problem that follow from it.
type Explanation struct {
	Absence
	Advice      string
	Cause       finding.Detail
	Requirement apilevel.Requirement
}

// ApplyTo copies all but the Absence, which belongs in p.Detail, to p.
func (e Explanation) ApplyTo(p *classes.Problem) {
	p.Advice, p.Cause, p.Failure.Requirement = e.Advice, e.Cause, e.Requirement
}

// explainHistory explains a symbol that the platform lacks.
func explainHistory(g *graph.Graph, history platform.History) (e Explanation) {
	switch {
	case g.Target.APILevel > 0:
		return explainAndroidHistory(g, history)
	case history.OptIn:
		e.IsOptIn, e.Advice = true, "run with --add-modules "+history.Module
	case history.Removed != 0:
		e.RemovedIn = FormatVersion(g, history.Removed)
	case history.Added != 0:
		e.AddedIn = FormatVersion(g, history.Added)
		e.Advice = "compile with javac --release, not -target, to have the compiler reject newer APIs"
	}
	return e
}
