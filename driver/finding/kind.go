package finding

import (
	"fmt"
	"reflect"
)

// Kind is one kind of finding, cause or guard, with arguments of type A.
//
// The arguments never name the target, so the same finding on two targets has
// equal arguments. A is a string, integer or boolean, or an array or struct of
// these with exported fields. The arguments identify a finding without a symbol
// in baselines, except for fields with the tag `identity:"-"`.
type Kind[A comparable] struct{ definition *definition }

// Context is what a message may mention besides its arguments.
type Context struct {
	// Symbol is that of the finding.
	Symbol string
	// Target names the finding's targets, as in "Java 8 or 11".
	Target string
}

type definition struct {
	name         string
	render       func(arguments any, c Context) string
	argumentType reflect.Type
	// isText is true if the only argument is the message.
	isText bool
	// isChange is true if the kind and its arguments are part of the identity, besides the symbol.
	isChange bool
}

// definitions is written only during package initialization.
var definitions = map[string]*definition{}

// NewKind defines a kind. Call it in the declaration of a package-level
// variable. name is part of the JSON output and of baselines, so it must be
// unique and must not change.
func NewKind[A comparable](name string, render func(arguments A, c Context) string) Kind[A] {
	if definitions[name] != nil {
		panic(fmt.Sprintf("finding.NewKind: duplicate name %q", name))
	}
	checkArgumentType(reflect.TypeFor[A]())
	definitions[name] = &definition{
		name:         name,
		render:       func(arguments any, c Context) string { return render(arguments.(A), c) },
		argumentType: reflect.TypeFor[A](),
	}
	return Kind[A]{definitions[name]}
}

// NewChangeKind is NewKind for a change to a symbol. Accepting it in a baseline accepts no other change
// to that symbol.
func NewChangeKind[A comparable](name string, render func(arguments A, c Context) string) Kind[A] {
	kind := NewKind(name, render)
	kind.definition.isChange = true
	return kind
}

// With returns the Detail of this kind with arguments.
func (k Kind[A]) With(arguments A) Detail { return Detail{k.definition, arguments} }

// NewTextKind defines a kind whose only argument is its message.
func NewTextKind(name string) Kind[string] {
	kind := NewKind(name, func(message string, _ Context) string { return message })
	kind.definition.isText = true
	return kind
}

// Text is the kind of a message that has no other, such as one from Pass.Reportf.
var Text = NewTextKind("text")

// Detail is a kind with its arguments. It is comparable, and the zero value means none.
type Detail struct {
	definition *definition
	arguments  any
}

// IsZero reports whether d has no kind.
func (d Detail) IsZero() bool { return d.definition == nil }

// GetKind returns the name of the kind, or "".
func (d Detail) GetKind() string {
	if d.IsZero() {
		return ""
	}
	return d.definition.name
}

// Render returns the sentence for d, or "".
func (d Detail) Render(c Context) string {
	if d.IsZero() {
		return ""
	}
	return d.definition.render(d.arguments, c)
}

// Usage records which fields of the Context the message of a Detail depends on.
type Usage struct{ Symbol, Target bool }

// GetUsage determines the Usage of d by varying one field of the context at a time.
func (d Detail) GetUsage() Usage {
	reference := d.Render(Context{Symbol: "a", Target: "a"})
	return Usage{
		Symbol: d.Render(Context{Symbol: "b", Target: "a"}) != reference,
		Target: d.Render(Context{Symbol: "a", Target: "b"}) != reference,
	}
}
