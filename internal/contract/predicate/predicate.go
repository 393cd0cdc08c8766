// Package predicate compiles the Java expressions of a contract to bytecode.
//
// Compile parses an expression by recursive descent and type-checks it against the class graph. The result can
// be emitted into several classes, and uses reflection for the members that a class cannot access.
package predicate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/internal/contract/abi"
)

// Scope is what the names in a predicate can refer to.
type Scope struct {
	Graph *graph.Graph
	// Class is the contract's class.
	Class *graph.Class
	// NoThisReason is set if this is not in scope.
	NoThisReason string
	// Parameters has an entry for each parameter of the method, named or not.
	Parameters []Parameter
	// TraceParameters and MonitorVariables are those of a contract with formulas.
	TraceParameters, MonitorVariables []Parameter
	// Result is the type of result, or empty if there is none.
	Result string
	Thrown bool
	// Entry is the scope of old(...), or nil if that is not allowed.
	Entry *Scope
}

// Parameter is a parameter of a method.
type Parameter struct{ Name, Type string }

// Kind identifies what a Variable denotes.
type Kind uint8

// The kinds of Variable.
const (
	This Kind = iota
	Argument
	Result
	Thrown
	Old
	TraceParameter
	MonitorVariable
)

// Variable is a free variable of a predicate.
type Variable struct {
	Kind Kind
	// Index is the position of an Argument, a TraceParameter or a MonitorVariable.
	Index int
	// Old is the expression of an old(...).
	Old *Predicate
	// Type is the erased type in which the value is passed: a primitive type, or Object.
	Type string
}

// The variables that are equal in every scope.
var (
	Self      = Variable{Kind: This, Type: classfile.ObjectType}
	Exception = Variable{Kind: Thrown, Type: classfile.ObjectType}
)

// Predicate is a type-checked expression.
type Predicate struct {
	Variables []Variable
	// HasCalls is set if it calls methods, which may have contracts of their own.
	HasCalls bool
	// HasLoops is set if it has a quantifier.
	HasLoops bool
	// Fields lists the fields that it reads.
	Fields []graph.Member

	root   value
	isName bool
}

// UsesKind reports whether p has a variable of the given kind.
func (p *Predicate) UsesKind(kind Kind) bool {
	return slices.ContainsFunc(p.Variables, func(v Variable) bool { return v.Kind == kind })
}

// ErrNoThis is wrapped by the error for a use of this where it is not in scope.
var ErrNoThis = errors.New("there is no this")

// Compile parses and type-checks a boolean expression.
func Compile(text string, scope *Scope) (*Predicate, error) {
	return compileExpression(text, scope, (*checker).checkBoolean)
}

// CompileValue parses an expression that must be assignable to the type t. It converts a primitive value to t.
func CompileValue(text string, scope *Scope, t string) (*Predicate, error) {
	return compileExpression(text, scope, func(c *checker, n *node) value {
		v := c.checkExpression(n)
		c.isName = n.kind == nameNode
		if !c.isAssignable(v.typ, t) || t == classfile.ObjectType && !classfile.IsReference(v.typ) {
			failf("%s has type %s, expected %s", n.text, classfile.FormatType(v.typ), classfile.FormatType(t))
		} else if !classfile.IsReference(t) {
			return v.convertTo(t)
		}
		return v
	})
}

// ResolveType returns the descriptor of a type in source syntax.
func ResolveType(text string, scope *Scope) (descriptor string, err error) {
	defer recoverCompileError(&err)
	name, dimensions := strings.ReplaceAll(text, "[]", ""), strings.Count(text, "[]")
	return scope.resolveType(typeName{name, dimensions}), nil
}

func recoverCompileError(err *error) {
	cause := recover()
	if m, ok := cause.(compileError); ok {
		*err = m.error
	} else if cause != nil {
		panic(cause)
	}
}

func compileExpression(text string, scope *Scope, check func(*checker, *node) value) (p *Predicate, err error) {
	defer recoverCompileError(&err)
	c := &checker{Scope: scope, Predicate: new(Predicate)}
	c.root = check(c, parsePredicate(text))
	return c.Predicate, nil
}

// compileError is the panic value that unwinds the parser and the checker to Compile.
type compileError struct{ error }

func failf(format string, args ...any) { panic(compileError{fmt.Errorf(format, args...)}) }

// EmitJumpIfFalse emits the predicate, with a branch to target if it is false.
func (p *Predicate) EmitJumpIfFalse(g *Generator, to *edit.Label) { p.root.emitJumpIf(g, false, to) }

// FindVariable returns the variable that the whole expression consists of, if it is a reference.
func (p *Predicate) FindVariable() (_ Variable, found bool) {
	if !p.isName || len(p.Variables) != 1 || len(p.Fields) > 0 || !classfile.IsReference(p.root.typ) {
		return Variable{}, false
	}
	return p.Variables[0], true
}

// GetType returns the descriptor of the expression's type.
func (p *Predicate) GetType() string { return p.root.typ }

// EmitBoxed emits the expression, boxed if it is primitive.
func (p *Predicate) EmitBoxed(g *Generator) {
	p.root.emitPush(g)
	g.EmitBox(p.root.typ)
}

// EmitSnapshot emits the expression of an Old variable, converted to the variable's type.
func (p *Predicate) EmitSnapshot(g *Generator) {
	p.root.emitPush(g)
	if isStoredAsLong(p.root.typ) {
		g.emitConversion("I", "J")
	} else {
		g.EmitBox(p.root.typ)
	}
}

// isStoredAsLong reports whether an old(...) of type t is stored in a long, which has room for a sentinel that
// records an exception and so avoids boxing.
func isStoredAsLong(t string) bool { return promoteTypes(t, "I") == "I" || t == "Z" }

func (c *checker) checkOld(n *node) value {
	if c.Entry == nil {
		failf("old(...) is allowed only in ensures and in the events of an exit, and cannot be nested")
	}
	inner := &checker{Scope: c.Entry, Predicate: new(Predicate), outer: c}
	inner.root = inner.checkExpression(n)
	t := inner.root.typ
	variable := Variable{Kind: Old, Old: inner.Predicate, Type: classfile.ObjectType}
	loadedType := classfile.ObjectType
	if isStoredAsLong(t) {
		variable.Type, loadedType = "J", "I"
	}
	stored := c.useVariable(variable, t)
	return value{typ: t, emit: func(g *Generator) {
		stored.emitPush(g)
		g.EmitInvokeStatic(abi.ClauseFailure, "readOldValue", "("+variable.Type+")"+loadedType)
		if !isStoredAsLong(t) && !classfile.IsReference(t) {
			g.emitUnbox(t)
		}
	}}
}
