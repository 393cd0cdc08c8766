package guard

import (
	"cmp"
	"sync"

	"tass/analyzers/facts/constprop"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
)

// node is an event that leads to the failure. It is guarded if it never occurs
// on the target, or if its exception is always caught.
type node struct {
	event     eventKind
	class     *graph.Class
	method    summary.MemberIndex // only for methodExecution
	exception propagatedException
}

type eventKind uint8

const (
	methodExecution eventKind = iota
	classInitialization
	classLoading
)

// propagatedException is the exception that an event throws.
type propagatedException struct {
	// class is empty if the event only enables a later failure, which no handler around the event catches.
	class string
	// isDeferred means that it may be thrown after the event has completed, as by a lambda.
	isDeferred bool
}

// The limits of a search. Depth counts only input classes, since a guard is
// usually close to the guarded code apart from library frames.
const (
	maxInputDepth = 8
	maxNodes      = 2000
	// maxCatchAllDepth is the greatest depth at which a catch-all handler counts as intended for the failure.
	maxCatchAllDepth = 3
)

// search is the state of one backward search. Its check methods report whether
// every path to their argument is at least MaybeGuarded.
type search struct {
	*Finder
	// device is the Android device in question, or zero. evaluator is the one for it.
	device       apilevel.Device
	evaluator    *constprop.Evaluator
	failingClass *graph.Class
	// startDepth is the length of the shortest call chain to the failure.
	startDepth int
	// acceptsBranches makes any branch in a library from the vendor of failingClass an uncertain guard.
	acceptsBranches bool
	// optionalClass, if set, is the missing class of findUnusedFeature.
	optionalClass *graph.Class
	// assumed lists the nodes that are on the search stack or were found to be guarded.
	assumed                []node
	isAssumed, isUnguarded map[node]bool
	// firstGuard is the first evidence found, and firstUncertain the first whose level is MaybeGuarded.
	firstGuard, firstUncertain *evidence
	depth, stepCount           int
	unguardedPath              []graph.Position
}

func (g *Finder) newSearch(device apilevel.Device) *search {
	return &search{Finder: g, device: device, evaluator: g.getEvaluator(device)}
}

func (s *search) searchFrom(start node) Result {
	s.failingClass = start.class
	s.startDepth = s.scope.GetChainDepth(start.class, start.method)
	searchConstructors := sync.OnceValue(func() Result {
		if start.event != methodExecution || !needsInstance(start.class.GetMember(start.method)) {
			return Result{}
		}
		other := *s
		other.assumed, other.firstGuard, other.firstUncertain, other.stepCount = nil, nil, nil, 0
		return other.runCheck(func() bool { return other.checkConstructors(start.class, start.exception) })
	})
	// The callers of a widely used method can spend the budget, or have uncertain guards, although it has no receiver.
	// In a library that is the usual case.
	if !s.scope.IsRoot(start.class) && searchConstructors().Level == Guarded {
		return searchConstructors()
	}
	if condition := s.findUnknownCondition(start); s.recordGuard(condition) {
		return condition.toResult()
	}
	result := s.runCheck(func() bool { return s.checkNode(start) })
	if (result.Level == MaybeGuarded || s.stepCount > maxNodes) && searchConstructors().Level > result.Level {
		return searchConstructors()
	}
	return result
}

func (s *search) runCheck(check func() bool) Result {
	s.isAssumed = map[node]bool{}
	s.isUnguarded = map[node]bool{}
	// A cycle without callers passes the check, but has no guard.
	if !check() || s.firstGuard == nil {
		return Result{Path: s.unguardedPath}
	}
	return cmp.Or(s.firstUncertain, s.firstGuard).toResult()
}

func (s *search) checkNode(n node) bool {
	if s.isAssumed[n] {
		return true
	}
	if s.recordGuard(s.findUnknownCondition(n)) {
		return true
	}
	s.stepCount++
	if s.isUnguarded[n] || s.depth >= maxInputDepth || s.stepCount > maxNodes {
		return false
	}
	if path := s.findSharedPath(n); len(path) > 0 {
		s.unguardedPath = path
		return false
	}
	if n.class.Origin == graph.Input && !s.declaresOptional(n.class) && !s.isRestrictedClass(n.class) {
		s.depth++
		defer func() { s.depth-- }()
	}
	isGuarded := s.tryCheck(func() bool {
		s.assumed = append(s.assumed, n)
		s.isAssumed[n] = true
		if n.event == methodExecution {
			return s.checkMethod(n.class.GetMember(n.method), n.exception)
		}
		return s.checkClass(n)
	})
	s.isUnguarded[n] = !isGuarded
	return isGuarded
}

// tryCheck runs check. If that returns false, it retracts the assumptions and evidence that check added.
func (s *search) tryCheck(check func() bool) bool {
	assumedCount := len(s.assumed)
	firstGuard, firstUncertain := s.firstGuard, s.firstUncertain
	if check() {
		return true
	}
	for _, n := range s.assumed[assumedCount:] {
		delete(s.isAssumed, n)
	}
	s.assumed = s.assumed[:assumedCount]
	s.firstGuard, s.firstUncertain = firstGuard, firstUncertain
	return false
}

// tryAlternative is tryCheck, but on failure also restores the unguarded path found earlier.
func (s *search) tryAlternative(check func() bool) bool {
	path := s.unguardedPath
	if s.tryCheck(check) {
		return true
	}
	s.unguardedPath = path
	return false
}

// recordGuard records e, and reports whether it is non-nil. The search of findUnusedFeature rejects uncertain guards.
func (s *search) recordGuard(e *evidence) bool {
	if s.optionalClass != nil && e.getLevel() != Guarded {
		return false
	}
	s.firstGuard = cmp.Or(s.firstGuard, e)
	if e.getLevel() == MaybeGuarded {
		s.firstUncertain = cmp.Or(s.firstUncertain, e)
	}
	return e != nil
}

// checkSite checks an instruction that leads to the failure.
func (s *search) checkSite(position graph.Position, exception propagatedException) bool {
	local := s.findLocalGuard(position, exception)
	if local.getLevel() == Guarded {
		return s.recordGuard(local)
	}
	if s.recordGuard(s.findBranch(position)) {
		return true
	}
	if exception.isDeferred {
		exception = propagatedException{}
	} else if exception.class == "" {
		// The instruction does not execute after a failure that is guarded.
		exception.class = s.evaluator.FindPrecedingFailure(position)
	}
	s.unguardedPath = nil
	if s.checkNode(node{methodExecution, position.Class, position.Member, exception}) {
		return true
	}
	s.unguardedPath = append(s.unguardedPath, position)
	return s.recordGuard(local)
}
