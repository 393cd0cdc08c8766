// Package spec parses contract files and validates their structure. Package plan resolves the names in them.
package spec

import (
	"slices"
	"strings"
)

// File is a contract file.
type File struct {
	// Path is empty if there are only built-in rules.
	Path string
	// Policy is the value of on-violation: log, throw or quit.
	Policy    string
	Contracts []Contract
}

// Contract is the specification of a class, or of all classes that a pattern matches.
type Contract struct {
	Line  int
	Class string
	// Builtin names the built-in rule set that the contract is from, or is empty. Its lines are in that set's file.
	Builtin string
	// In restricts weaving to the classes that match one of these patterns.
	In []string
	// CallSitesOnly confines the checks to the calls in woven code.
	CallSitesOnly bool
	// Description explains a violation.
	Description string
	Scope       Scope
	// Lock is an expression for the lock that guards the invariants' fields. Its Text may be empty.
	Lock Clause
	// Parameters name the objects that identify a trace, and Variables the values that each trace stores.
	Parameters, Variables []Parameter
	Invariants            []Clause
	Events                []Event
	Methods               []Method
}

// Scope is the granularity of traces.
type Scope string

// The scopes.
const (
	PerObject  Scope = "object"
	PerCall    Scope = "call"
	PerProgram Scope = "program"
)

// Clause is a predicate or formula.
type Clause struct {
	Line int
	// Kind is the clause's TOML key.
	Kind, Text string
}

// Method holds the clauses for the methods that a pattern matches.
type Method struct {
	Line                            int
	Pattern                         Pattern
	Requires, Ensures, Past, Future []Clause
	// RequiresElse allows a call that the preconditions of a supertype do not.
	RequiresElse []Clause
	// Bindings gives the objects of the states in which the formulas apply.
	Bindings []Assignment
}

// Phase is the entry to a method, or one kind of exit from it.
type Phase int

// The phases.
const (
	Call Phase = iota
	Return
	Throw
)

var phaseNames = [...]string{"call", "return", "throw"}

func (p Phase) String() string { return phaseNames[p] }

// Event is one condition under which an atom is true. Several may have the same name.
type Event struct {
	Line    int
	Name    string
	Phase   Phase
	Pattern Pattern
	// Condition is an optional predicate that must also hold.
	Condition string
	// Bindings gives the objects of the event, and Assignments the variables that it sets.
	Bindings, Assignments []Assignment
}

// IsTemporal reports whether the contract has a formula.
func (c *Contract) IsTemporal() bool {
	return slices.ContainsFunc(c.Methods, func(m Method) bool { return len(m.Past)+len(m.Future) > 0 })
}

// IsPattern reports whether Class has wildcards.
func (c *Contract) IsPattern() bool { return strings.ContainsAny(c.Class, "*?") }

func (m Method) hasClauses() bool {
	return len(m.Requires)+len(m.RequiresElse)+len(m.Ensures)+len(m.Past)+len(m.Future) > 0
}
