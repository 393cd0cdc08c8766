package incompatible

import (
	"fmt"

	"tass/analyzers/internal/message"
	"tass/classfile/graph"
	"tass/driver/finding"
)

var classKinds = map[graph.FailureKind]finding.Kind[message.Declaration]{
	graph.ExpectedClass: message.NewDeclarationKind("expected-class",
		"%[2]s is an interface in %[3]s, but the code was compiled against a class"),
	graph.ExpectedInterface: message.NewDeclarationKind("expected-interface",
		"%[2]s is a class in %[3]s, but the code was compiled against an interface"),
	graph.FinalSuperclass: message.NewDeclarationKind("final-superclass",
		"superclass %[2]s is final in %[3]s"),
	graph.SealedSupertype: message.NewDeclarationKind("sealed-supertype",
		"%[2]s is sealed in %[3]s, and does not permit %[4]s"),
	graph.SealedLambdaInterface: message.NewDeclarationKind("sealed-lambda-interface",
		"%[2]s is sealed in %[3]s, and so permits no lambda"),
	graph.AbstractInstantiation: message.NewDeclarationKind("abstract-instantiation",
		"class %[2]s is abstract in %[3]s, and cannot be instantiated"),
}

var memberKinds = map[graph.FailureKind]finding.Kind[message.Declaration]{
	graph.ExpectedStatic: message.NewDeclarationKind("expected-static",
		"%[1]s %[2]s is not static in %[3]s, but the code was compiled against a static %[1]s"),
	graph.ExpectedInstance: message.NewDeclarationKind("expected-instance",
		"%[1]s %[2]s is static in %[3]s, but the code was compiled against an instance %[1]s"),
	graph.PrivateInterfaceCall: message.NewDeclarationKind("private-interface-call",
		"method %[2]s is private, and %[3]s does not call such a method with invokeinterface"),
}

var (
	finalOverride = message.NewDeclarationKind("final-method-override",
		"method %[2]s is final in %[3]s, but %[4]s overrides it")
	circularClass = finding.NewKind("circular-class", func(limit int, c finding.Context) string {
		return fmt.Sprintf("class %s is its own supertype, or exceeds the limit of %d supertypes", c.Symbol, limit)
	})
)
