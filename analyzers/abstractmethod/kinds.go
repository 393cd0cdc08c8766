package abstractmethod

import (
	"fmt"

	"tass/analyzers/internal/message"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/driver/finding"
)

type selectionArguments struct {
	// Receiver is the class or, if IsLambda, the functional interface.
	Receiver string
	IsLambda bool
	// Origin is that of the symbol. First and Second are the other methods involved.
	Origin        message.Origin
	First, Second string
}

var (
	unimplementedMethod = newSelectionKind(
		"unimplemented-method",
		"does not implement %[1]s, which is abstract in %[2]s",
	)
	conflictingDefaults = newSelectionKind("conflicting-defaults", "inherits two default methods, %[3]s and %[4]s")
	hiddenByPrivate     = newSelectionKind("hidden-by-private-method", "has no usable %[1]s, because %[3]s is private")
	hiddenByStatic      = newSelectionKind("hidden-by-static-method", "has no usable %[1]s, because %[3]s is static")
	nonPublicMethod     = newSelectionKind(
		"non-public-implementation",
		"implements %[1]s with %[3]s, which is not public",
	)

	abstractSuperCall = message.NewDeclarationKind("abstract-super-call",
		"method %[2]s is abstract in %[3]s, but the code calls it through super")
	conflictingSuperCall = message.NewDeclarationKind("conflicting-super-call",
		"the code calls %[2]s through super, but %[4]s inherits two defaults for it")
)

// newSelectionKind takes a predicate in which %[1]s is the symbol, %[2]s Origin, %[3]s First and %[4]s Second.
func newSelectionKind(name, predicateFormat string) finding.Kind[selectionArguments] {
	return finding.NewKind(name, func(a selectionArguments, c finding.Context) string {
		subject := "class " + a.Receiver
		if a.IsLambda {
			subject = "a lambda for " + a.Receiver
		}
		return subject + " " + fmt.Sprintf(predicateFormat, c.Symbol, a.Origin.Format(c), a.First, a.Second)
	})
}

// describeFailure explains why call fails on an instance of c, or on a lambda if c is an interface.
func describeFailure(c *graph.Class, call failingCall) finding.Detail {
	m := call.method
	kind := unimplementedMethod
	a := selectionArguments{Receiver: c.String(), IsLambda: c.IsInterface(), Origin: message.GetOrigin(m.Class)}
	switch private, selected := c.FindNearestPrivate(m.Key), c.SelectMethod(m); {
	case call.throws == graph.IncompatibleClassChangeError:
		defaults := c.FindMaximallySpecificMethods(m.Key)
		kind, a.First, a.Second = conflictingDefaults, defaults[0].String(), defaults[1].String()
	case private.Exists():
		kind, a.First = hiddenByPrivate, private.String()
	case selected.HasNoKnownFlags(classfile.Abstract) && selected.Class.IsInterface():
		kind, a.First = hiddenByStatic, c.FindNearest(m.Key).String()
	case call.throws == graph.IllegalAccessError:
		kind, a.First = nonPublicMethod, selected.String()
	}
	return kind.With(a)
}

type uncalledArguments struct {
	Class       string
	MethodCount int
}

type supertype struct {
	Name   string
	Origin message.Origin
	// SubtypeArchive is the archive of the classes that lack the methods.
	SubtypeArchive string
}

var (
	uncalledMethods = finding.NewKind(
		"uncalled-unimplemented-method",
		func(a uncalledArguments, c finding.Context) string {
			methods := c.Symbol
			if a.MethodCount > 1 {
				methods += fmt.Sprintf(" and %d more", a.MethodCount-1)
			}
			return fmt.Sprintf("class %s has no usable method %s, which no checked code calls", a.Class, methods)
		},
	)
	uncalledCause = finding.NewKind("uncalled-unimplemented-methods", func(s supertype, c finding.Context) string {
		return fmt.Sprintf("classes lack methods of %s in %s, which no checked code calls", s.Name, s.Origin.Format(c))
	})
	calledCause = finding.NewKind("unimplemented-methods", func(s supertype, c finding.Context) string {
		return fmt.Sprintf("%s lacks methods that %s has in %s, and that are called",
			s.SubtypeArchive, s.Name, s.Origin.Format(c))
	})
)
