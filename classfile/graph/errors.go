package graph

import (
	"cmp"

	"tass/classfile"
	"tass/classfile/summary"
)

// The errors of linking, and the exceptions of reflective lookups.
const (
	AbstractMethodError          = "java/lang/AbstractMethodError"
	BootstrapMethodError         = "java/lang/BootstrapMethodError"
	ClassCircularityError        = "java/lang/ClassCircularityError"
	ClassFormatError             = "java/lang/ClassFormatError"
	IllegalAccessError           = "java/lang/IllegalAccessError"
	IncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError"
	InstantiationError           = "java/lang/InstantiationError"
	InternalError                = "java/lang/InternalError"
	LinkageError                 = "java/lang/LinkageError"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	NoSuchFieldError             = "java/lang/NoSuchFieldError"
	NoSuchMethodError            = "java/lang/NoSuchMethodError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
	VerifyError                  = "java/lang/VerifyError"

	ClassNotFoundException = "java/lang/ClassNotFoundException"
	NoSuchFieldException   = "java/lang/NoSuchFieldException"
	NoSuchMethodException  = "java/lang/NoSuchMethodException"
)

// IsUnsupportedVersion reports whether the class-file version v is too new for the platform.
func (g *Graph) IsUnsupportedVersion(v classfile.Version) bool {
	newest := g.Target.MaxVersion
	return newest.Major != 0 && (v.IsNewerThan(newest) || v.IsPreview())
}

// IsTooNew reports whether the platform rejects the class-file version of c.
func (g *Graph) IsTooNew(c *Class) bool { return g.IsUnsupportedVersion(c.GetVersion()) }

// FindLinkageError returns the error that l throws because the platform or the
// class path lacks something, which is what code probes for, and otherwise "".
func (g *Graph) FindLinkageError(l *Link) string {
	if g.Target.APILevel > 0 && l.Flags.HasAny(summary.InBootstrap) {
		return "" // D8 desugars call sites
	}
	for c := range l.ListLoadedClasses {
		if !c.HasLoadError() && g.IsTooNew(c) {
			return g.WrapBootstrapError(l, UnsupportedClassVersionError)
		}
	}
	switch failure := g.CheckLink(nil, l); {
	case l.Use == summary.RefDeclaration:
	case failure.Kind == MissingClass, failure.Kind == UnloadableClass,
		failure.Kind == UnexportedClass && !l.Use.IsVerification(),
		(failure.Kind == MissingField || failure.Kind == MissingMethod) && l.Absence == Absent:
		return failure.Throws
	}
	return ""
}

// getThrownError returns the error for a failure of the given kind, caused by class c.
func (g *Graph) getThrownError(from *Class, l *Link, kind FailureKind, c *Class) string {
	switch {
	case kind == SealedLambdaInterface:
		return InternalError // wraps an IncompatibleClassChangeError
	case kind == ExpectedInterface && l.Use == summary.RefLambda,
		kind == NotSubtype && l.Use == summary.RefLambdaAdaptation,
		kind == InvalidReceiver && l.Flags.HasAny(summary.InLambda),
		kind == InaccessibleDeclaringClass:
		return BootstrapMethodError
	case kind == InvalidReceiver:
		return VerifyError
	case kind == AbstractInstantiation,
		kind == ExpectedClass && l.Use == summary.RefInstantiation && !l.Flags.HasAny(summary.InHandle):
		return InstantiationError // a method handle throws it only when invoked, so it is never wrapped
	case kind == MissingMethod && hasInaccessibleSuperConstructor(from, l):
		return g.WrapBootstrapError(l, IllegalAccessError)
	}
	return g.WrapBootstrapError(l, g.getDefaultError(kind, c))
}

func (g *Graph) getDefaultError(kind FailureKind, c *Class) string {
	switch kind {
	case MissingClass, UnloadableClass:
		return c.GetLoadError()
	case NotSubtype, NotThrowable:
		return VerifyError
	case FinalSuperclass:
		return g.GetFinalViolationError()
	case MissingField:
		return NoSuchFieldError
	case MissingMethod:
		return NoSuchMethodError
	case PackagePrivateClass, UnreadableModule, UnexportedClass,
		PrivateMember, PackagePrivateMember, ProtectedMember, FinalFieldWrite:
		return IllegalAccessError
	}
	return IncompatibleClassChangeError
}

// hasInaccessibleSuperConstructor reports whether HotSpot resolves a missing
// constructor to an inaccessible one of a superclass. It checks access before
// it checks that the named class itself declares the constructor.
func hasInaccessibleSuperConstructor(from *Class, l *Link) bool {
	if !l.Flags.HasAny(summary.OnConstructor) {
		return false
	}
	inherited := Link{Owner: l.Owner, Member: l.Owner.ResolveMethod(l.Sig), Use: l.Use}
	return inherited.Member.Exists() && checkMemberAccess(from, &inherited) != NoFailure
}

// GetLoadError returns the error that loading c throws, given that c.HasLoadError.
func (c *Class) GetLoadError() string {
	if c.UnresolvedType.Origin == Missing {
		return NoClassDefFoundError
	}
	for super := range c.ListSupertypes {
		if super.Name == c.UnresolvedType.Name {
			return cmp.Or(super.findDerivationError(), LinkageError)
		}
	}
	return LinkageError
}

// GetFinalViolationError returns the error for extending a final class or overriding a final method.
func (g *Graph) GetFinalViolationError() string {
	if g.Target.Release < 16 {
		return VerifyError
	}
	return IncompatibleClassChangeError
}

// WrapBootstrapError returns cause as the referring code sees it. Up to Java 8,
// the JVM wraps every error that occurs while it links a call site.
func (g *Graph) WrapBootstrapError(l *Link, cause string) string {
	if l.Flags.HasAny(summary.InBootstrap) && g.Target.Release <= 8 {
		return BootstrapMethodError
	}
	return cause
}
