// Package plan binds a contract file to a class graph. It matches method patterns, type-checks predicates,
// builds monitors, and reports diagnostics. The result specifies the checks that package weave inserts.
package plan

import (
	"slices"
	"sync"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/symbol"
	"tass/internal/contract/abi"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// Plan is the contracts of a file, bound to classes.
type Plan struct {
	File  *spec.File
	Graph *graph.Graph
	// Diagnostics is sorted by line.
	Diagnostics []Diagnostic

	// Invariants holds the contracts that have invariants, by class.
	Invariants map[*graph.Class][]*Contract
	// Targets holds the targets by class.
	Targets map[*graph.Class][]*Target
	// Inherited holds, by implementing method, the targets whose implementation is inherited from a superclass
	// to which the contract does not apply.
	Inherited map[MethodID][]*Target
	// AtCallSites holds, by name, the targets that may run code that is not woven.
	AtCallSites map[string][]*Target
	// InPlatform holds, by name, the targets that are woven into the JDK's classes.
	InPlatform map[string][]*Target
	// TargetsByName holds all targets that a pattern matches.
	TargetsByName map[string][]*Target

	inputs      []*graph.Class
	methodCache map[methodQuery][]Method
	allTargets  []*Target
	// fulfillingTargets and escapingContracts, a cache by class name, serve ListEscapingContracts.
	fulfillingTargets []*Target
	escapingContracts sync.Map
	// callTargets caches ListCallTargets.
	callTargets sync.Map
}

// MethodID names a method.
type MethodID struct{ Class, Name, Descriptor string }

// Contract is a contract for one class.
type Contract struct {
	*spec.Contract
	Class      *graph.Class
	Invariants []*Check
	// Lock guards the fields of the invariants. It may be nil.
	Lock *Lock
	// Protocol is the encoding of its formulas for the runtime, or empty.
	Protocol abi.Data

	includePatterns []symbol.Pattern
	targets         []*Target
}

// IncludesClass reports whether the contract may be woven into class.
func (c *Contract) IncludesClass(class string) bool {
	return len(c.includePatterns) == 0 || slices.ContainsFunc(c.includePatterns, func(p symbol.Pattern) bool {
		return p.MatchMember(classfile.ToBinaryName(class), "")
	})
}

// isBuiltinProtocol reports whether c is a built-in rule about the use of the JDK's own classes. Code names those by
// the JDK's types.
func (c *Contract) isBuiltinProtocol() bool { return c.Builtin != "" && c.CallSitesOnly }

// isPerReceiver reports whether the receiver of a call identifies its trace.
func (c *Contract) isPerReceiver() bool { return c.Scope == spec.PerObject && len(c.Parameters) == 0 }

const otherScopeHint = `declare parameters, or set scope = "program" or "call"`

// IncludesMethods reports whether the contract may be woven into the methods of class, and not only its calls.
func (c *Contract) IncludesMethods(class string) bool {
	return !c.CallSitesOnly && c.IncludesClass(class)
}

// IsUnweavable reports whether m is native, or is declared in a class that the contract is not woven into.
func (c *Contract) IsUnweavable(m graph.Member) bool {
	return m.Exists() && (!c.isWeavable(m.Class) || m.HasAnyKnownFlag(classfile.Native))
}

// GetWovenRoot returns the name of the contract's class if it is woven with all its subclasses, or else "".
func (c *Contract) GetWovenRoot() string {
	if c.Class.Origin != graph.Input || len(c.includePatterns) > 0 || c.CallSitesOnly {
		return ""
	}
	return c.Class.String()
}

func (c *Contract) isWeavable(class *graph.Class) bool {
	return class.Origin == graph.Input && c.IncludesMethods(class.Name)
}

// Target is the clauses and events of one contract for one method.
type Target struct {
	Contract *Contract
	// Class is the contract's class, or another class whose events it observes.
	Class *graph.Class
	Method
	Requires, RequiresElse, Ensures []*Check
	// Points has an entry for each phase that is a state of the trace.
	Points [3]*Point
	// HasPast is set if the method has a requires-past clause.
	HasPast bool
	// HasFuture is set if the method has an ensures-future clause, and IsFutureEvent if one has an event of it.
	HasFuture, IsFutureEvent bool
	// DetectsSelfCalls is set if a formula ignores the method's events when the receiver calls it itself.
	DetectsSelfCalls bool
	// IsWovenIntoPlatform is set if the JDK's implementations check the calls that no call site has checked.
	IsWovenIntoPlatform bool
	// Lines are those of the method tables and events that match it.
	Lines []int
	// HasUnweavableCode is set if some implementation is outside the inputs, or is a lambda.
	HasUnweavableCode bool
}

// Check is a predicate, with the encoding of its clause for the runtime.
type Check struct {
	*predicate.Predicate
	Clause abi.Data
}

// New binds the contracts of a file, for weaving ahead of time.
func New(file *spec.File, g *graph.Graph) *Plan { return newPlan(file, g, false) }

// NewForAgent binds the contracts of a file for an agent, which can also weave the JDK.
func NewForAgent(file *spec.File, g *graph.Graph) *Plan { return newPlan(file, g, true) }

func newPlan(file *spec.File, g *graph.Graph, weavesPlatform bool) *Plan {
	p := &Plan{
		File: file, Graph: g, Invariants: map[*graph.Class][]*Contract{}, Targets: map[*graph.Class][]*Target{},
		Inherited: map[MethodID][]*Target{}, AtCallSites: map[string][]*Target{},
		InPlatform: map[string][]*Target{}, TargetsByName: map[string][]*Target{},
		methodCache: map[methodQuery][]Method{},
	}
	for _, b := range g.Batches {
		for i := range b.Classes {
			if b.Classes[i].Status == graph.Loaded {
				p.inputs = append(p.inputs, &b.Classes[i])
			}
		}
	}
	for i := range file.Contracts {
		p.bindContract(&file.Contracts[i])
	}
	p.locateImplementations()
	if weavesPlatform {
		p.selectPlatformTargets()
	}
	for _, t := range p.allTargets {
		p.checkRequiresElse(t)
		if len(t.Lines) > 0 {
			p.TargetsByName[t.Name] = append(p.TargetsByName[t.Name], t)
		}
		if t.canFulfilUnobserved() {
			p.fulfillingTargets = append(p.fulfillingTargets, t)
		}
	}
	slices.SortStableFunc(p.Diagnostics, func(a, b Diagnostic) int { return a.Line - b.Line })
	return p
}
