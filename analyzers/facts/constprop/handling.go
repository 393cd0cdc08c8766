package constprop

import (
	"tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// Handling classifies how a method handles an exception.
type Handling uint8

const (
	// Unhandled includes rethrowing the exception, throwing another one, failing a future and exiting the JVM.
	Unhandled Handling = iota
	// MayRethrow is a catch-all handler that rethrows the exception on some path.
	MayRethrow
	// Reports is a catch-all handler that only reports the exception.
	Reports
	// Recovers is a handler that returns or retries on some path.
	Recovers
)

// HandlerResult describes the handler that an exception reaches.
type HandlerResult struct {
	Handling Handling
	// CatchType is the catch type of the handler, or nil if it has none.
	CatchType *graph.Class
}

// IsCatchAll reports whether the handler catches every Error.
func (r HandlerResult) IsCatchAll() bool {
	return r.CatchType == nil || r.CatchType.Name == "java/lang/Throwable" || r.CatchType.Name == "java/lang/Error"
}

// FindHandling returns how a method handles the exception class thrown at pc.
//
// It searches the control-flow graph breadth-first from the matching handler, and continues in the outer handlers
// of each athrow. It terminates because it enters each handler once. Heuristic: an athrow directly after an
// invokespecial throws the class that was last constructed, and any other athrow throws the original class.
func FindHandling(body *graph.Body, member summary.MemberIndex, pc int, thrown string) HandlerResult {
	return newHandlerSearch(body, member, 0).findHandler(pc, body.Class.Loader.LoadClass(thrown))
}

type handlerSearch struct {
	loader     *graph.Loader
	pool       *classfile.Pool
	code       classfile.Code
	returnType string
	isEntered  map[int]bool // by handler pc
	// depth is the number of calls through which the exception was passed to this method.
	depth int
}

func newHandlerSearch(body *graph.Body, member summary.MemberIndex, depth int) *handlerSearch {
	_, descriptor := body.GetMemberNames(member)
	return &handlerSearch{
		loader: body.Class.Loader, pool: &body.File.Pool, code: body.ReadCode(member),
		returnType: classfile.ParseReturnType(descriptor), isEntered: map[int]bool{}, depth: depth,
	}
}

func (s *handlerSearch) findHandler(pc int, thrown *graph.Class) HandlerResult {
	for h := range bytecode.ListCoveringHandlers(&s.code, pc) {
		var catchType *graph.Class
		if h.Type != 0 {
			catchType = s.loader.LoadClass(s.pool.ReadClassName(h.Type))
		}
		if !catchesException(catchType, thrown) {
			continue
		}
		if s.isEntered[h.Target] {
			break
		}
		s.isEntered[h.Target] = true
		return s.classifyHandler(h, catchType, thrown)
	}
	return HandlerResult{}
}

func (s *handlerSearch) classifyHandler(h classfile.Handler, catchType, thrown *graph.Class) HandlerResult {
	ends := s.followPaths(handlerPath{pc: h.Target, isOnStack: true}, h, thrown)
	result := HandlerResult{Recovers, catchType}
	switch {
	case !ends.recovers || ends.outer.Handling >= Reports && ends.rethrows:
		return ends.outer
	case ends.rethrows && result.IsCatchAll():
		result.Handling = MayRethrow
	case result.IsCatchAll() && s.isReportOnly(h):
		result.Handling = Reports
	}
	return result
}
