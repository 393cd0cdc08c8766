package guard

import (
	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/driver/finding"
)

type localGuardKey struct {
	position        graph.Position
	exception       propagatedException
	device          apilevel.Device
	acceptsCatchAll bool
}

// findLocalGuard returns the guard of an instruction within its own method, or nil.
func (s *search) findLocalGuard(position graph.Position, exception propagatedException) *evidence {
	key := localGuardKey{position, exception, s.device, s.depth <= maxCatchAllDepth}
	return s.localGuards.Get(key, func() *evidence { return s.computeLocalGuard(key) })
}

func formatMethod(position graph.Position) string {
	name, descriptor := position.Class.ReadBody().GetMemberNames(position.Member)
	return position.Class.String() + "." + classfile.FormatMember(name, descriptor)
}

func (s *search) computeLocalGuard(key localGuardKey) *evidence {
	position, exception := key.position, key.exception
	if annotation := s.findAssertedGuard(position); annotation != nil || position.PC == graph.NoPC {
		return annotation
	}
	body := position.Class.ReadBody()
	var caught constprop.HandlerResult
	if exception.class != "" {
		caught = constprop.FindHandling(body, position.Member, position.PC, exception.class)
	}
	newTest := func(level Level, kind finding.Kind[arguments]) *evidence {
		return &evidence{level, kind, arguments{Method: formatMethod(position)}}
	}
	newHandler := func(level Level, kind finding.Kind[arguments]) *evidence {
		e := newTest(level, kind)
		if caught.CatchType != nil {
			e.CatchType = caught.CatchType.String()
		}
		return e
	}
	recovers := caught.Handling == constprop.Recovers
	if recovers && !exception.isDeferred && (key.acceptsCatchAll || !caught.IsCatchAll()) {
		return newHandler(Guarded, handler)
	}
	reachability := s.evaluator.GetReachability(position)
	switch {
	case reachability == constprop.SkippedByVersion:
		return newTest(Guarded, versionTest)
	case reachability == constprop.SkippedByProbe:
		return newTest(Guarded, platformProbe)
	case reachability == constprop.MaybeReachable:
		return newTest(MaybeGuarded, undecidedTest)
	case caught.Handling == constprop.MayRethrow:
		return newHandler(MaybeGuarded, rethrowingHandler)
	case caught.Handling == constprop.Reports:
		return newHandler(MaybeGuarded, reportingHandler)
	case recovers && exception.isDeferred:
		return newHandler(MaybeGuarded, deferredHandler)
	case recovers:
		return newHandler(MaybeGuarded, distantHandler)
	}
	return nil
}
