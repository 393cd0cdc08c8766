package constprop

import (
	"slices"
	"sync"
)

// frameArena allocates the frames of one solver from pooled chunks. They would otherwise be a fifth of the garbage
// of a check.
type frameArena struct {
	chunks []*slotChunk
	unused []value // the rest of the last chunk
}

type slotChunk [512]value

var chunkPool = sync.Pool{New: func() any { return new(slotChunk) }}

// allocateSlots returns an empty slice with the given capacity.
func (a *frameArena) allocateSlots(capacity int) []value {
	if capacity > len(slotChunk{}) {
		return make([]value, 0, capacity)
	}
	if capacity > len(a.unused) {
		a.chunks = append(a.chunks, chunkPool.Get().(*slotChunk))
		a.unused = a.chunks[len(a.chunks)-1][:]
	}
	slots := a.unused[:0:capacity]
	a.unused = a.unused[capacity:]
	return slots
}

func (a *frameArena) cloneFrame(f *frame) *frame {
	slots := append(append(a.allocateSlots(len(f.Locals)+len(f.Stack)), f.Locals...), f.Stack...)
	return &frame{Locals: slices.Clip(slots[:len(f.Locals)]), Stack: slots[len(f.Locals):]}
}

// release invalidates all frames.
func (a *frameArena) release() {
	for _, chunk := range a.chunks {
		chunkPool.Put(chunk)
	}
	*a = frameArena{}
}
