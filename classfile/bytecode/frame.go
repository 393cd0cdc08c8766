package bytecode

import (
	"slices"

	"tass/classfile"
)

// Frame holds the abstract values of the local variables and the operand stack (JVMS 2.6), one for each slot.
//
// The zero value of V must mean "unknown". It is the value of an unset local variable and of every slot below the
// bottom of the stack, so no operation fails on unverifiable code.
type Frame[V any] struct {
	Locals, Stack []V
}

// Clone returns a frame that shares no memory with f.
func (f *Frame[V]) Clone() *Frame[V] {
	return &Frame[V]{slices.Clone(f.Locals), slices.Clone(f.Stack)}
}

// Set copies locals and stack into f, reusing its memory.
func (f *Frame[V]) Set(locals, stack []V) {
	f.Locals = append(f.Locals[:0], locals...)
	f.Stack = append(f.Stack[:0], stack...)
}

// Push pushes one slot.
func (f *Frame[V]) Push(value V) { f.Stack = append(f.Stack, value) }

// PushSlots pushes count slots that all hold value.
func (f *Frame[V]) PushSlots(count int, value V) {
	for range count {
		f.Stack = append(f.Stack, value)
	}
}

// Pop pops one slot.
func (f *Frame[V]) Pop() (value V) {
	if top := len(f.Stack) - 1; top >= 0 {
		value = f.Stack[top]
		f.Stack = f.Stack[:top]
	}
	return value
}

// PopSlots pops count slots and returns them bottom first. The result is valid until the next push.
func (f *Frame[V]) PopSlots(count int) []V {
	f.padStack(count)
	popped := f.Stack[len(f.Stack)-count:]
	f.DiscardSlots(count)
	return popped
}

// DiscardSlots pops count slots without reading them.
func (f *Frame[V]) DiscardSlots(count int) { f.Stack = f.Stack[:max(0, len(f.Stack)-count)] }

// padStack adds unknown slots at the bottom of the stack until it has depth slots.
func (f *Frame[V]) padStack(depth int) {
	if missing := depth - len(f.Stack); missing > 0 {
		f.Stack = append(make([]V, missing), f.Stack...)
	}
}

// GetLocal returns the value of local variable index.
func (f *Frame[V]) GetLocal(index int) (value V) {
	if index < len(f.Locals) {
		value = f.Locals[index]
	}
	return value
}

// SetLocal sets local variable index, extending Locals if necessary.
func (f *Frame[V]) SetLocal(index int, value V) {
	if missing := index + 1 - len(f.Locals); missing > 0 {
		f.Locals = append(f.Locals, make([]V, missing)...)
	}
	f.Locals[index] = value
}

// ReplaceAll sets every slot for which matches returns true to value. It updates all aliases of one object.
func (f *Frame[V]) ReplaceAll(matches func(V) bool, value V) {
	for _, slots := range [...][]V{f.Locals, f.Stack} {
		for i := range slots {
			if matches(slots[i]) {
				slots[i] = value
			}
		}
	}
}

// ApplyStackOp executes op, which must be swap or a dup instruction.
func (f *Frame[V]) ApplyStackOp(op classfile.Op) {
	pops, pushes := op.GetStackEffect()
	f.padStack(pops)
	stack, top := f.Stack, len(f.Stack)
	if op == classfile.Swap {
		stack[top-1], stack[top-2] = stack[top-2], stack[top-1]
		return
	}
	copied := pushes - pops
	for i := top - copied; i < top; i++ {
		stack = append(stack, stack[i])
	}
	if bottom := top - pops; copied < pops { // the _x forms insert the copy below other slots
		copy(stack[bottom+copied:], stack[bottom:top])
		copy(stack[bottom:bottom+copied], stack[top:])
	}
	f.Stack = stack
}
