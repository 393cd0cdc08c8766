package graph

import (
	"tass/classfile"
	"tass/classfile/summary"
)

// FailureKind is the reason why a symbolic reference fails.
type FailureKind uint8

// The failure kinds, in the order in which the JVM checks a reference.
const (
	NoFailure FailureKind = iota
	MissingClass
	// UnloadableClass exists, but is invalid or has an unusable supertype.
	UnloadableClass
	// NotSubtype and NotThrowable are violated constraints of the verifier or of LambdaMetafactory.
	NotSubtype
	NotThrowable
	PackagePrivateClass
	// UnreadableModule is a class in a module that the referring module does not read.
	UnreadableModule
	UnexportedClass
	// ExpectedClass found an interface, and ExpectedInterface a class.
	ExpectedClass
	ExpectedInterface
	FinalSuperclass
	SealedSupertype
	SealedLambdaInterface
	AbstractInstantiation
	MissingField
	MissingMethod
	PrivateMember
	PackagePrivateMember
	ProtectedMember
	// InvalidReceiver is a protected member used on an object of another class (JVMS 4.10.1.8).
	InvalidReceiver
	ExpectedStatic
	ExpectedInstance
	// PrivateInterfaceCall is invokeinterface of a private method, before Java 11.
	PrivateInterfaceCall
	FinalFieldWrite
	// InaccessibleDeclaringClass is a method reference to a method that is
	// inherited from an inaccessible class, which LambdaMetafactory rejects.
	InaccessibleDeclaringClass
)

// Failure is the first check that a reference fails. The zero value means that it links.
type Failure struct {
	Kind FailureKind
	// Class causes the failure. For a member that exists, it is the declaring class.
	Class *Class
	// Throws is the internal name of the error, as the referring code sees it.
	Throws string
}

// MayFail is false if CheckLink finds no failure for any referring class.
// Most links are used by many classes, so this saves checking each of them.
func (g *Graph) MayFail(l *Link) bool {
	if !l.Owner.IsPublic() || l.Member.HasNoKnownFlags(classfile.Public) || l.Use.IsWrite() ||
		l.Use.IsInheritance() || l.Flags.HasAny(summary.InLambda) || g.ClassPath.Layer != nil {
		return true
	}
	kind, _ := g.findFailureKind(nil, l)
	return kind != NoFailure
}

// CheckLink applies the checks of loading, verification, resolution (JVMS 5.4.3)
// and the instruction (JVMS 6.5) in the JVM's order, and returns the first failure.
// If from is nil, it omits the checks that depend on the referring class.
//
// A class version that is too new is not a failure here, so that one run shows
// everything that a port to an older release needs.
func (g *Graph) CheckLink(from *Class, l *Link) Failure {
	kind, c := g.findFailureKind(from, l)
	if kind == NoFailure {
		return Failure{}
	}
	return Failure{kind, c, g.getThrownError(from, l, kind, c)}
}

func (g *Graph) findFailureKind(from *Class, l *Link) (FailureKind, *Class) {
	owner := l.Owner
	switch {
	case owner.Origin == Missing:
		return MissingClass, owner
	case l.Use == summary.RefDeclaration:
		return NoFailure, nil
	case owner.HasLoadError() && l.Absence == NotAbsent:
		return UnloadableClass, owner
	case l.Use == summary.RefAssignability || l.Use == summary.RefLambdaAdaptation:
		return checkSubtypeConstraint(l), l.OperandType
	case l.Use.IsInheritance():
		return g.checkDerivation(from, owner, l.Use == summary.RefSuperclass), owner
	case l.Use == summary.RefCatchType && owner.IsProvablyNotSubtypeOf(g.LoadClass("java/lang/Throwable")):
		return NotThrowable, owner
	case l.Use == summary.RefClassConstant && l.Flags.HasAny(summary.InHandle):
		return NoFailure, nil // the types of a method handle are loaded, but not resolved
	}
	if kind := g.checkClassAccess(from, owner); kind != NoFailure {
		return kind, owner
	}
	switch {
	case !l.Use.IsMember():
		return checkInstantiation(l), owner
	case l.HasRefKindMismatch() && owner.IsInterface():
		return ExpectedClass, owner
	case l.HasRefKindMismatch():
		return ExpectedInterface, owner
	case l.Absence != NotAbsent && l.Use.IsField():
		return MissingField, owner
	case l.Absence != NotAbsent:
		return MissingMethod, owner
	case l.Member.Exists():
		return g.checkMemberUse(from, l), l.Member.Class
	}
	return NoFailure, nil
}

func checkSubtypeConstraint(l *Link) FailureKind {
	switch {
	case l.Use == summary.RefAssignability && !l.Owner.HasNoKnownFlags(classfile.Interface):
		return NoFailure // the verifier accepts any object for an interface
	case l.OperandType.Origin == Missing:
		return MissingClass
	case l.OperandType.HasLoadError():
		return UnloadableClass
	case l.OperandType.IsProvablyNotSubtypeOf(l.Owner):
		return NotSubtype
	}
	return NoFailure
}

func checkInstantiation(l *Link) FailureKind {
	switch c := l.Owner; {
	case l.Use == summary.RefInstantiation && c.IsInterface():
		return ExpectedClass
	case l.Use == summary.RefInstantiation && c.HasAnyKnownFlag(classfile.Abstract):
		return AbstractInstantiation
	case l.Use == summary.RefLambda && c.HasNoKnownFlags(classfile.Interface):
		return ExpectedInterface
	case l.Use == summary.RefLambda && c.IsSealed():
		return SealedLambdaInterface
	}
	return NoFailure
}

// checkMemberUse checks a link whose member exists.
func (g *Graph) checkMemberUse(from *Class, l *Link) FailureKind {
	if kind := checkMemberAccess(from, l); kind != NoFailure {
		return kind
	}
	m, release := l.Member, g.Target.Release
	switch {
	case l.Use.IsStatic() && m.HasNoKnownFlags(classfile.Static):
		return ExpectedStatic
	case !l.Use.IsStatic() && m.HasAnyKnownFlag(classfile.Static):
		return ExpectedInstance
	case from == nil:
	case l.Use == summary.InvokeInterface && m.HasAnyKnownFlag(classfile.Private) && from == m.Class &&
		0 < release && release < 11 && !g.IsTooNew(from):
		return PrivateInterfaceCall
	case l.Use.IsWrite() && m.HasAnyKnownFlag(classfile.Final) && !mayWriteFinalField(from, l):
		return FinalFieldWrite
	case l.Flags.HasAny(summary.InLambda) && g.checkClassAccess(from, l.findHandleHolder()) != NoFailure:
		return InaccessibleDeclaringClass
	}
	return NoFailure
}

// mayWriteFinalField applies JVMS 6.5, putfield. Before Java 9, any method of the declaring class may.
func mayWriteFinalField(from *Class, l *Link) bool {
	return from == l.Member.Class && (from.GetVersion().GetRelease() < 9 || l.Flags.HasAny(summary.InInitializer))
}
