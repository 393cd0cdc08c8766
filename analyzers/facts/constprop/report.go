package constprop

import (
	"strings"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// isReportOnly reports whether handler h passes its exception to a void method, such as a logger's, and has no
// fallback. A fallback is an assignment, a returned value other than an int status, or a void call that takes neither
// the exception nor a message.
func (s *handlerSearch) isReportOnly(h classfile.Handler) bool {
	first := s.code.DecodeInstruction(h.Target)
	if first.Op != classfile.AStore {
		return false
	}
	var isReported, loadsException, loadsMessage bool
	for pc, end := first.Next, s.findHandlerEnd(h); pc < end; {
		in := s.code.DecodeInstruction(pc)
		switch op := in.Op; {
		case in.Next == 0, op.IsStore(), op == classfile.PutField, op == classfile.PutStatic:
			return false
		case op.IsReturn():
			return isReported && (op == classfile.Return || s.returnType == "I")
		case op == classfile.Goto && pc < in.Operand && in.Operand < end: // an else branch of the handler follows
		case op == classfile.AThrow: // on a path that the class of the exception rules out
			loadsException, loadsMessage = false, false
		case !op.FallsThrough():
			return isReported
		case op == classfile.ALoad && in.Operand == first.Operand:
			loadsException = true
		case op == classfile.Ldc, op == classfile.InvokeDynamic:
			loadsMessage = true
		case op.IsInvoke():
			_, name, descriptor := s.pool.ReadMemberRefNames(classfile.Index(in.Operand))
			if name == classfile.Constructor || !strings.HasSuffix(descriptor, ")V") {
				break
			}
			if !loadsException && !loadsMessage {
				return false
			}
			isReported = isReported || loadsException
			loadsException, loadsMessage = false, false
		}
		pc = in.Next
	}
	return isReported
}

// findHandlerEnd returns the first pc after the start of h that the code before h branches to.
func (s *handlerSearch) findHandlerEnd(h classfile.Handler) int {
	end := len(s.code.Bytes)
	for pc, in := range s.code.ListInstructions {
		if pc >= h.Target {
			break
		}
		for target := range bytecode.ListBranchTargets(&s.code, pc, in) {
			if target > h.Target {
				end = min(end, target)
			}
		}
	}
	return end
}
