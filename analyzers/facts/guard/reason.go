package guard

import (
	"cmp"
	"fmt"

	"tass/driver/finding"
)

// arguments are those of every kind of Result.Reason.
type arguments struct {
	// Method contains the guard or, for platformCallback, is called by the platform.
	Method string
	// CatchType is empty for a handler without one.
	CatchType string
	// Version is an Android version, or the annotation that states one.
	Version string
	// Condition is the text of a framework's condition.
	Condition string
	// PublicSymbol, if set, is a class or method through which code outside the inputs can bypass the guard.
	PublicSymbol string
}

// In the formats, %[1]s is Method, %[2]s CatchType, %[3]s Version and %[4]s Condition.
var (
	handler           = newKind("handler", "%[1]s catches %[2]s")
	rethrowingHandler = newKind("rethrowing-handler", "%[1]s catches %[2]s, but may rethrow it")
	reportingHandler  = newKind("reporting-handler", "%[1]s catches %[2]s, but only reports it")
	distantHandler    = newKind("distant-handler", "%[1]s catches %[2]s, but far from the failure")
	deferredHandler   = newKind("deferred-handler", "%[1]s catches %[2]s, but the code may run after it has returned")
	versionTest       = newKind("version-test", "%[1]s tests the platform's version first")
	platformProbe     = newKind("probe", "%[1]s probes the platform first")
	undecidedTest     = newKind("undecided-test", "%[1]s tests the platform first, in a way that tass cannot follow")
	optionalFeature   = newKind(
		"optional-feature",
		"it is an optional dependency, which %[1]s needs only on some paths",
	)
	falseCondition   = newKind("false-condition", "%[4]s is false")
	unknownCondition = newKind("unknown-condition", "whether a framework uses it depends on %[4]s")
	unusedFeature    = finding.NewKind("guard-unused-feature", func(arguments, finding.Context) string {
		return "it is an optional dependency, and only code that declares it optional reaches this without a guard"
	})
	apiLevelTest     = newKind("api-level-test", "%[1]s tests the API level first")
	assertedGuard    = newKind("target-api", "it is marked %[3]s")
	requiresAPI      = newKind("requires-api", "it is marked as needing %[3]s")
	platformCallback = newKind("platform-callback", "Android calls %[1]s only from %[3]s on")
)

func newKind(name, format string) finding.Kind[arguments] {
	return finding.NewKind("guard-"+name, func(a arguments, _ finding.Context) string {
		text := fmt.Sprintf(format, a.Method, cmp.Or(a.CatchType, "everything"), a.Version, a.Condition)
		if a.PublicSymbol != "" {
			text += ", but other code may use " + a.PublicSymbol + " too"
		}
		return text
	})
}

// evidence is one guard that a search has found. A nil *evidence means none.
type evidence struct {
	level Level
	kind  finding.Kind[arguments]
	arguments
}

func (e *evidence) getLevel() Level {
	if e == nil {
		return Unguarded
	}
	return e.level
}

func (e *evidence) toResult() Result {
	if e == nil {
		return Result{}
	}
	return Result{Level: e.level, Reason: e.kind.With(e.arguments)}
}
