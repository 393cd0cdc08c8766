package guard

import (
	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
)

// findWeakestGuard returns the lowest result of find on the Android devices that have the failure f. If f does not
// depend on the API level, it calls find once, with the zero Device.
func (g *Finder) findWeakestGuard(f Failure, find func(apilevel.Device) Result) Result {
	devices := f.Requirement.ListLackingDevices(max(g.scope.Graph.Target.APILevel, 1))
	if len(devices) == 0 {
		return find(apilevel.Device{})
	}
	weakest := find(devices[0])
	for _, device := range devices[1:] {
		if weakest.Level == Unguarded {
			break
		}
		if result := find(device); result.Level < weakest.Level {
			weakest = result
		}
	}
	return weakest
}

// getEvaluator returns the evaluator for device, which may be zero.
func (g *Finder) getEvaluator(device apilevel.Device) *constprop.Evaluator {
	if device.Level == 0 {
		return g.evaluator
	}
	return g.evaluatorsByDevice.Get(device, func() *constprop.Evaluator {
		return g.evaluator.WithDevice(device, g.isOverridden)
	})
}

// isOverridden reports whether a subtype may override m.
func (g *Finder) isOverridden(m graph.Member) bool {
	return g.overrides.Get(m, func() bool {
		subtypes := []*graph.Class{m.Class}
		for i := 0; i < len(subtypes); i++ {
			if i > 0 && subtypes[i].FindDeclared(m.Key).Exists() || len(subtypes) > maxInheritingSubtypes {
				return true
			}
			subtypes = append(subtypes, g.index.ListDirectSubtypes(subtypes[i])...)
		}
		return false
	})
}

// dependsOnDevice reports whether the failure is that of an API which later Android devices have.
func (s *search) dependsOnDevice() bool { return s.device.Level != 0 }

// findAnnotation returns the evidence of the innermost annotation around position that excludes the device.
// If mustAssertGuard is set, it ignores those that leave the test to the callers.
func (s *search) findAnnotation(position graph.Position, mustAssertGuard bool) *evidence {
	if !s.dependsOnDevice() {
		return nil
	}
	for _, a := range s.listVersionAnnotations(position) {
		switch {
		case !a.excludes(s.device):
		case a.assertion != "":
			return &evidence{Guarded, assertedGuard, arguments{Version: a.assertion}}
		case !mustAssertGuard:
			return &evidence{Guarded, requiresAPI, arguments{Version: a.requirement.String()}}
		}
	}
	return nil
}

// findAssertedGuard accepts an annotation such as @TargetApi as the author's assertion that position is guarded.
func (s *search) findAssertedGuard(position graph.Position) *evidence {
	return s.findAnnotation(position, true)
}

// findRequiredVersion finds an annotation that restricts position to other devices.
func (s *search) findRequiredVersion(position graph.Position) *evidence {
	return s.findAnnotation(position, false)
}

// isRestrictedClass reports whether an annotation of c excludes the device. The test is then outside
// that class, so the calls within it do not count towards maxInputDepth.
func (s *search) isRestrictedClass(c *graph.Class) bool {
	return s.findRequiredVersion(c.GetPosition()) != nil
}

// findMethodAPILevel finds evidence that m runs only on other devices: an annotation, or an overridden platform
// method that the device lacks.
func (s *search) findMethodAPILevel(m graph.Member) *evidence {
	if annotation := s.findRequiredVersion(m.GetPosition()); annotation != nil || !s.dependsOnDevice() {
		return annotation
	}
	if m.HasAnyKnownFlag(classfile.Static|classfile.Private) || m.IsConstructor() {
		return nil
	}
	name, descriptor := m.GetNames()
	if _, history := s.scope.Graph.FindHistory(m.Class, name, descriptor); s.device.Lacks(history.Requirement) {
		version := history.Requirement.String()
		return &evidence{Guarded, platformCallback, arguments{Method: m.String(), Version: version}}
	}
	return nil
}

// findSkippedMethodReference checks a method reference at position that is never called on the device. D8 compiles
// it to a class, which needs only the functional interface until it is called.
func (s *search) findSkippedMethodReference(position graph.Position) Result {
	if !s.dependsOnDevice() || position.PC == graph.NoPC {
		return Result{}
	}
	batch := position.Class.ReadBody().GetMemberBatch(position.Member)
	for site := range batch.ListMemberSites(position.Member) {
		if int(site.PC) == position.PC && batch.GetRef(site.Ref).Kind == summary.RefLambda &&
			s.scope.Graph.IsAddedOnDevice(s.device, batch.ResolveLink(site.Ref).Owner, "", "") {
			return s.runCheck(func() bool {
				traced := constprop.TracedMethod{IsLambda: true}
				return s.checkFlow([]graph.Position{position}, traced, propagatedException{})
			})
		}
	}
	return Result{}
}

// findSkippedCallback returns the evidence for an object that is never called on the device, given the method
// whose version test skips it, if there is one.
func (s *search) findSkippedCallback(test graph.Member) *evidence {
	if !s.dependsOnDevice() || !test.Exists() {
		return nil
	}
	return &evidence{Guarded, apiLevelTest, arguments{Method: test.String()}}
}
