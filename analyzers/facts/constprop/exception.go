package constprop

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// handler is an exception handler of the evaluated method.
type handler struct {
	classfile.Handler
	// caught is nil for a catch-all handler.
	caught *graph.Class
	// minThrowKind is the lowest throwKind that can enter the handler.
	minThrowKind throwKind
	// isProbe means that the handler may implement a test for the existence of a class or member.
	isProbe bool
}

// throwKind classifies the exceptions that an instruction may throw. Each kind includes the lower ones.
type throwKind uint8

const (
	// throwsImplicit applies to every instruction, such as for a NullPointerException.
	throwsImplicit throwKind = iota
	// throwsFromPlatform applies to a call of a platform method.
	throwsFromPlatform
	// throwsAny includes the exceptions that report a missing symbol.
	throwsAny
)

// maxProbeSize is the maximum size in bytes of the range of a probe handler. The callees in a probe are evaluated to
// determine whether they throw.
const maxProbeSize = 100

func (it *interpreter) findHandlers() {
	for h := range it.code.Handlers.All() {
		found := handler{Handler: h}
		if h.Type != 0 {
			found.caught = it.graph.LoadClass(it.pool.ReadClassName(h.Type))
			found.isProbe = h.End-h.Start <= maxProbeSize && (isMissingSymbolException(found.caught) ||
				catchesException(found.caught, it.graph.LoadClass(graph.LinkageError)) ||
				catchesException(found.caught, it.graph.LoadClass(graph.ClassNotFoundException)))
			if isMissingSymbolException(found.caught) {
				found.minThrowKind = throwsAny
			} else if found.isProbe && it.coversLookup(h) {
				found.minThrowKind = throwsFromPlatform
			}
		}
		it.handlers = append(it.handlers, found)
	}
}

// isMissingSymbolException reports whether exception indicates a missing or incompatible class or member.
func isMissingSymbolException(exception *graph.Class) bool {
	switch exception.Name {
	case graph.ClassNotFoundException, graph.NoSuchMethodException, graph.NoSuchFieldException,
		graph.NoClassDefFoundError:
		return true
	}
	return exception.ExtendsNamed(graph.IncompatibleClassChangeError)
}

// coversLookup reports whether h covers a reflective lookup.
func (it *interpreter) coversLookup(h classfile.Handler) bool {
	return slices.ContainsFunc(it.listSitesIn(h.Start, h.End), func(site summary.Site) bool {
		_, ok := it.findLookupName(site)
		return ok
	})
}

// catchesException reports whether a handler for class caught, which is nil for a catch-all handler, catches thrown.
func catchesException(caught, thrown *graph.Class) bool {
	if caught == nil || thrown.Extends(caught) {
		return true
	}
	// Platform stubs may lack the exception class.
	return !thrown.Exists() && (caught.Name == "java/lang/Throwable" ||
		strings.HasSuffix(thrown.Name, "Error") &&
			(caught.Name == "java/lang/Error" || caught.Name == graph.LinkageError))
}

func (it *interpreter) isInProbe(pc int) bool {
	return it.mode == modeException || it.mode != modeReflection &&
		slices.ContainsFunc(it.handlers, func(h handler) bool { return h.isProbe && h.Covers(pc) })
}

// enterCoveringHandlers propagates f to the handlers of pc that an exception of thrownKind can enter.
func (it *interpreter) enterCoveringHandlers(pc int, f *frame, thrownKind throwKind) {
	it.mayThrow = it.mayThrow || thrownKind == throwsAny
	it.stepCount += len(it.handlers) / 8
	for i := range it.handlers {
		if h := &it.handlers[i]; h.Covers(pc) && (h.minThrowKind <= thrownKind || it.mode == modeReflection) {
			it.enterHandler(h, f, value{kind: object})
		} else if h.Covers(pc) {
			it.addDependency(dependsOnProbe) // only a missing symbol enters h, so it depends on the platform
		}
	}
}

func (it *interpreter) enterHandler(h *handler, f *frame, exception value) {
	it.propagate(h.Target, &frame{Locals: f.Locals, Stack: []value{exception}})
}

// throwException makes the instruction at pc throw the exception class thrown, and reports whether that ends the
// block. If thrown is empty, the class is unknown.
func (it *interpreter) throwException(pc int, f *frame, thrown string, dependency platformDependency) bool {
	if thrown == "" {
		it.enterCoveringHandlers(pc, f, throwsAny)
		thrown = graph.LinkageError
	} else {
		exception := it.graph.LoadClass(thrown)
		matches := func(h handler) bool { return h.Covers(pc) && catchesException(h.caught, exception) }
		if i := slices.IndexFunc(it.handlers, matches); i >= 0 {
			caught := value{kind: object}
			if thrown != graph.LinkageError && it.mode != modeReflection { // that one stands for any of its subclasses
				caught = value{kind: instance, class: exception}
			}
			it.enterHandler(&it.handlers[i], f, caught)
		} else {
			it.thrown = thrown
			it.mayThrow = true
		}
	}
	if it.mode == modeReflection || it.mode == modeReachability && FindHandling(it.body, it.member, pc, thrown).
		Handling == Unhandled {
		return false
	}
	it.addDependency(dependency)
	return true
}
