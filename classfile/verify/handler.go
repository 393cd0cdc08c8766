package verify

import (
	"math"
	"slices"

	"tass/classfile"
)

// handlerState limits the checks of exception handlers to the instructions at which their result can change.
type handlerState struct {
	handlers []classfile.Handler
	// nextRangeStart is the next pc at which the range of a handler starts.
	nextRangeStart int
	// isCovered means that a handler covered the pc of the last check.
	isCovered bool
	// localsChanged means that a local variable has changed since the last check.
	localsChanged bool
}

// loadHandlers reads the exception table, and checks its format.
func (v *Verifier) loadHandlers() {
	v.handlers = slices.AppendSeq(v.handlers[:0], v.code.Handlers.All())
	v.nextRangeStart = math.MaxInt
	v.isCovered = false
	v.localsChanged = true
	codeLength := len(v.code.Bytes)
	for _, h := range v.handlers {
		v.nextRangeStart = min(v.nextRangeStart, h.Start)
		if h.Target >= codeLength || h.Start >= h.End || h.End > codeLength {
			v.failMethodf("invalid exception handler: start_pc=%d, end_pc=%d, handler_pc=%d, code_length=%d",
				h.Start, h.End, h.Target, codeLength)
			return
		}
		if h.Type == 0 {
			continue
		}
		v.Position = Position{PC: uint16(h.Target)}
		if catchType := v.ReadClassType(h.Type); catchType.IsArray() {
			v.failCode("the catch type is an array type")
		} else {
			v.consumer.AddCatchType(catchType.GetClass())
		}
	}
}

func (v *Verifier) getCatchType(h *classfile.Handler) Type {
	if h.Type == 0 {
		return v.getPlatformType(throwableClass)
	}
	return v.ReadClassType(h.Type)
}

// checkHandlerOffsets requires that isInstructionStart is complete.
func (v *Verifier) checkHandlerOffsets() {
	for _, h := range v.handlers {
		if !v.isInstructionStart[h.Start] || !v.isInstructionStart[h.End] || !v.isInstructionStart[h.Target] ||
			h.Target == 0 && v.infersTypes {
			v.failStage(tableStage, "invalid exception handler: start_pc=%d, end_pc=%d or handler_pc=%d is not the "+
				"start of an instruction", h.Start, h.End, h.Target)
		}
	}
}

// checkHandlers is the instructionSatisfiesHandlers rule of the JVMS: it passes the local variables to each handler
// that covers pc.
func (v *Verifier) checkHandlers(pc int) {
	v.nextRangeStart = math.MaxInt
	v.ConsumeSteps(len(v.handlers) / 8)
	v.isCovered = false
	for i := range v.handlers {
		switch h := &v.handlers[i]; {
		case h.Start > pc:
			v.nextRangeStart = min(v.nextRangeStart, h.Start)
		case h.End > pc:
			v.isCovered = true
			if h.Start != pc && !v.localsChanged {
				continue
			}
			if v.infersTypes {
				v.mergeIntoHandler(h)
			} else {
				v.checkLocalsAssignable(v.getFrame(h.Target))
			}
		}
	}
	v.localsChanged = false
}
