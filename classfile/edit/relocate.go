package edit

import (
	"encoding/binary"
	"slices"

	"tass/classfile"
	"tass/classfile/bytecode"
)

// buildFrames returns the initial local variables and the frames of the spliced code.
func (l *layout) buildFrames() (initial []bytecode.TypeInfo, frames []bytecode.StackMapFrame, err error) {
	e := l.editor
	if e.File.Version.Major < minStackMapVersion {
		return nil, nil, nil
	}
	initial, original, err := e.readFullFrames(&e.File.Methods[l.method], &l.Code)
	byPC := map[int]bytecode.StackMapFrame{}
	for _, f := range original {
		locals := l.extendLocals(l.relocateTypes(f.Locals), nil)
		byPC[f.PC] = bytecode.StackMapFrame{PC: l.relocateTarget(f.PC), Locals: locals, Stack: l.relocateTypes(f.Stack)}
		frames = append(frames, byPC[f.PC])
	}
	for _, trampolines := range l.trampolines {
		for target, pc := range trampolines {
			frame := byPC[target]
			frame.PC = pc
			frames = append(frames, frame)
		}
	}
	if len(l.trampolines[0]) > 0 {
		frames = append(frames, bytecode.StackMapFrame{PC: l.entryPC, Locals: initial})
	}
	for _, pc := range listSortedKeys(l.insertedHandlers) {
		locals := l.extendLocals(l.findHandlerLocals(pc, byPC), l.insertedHandlers[pc].locals)
		frames = append(frames, l.newHandlerFrame(l.handlerPCs[pc], locals))
	}
	if l.hasFinally() {
		frames = append(frames, l.newHandlerFrame(l.finallyPC, l.extendLocals(nil, nil)))
	}
	slices.SortFunc(frames, func(f, g bytecode.StackMapFrame) int { return f.PC - g.PC })
	return initial, frames, err
}

func (l *layout) newHandlerFrame(pc int, locals []bytecode.TypeInfo) bytecode.StackMapFrame {
	stack := []bytecode.TypeInfo{l.editor.toTypeInfo(classfile.ThrowableType)}
	return bytecode.StackMapFrame{PC: pc, Locals: locals, Stack: stack}
}

// relocateTypes returns a copy of types in which the pcs of new instructions are relocated.
func (l *layout) relocateTypes(types []bytecode.TypeInfo) []bytecode.TypeInfo {
	types = slices.Clone(types)
	for i, v := range types {
		if v.Tag == bytecode.ItemUninitialized {
			types[i].Operand = uint16(l.instructionPCs[int(v.Operand)])
		}
	}
	return types
}

// extendLocals returns the original local variables followed by addedLocals and temporaries.
func (l *layout) extendLocals(original []bytecode.TypeInfo, temporaries []classfile.Local) []bytecode.TypeInfo {
	added := slices.Concat(l.addedLocals, temporaries)
	if len(added) == 0 {
		return original
	}
	slots := expandToSlots(original, max(l.maxLocals, l.peakLocals))
	end := 0
	for _, v := range added {
		slots[v.Slot] = l.editor.toTypeInfo(v.Type)
		end = max(end, v.Slot+1)
	}
	return compactSlots(slots[:end])
}

// findHandlerLocals returns the local variables that the handlers covering pc require. Inner handlers come first,
// and require the trailingBytes specific types.
func (l *layout) findHandlerLocals(pc int, frames map[int]bytecode.StackMapFrame) []bytecode.TypeInfo {
	slots := make([]bytecode.TypeInfo, l.Code.MaxLocals)
	for h := range bytecode.ListCoveringHandlers(&l.Code, pc) {
		for i, v := range expandToSlots(frames[h.Target].Locals, len(slots)) {
			if slots[i].Tag == bytecode.ItemTop {
				slots[i] = v
			}
		}
	}
	if l.UninitializedThisPCs[pc] && len(slots) > 0 {
		slots[0] = bytecode.TypeInfo{Tag: bytecode.ItemUninitializedThis}
	}
	return compactSlots(slots)
}

// relocateAttributes returns the known attributes of the code with their pcs relocated. It drops all others, since
// their pcs would be wrong.
func (l *layout) relocateAttributes() classfile.Attributes {
	var out writer
	for name, body := range l.Code.Attributes.All(&l.editor.File.Pool) {
		c := classfile.Cursor{Data: slices.Clone(body)}
		switch name {
		case "LineNumberTable":
			l.relocateLines(&c)
		case "LocalVariableTable", "LocalVariableTypeTable":
			l.relocateRanges(&c, 6)
		case "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
			l.relocateTypeAnnotations(&c)
		default:
			continue
		}
		l.isMalformed = l.isMalformed || c.Failed
		out.writeAttribute(l.editor.AddUTF8(name), c.Data)
	}
	return classfile.Attributes(out)
}

// rewriteU2 replaces the next 16-bit value with the result of change.
func rewriteU2(c *classfile.Cursor, change func(int) int) {
	if b := c.ReadBytes(2); b != nil {
		putU2(b, 0, change(int(binary.BigEndian.Uint16(b))))
	}
}

// relocateDebugPC relocates a pc in a debug table. Zero stays zero, so that parameters stay in scope in the entry
// code. The JVM allows such a pc to be inside an instruction.
func (l *layout) relocateDebugPC(pc int) int {
	if pc == 0 {
		return 0
	}
	if i, _ := slices.BinarySearch(l.pcs, pc); i < len(l.pcs) {
		return l.targetPCs[l.pcs[i]]
	}
	return l.targetPCs[len(l.Code.Bytes)]
}

func (l *layout) relocateLines(c *classfile.Cursor) {
	count := int(c.ReadU2())
	for range count {
		rewriteU2(c, func(pc int) int { return min(l.relocateDebugPC(pc), len(l.out)-1) })
		c.ReadBytes(2)
	}
	if c.Failed {
		return
	}
	for _, pc := range listSortedKeys(l.insertedHandlers) {
		(*writer)(&c.Data).writeU2(l.handlerPCs[pc], l.Code.FindLine(&l.editor.File.Pool, pc))
	}
	putU2(c.Data, 0, count+len(l.insertedHandlers))
}

// relocateRanges relocates a table whose entries are start_pc, length and trailingBytes other bytes.
func (l *layout) relocateRanges(c *classfile.Cursor, trailingBytes int) {
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		var start int
		rewriteU2(c, func(pc int) int {
			start = pc
			return l.relocateDebugPC(pc)
		})
		rewriteU2(c, func(length int) int { return l.relocateDebugPC(start+length) - l.relocateDebugPC(start) })
		c.ReadBytes(trailingBytes)
	}
}

// relocateTypeAnnotations relocates the targets of type annotations (JVMS 4.7.20.1).
func (l *layout) relocateTypeAnnotations(c *classfile.Cursor) {
	const localVariable, resource, catch, instanceOf, cast, lastTarget = 0x40, 0x41, 0x42, 0x43, 0x47, 0x4B
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		switch target := c.ReadU1(); {
		case target == localVariable || target == resource:
			l.relocateRanges(c, 2)
		case target == catch:
			rewriteU2(c, func(handler int) int {
				if handler < len(l.firstHandler) {
					return l.firstHandler[handler]
				}
				return handler
			})
		case instanceOf <= target && target <= lastTarget:
			rewriteU2(c, func(pc int) int { return l.instructionPCs[pc] })
			if target >= cast {
				c.ReadBytes(1)
			}
		default:
			return // some versions of javac wrote other targets here, and the JVM reads none
		}
		c.ReadBytes(2 * int(c.ReadU1()))
		c.SkipAnnotation()
	}
}
