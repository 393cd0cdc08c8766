package api

import (
	"strings"

	"tass/classfile"
	"tass/driver/finding"
)

// arguments are those of every kind of change.
type arguments struct {
	// Old and New are the values that changed, if the message names any.
	Old, New string
	// Error is the simple name of what the client gets. It depends on the target.
	Error string `identity:"-"`
}

// changeKind is a kind of change.
type changeKind struct{ finding.Kind[arguments] }

// newKind defines a kind whose message is template, with {symbol}, {old}, {new} and {error} replaced.
func newKind(name, template string) changeKind {
	return changeKind{finding.NewChangeKind(name, func(a arguments, c finding.Context) string {
		return strings.NewReplacer("{symbol}", c.Symbol, "{old}", a.Old, "{new}", a.New, "{error}", a.Error).
			Replace(template)
	})}
}

// newChange returns a change of this kind. values are {old} and then {new}.
func (k changeKind) newChange(throws string, breaks func(use) bool, values ...string) *change {
	values = append(values, "", "")
	simpleName := strings.TrimPrefix(throws, classfile.GetPackage(throws)+"/")
	return &change{detail: k.With(arguments{values[0], values[1], simpleName}), throws: throws, breaks: breaks}
}

const (
	clientsFail      = "; clients get {error}"
	implementersFail = "; only implementers break, with {error}"
)

var (
	classVersionRaised = newKind("class-version-raised",
		"the library now needs Java {new} instead of Java {old}; on an older JVM, clients get {error}")
	moduleRenamed = newKind(
		"module-renamed",
		"module {symbol} is now named {new}; modular clients get {error}",
	)
	transitiveDependenceRemoved = newKind("transitive-dependence-removed",
		"module {symbol} no longer requires {old} transitively; modular clients that use it get {error}")
	packageNotExported = newKind("package-not-exported",
		"package {symbol} is no longer exported; on the module path, clients get {error}")

	classRemoved        = newKind("class-removed", "{symbol} was removed"+clientsFail)
	classUnloadable     = newKind("class-unloadable", "{symbol} no longer loads, because of {new}"+clientsFail)
	classLessAccessible = newKind("class-less-accessible", "{symbol} is no longer public"+clientsFail)
	classNowInterface   = newKind("class-now-interface", "{symbol} is now an interface"+clientsFail)
	interfaceNowClass   = newKind("interface-now-class", "{symbol} is now a class"+clientsFail)
	classNowAbstract    = newKind("class-now-abstract", "{symbol} is now abstract"+clientsFail)
	classNowFinal       = newKind("class-now-final", "{symbol} is now final"+implementersFail)
	classNowSealed      = newKind("class-now-sealed", "{symbol} is now sealed"+implementersFail)
	supertypeRemoved    = newKind("supertype-removed", "{symbol} is no longer a subtype of {old}"+clientsFail)
	subclassPermitted   = newKind("permitted-subclass-added",
		"sealed {symbol} now permits {new}; an exhaustive switch that receives one throws {error}")

	fieldRemoved         = newKind("field-removed", "{symbol} was removed"+clientsFail)
	methodRemoved        = newKind("method-removed", "{symbol} was removed"+clientsFail)
	constructorRemoved   = newKind("constructor-removed", "{symbol} was removed"+clientsFail)
	fieldTypeChanged     = newKind("field-type-changed", "{symbol} now has type {new} instead of {old}"+clientsFail)
	returnTypeChanged    = newKind("return-type-changed", "{symbol} now returns {new} instead of {old}"+clientsFail)
	memberLessAccessible = newKind("member-less-accessible", "{symbol} is now {new} instead of {old}"+clientsFail)
	memberNowStatic      = newKind("member-now-static", "{symbol} is now static"+clientsFail)
	memberNowInstance    = newKind("member-no-longer-static", "{symbol} is no longer static"+clientsFail)
	fieldNowFinal        = newKind("field-now-final", "{symbol} is now final; clients that assign it get {error}")
	methodNowFinal       = newKind("method-now-final", "{symbol} is now final"+implementersFail)
	methodNowAbstract    = newKind("method-now-abstract", "{symbol} is now abstract"+implementersFail)
	defaultsConflict     = newKind("default-methods-conflict", "{symbol} now has conflicting defaults"+implementersFail)
	abstractMethodAdded  = newKind("abstract-method-added",
		"{symbol} is new and abstract"+implementersFail+" when it is called")
	defaultMethodHidden = newKind("default-method-hidden",
		"a private method of a superclass hides the new default {symbol}"+implementersFail+" when it is called")
	elementRequired = newKind("annotation-element-required",
		"{symbol} now needs a value; reading it from an existing annotation throws {error}")
	constantChanged = newKind("constant-changed", "constant {symbol} is now {new}; clients keep {old} until recompiled")
	constantRemoved = newKind("constant-removed",
		"{symbol} is no longer an accessible constant of its type; clients keep {old} until recompiled")

	supertypesLost = finding.NewKind("supertypes-lost", func(class string, _ finding.Context) string {
		return class + " lost supertypes, and what it inherited from them"
	})
	packageRemoved = finding.NewKind("package-removed", func(name string, _ finding.Context) string {
		return "package " + name + " was removed"
	})
)
