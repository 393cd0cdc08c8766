package classes

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/guard"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// Problem is what an analyzer reports. The driver turns it into a finding by
// adding the source location, the guard and the call chain.
type Problem struct {
	// Place is the position of the problem. If it has no class, File is the location.
	Place graph.Position
	File  File

	// Detail is the kind of problem with its arguments. If it is zero, Message is the only argument.
	Detail  finding.Detail
	Message string
	// Cause, if set, is shared by problems that have different details but one remedy.
	Cause finding.Detail
	// Advice must not name the target, since the findings of several targets are merged.
	Advice string
	// Symbol is the class or member that the problem is about, and Descriptor that of the member.
	Symbol, Descriptor string
	// Provider is the class that declares Symbol, if there is one.
	Provider *graph.Class
	// DuplicateArchive names another archive that has a different copy of the class at Place.
	DuplicateArchive string

	// Severity is Error unless set. A guard against Failure lowers it.
	Severity config.Severity
	// IsForAuthor marks a problem that only the author of the code would act on. It is a note in a library.
	IsForAuthor bool
	Failure     guard.Failure
	// Trigger is the instruction that throws, if that is not at Place.
	Trigger graph.Position

	// Use is the kind of reference that has the problem, if any.
	Use summary.RefKind
	// Independent keeps the problem even if its class or member has another about Symbol on another line.
	Independent bool
	// Analyzer is set by Report.
	Analyzer *analysis.Analyzer
}

// File is an archive, or an entry in it.
type File struct{ Archive, Entry string }

// Report reports a problem. The pass's analyzer must require Analyzer.
func Report(pass *analysis.Pass, p Problem) { Of(pass).AddProblem(pass.Analyzer, p) }

// AddProblem is Report for the driver.
func (u *Unit) AddProblem(a *analysis.Analyzer, p Problem) {
	p.Analyzer = a
	if p.Detail.IsZero() {
		p.Detail = finding.Text.With(p.Message)
	}
	u.problems = append(u.problems, p)
}

// TakeProblems returns the reported problems and removes them from the unit.
func (u *Unit) TakeProblems() []Problem {
	problems := u.problems
	u.problems, u.positions = nil, nil
	return problems
}

// Pos encodes a position for Pass.Reportf.
func (u *Unit) Pos(position graph.Position) token.Pos {
	u.positions = append(u.positions, position)
	return token.Pos(len(u.positions))
}

// DecodePos is the inverse of Pos.
func (u *Unit) DecodePos(pos token.Pos) graph.Position {
	if !pos.IsValid() || int(pos) > len(u.positions) {
		return graph.Position{}
	}
	return u.positions[pos-1]
}

// NewClassProblem returns a problem about the class c at site. throws is the
// internal name of what the JVM throws there, or empty.
func NewClassProblem(site *reachability.Site, c *graph.Class, throws string) Problem {
	p := Problem{Place: site.Place, Use: site.Use, Symbol: c.String(), Provider: c}
	if throws != "" {
		p.Failure = guard.Failure{Throws: throws, Phase: guard.GetPhase(site.Use)}
	}
	return p
}

// NewMemberProblem is NewClassProblem for the member that site names, as a member of c.
func NewMemberProblem(site *reachability.Site, c *graph.Class, throws string) Problem {
	p := NewClassProblem(site, c, throws)
	p.Symbol += "." + classfile.FormatMember(site.Name, site.Descriptor)
	p.Descriptor = strings.Clone(classfile.DecodeModifiedUTF8(site.Descriptor)) // does not retain the class file
	return p
}

// GetMemberKind returns "field", "constructor" or "method" for the member that site names.
func GetMemberKind(site *reachability.Site) string {
	switch {
	case site.Use.IsField():
		return "field"
	case site.Name == classfile.Constructor:
		return "constructor"
	}
	return "method"
}
