package verify

import "slices"

// failoverRelease is the release of class version 50. HotSpot tries type checking on it, and then type inference.
const failoverRelease = 6

// detectUndecodableFrames sets mayPreventFailover if the current method has an undecodable StackMapTable.
func (v *Verifier) detectUndecodableFrames() {
	if v.stackMapTable != nil && v.failedStage == noFailure {
		v.loadStackMap()
		v.mayPreventFailover = v.mayPreventFailover || v.failedStage == frameEncodingStage
		v.failedStage = noFailure
	}
}

// applyFailover combines the result of type inference with that of type checking, where that can change it.
func (v *Verifier) applyFailover() {
	inferred := slices.IndexFunc(v.rejections, func(r Rejection) bool { return r.IsAtLinking })
	if inferred < 0 && !v.mayPreventFailover {
		return
	}
	checked, failedStage := v.checkClassTypes()
	// Type inference decides on the releases where type checking fails over.
	firstFailoverRelease := uint8(never)
	var thrown []Rejection
	for _, r := range checked {
		switch {
		case !r.IsAtLinking:
		case r.MaxRelease != anyLaterRelease, r.MinRelease == 0 && failedStage == frameEncodingStage:
			thrown = append(thrown, r)
		default:
			firstFailoverRelease = min(firstFailoverRelease, r.MinRelease)
		}
	}
	if inferred >= 0 && firstFailoverRelease == never {
		v.rejections = slices.Delete(v.rejections, inferred, inferred+1)
	} else if inferred >= 0 {
		v.rejections[inferred].MinRelease = firstFailoverRelease
	}
	v.rejections = append(thrown, v.rejections...)
}

// checkClassTypes verifies the current class by type checking, up to the first invalid method, and emits nothing.
// It returns the rejections, and the stage in which that method fails.
func (v *Verifier) checkClassTypes() ([]Rejection, stage) {
	consumer, inferred := v.consumer, v.rejections
	v.consumer, v.rejections = discardingConsumer{consumer}, nil
	v.infersTypes = false
	v.failedStage = noFailure
	for i := 0; i < len(v.file.Methods) && v.failedStage == noFailure; i++ {
		m := &v.file.Methods[i]
		v.VerifyMethod(m, v.ReadDescriptor(m.Descriptor), m.Attributes.Find(v.pool, "Code"))
	}
	checked := v.rejections
	v.consumer, v.rejections = consumer, inferred
	return checked, v.failedStage
}
