package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// configureGC delays the first collection, so that a small run ends before it, and then keeps the heap
// of a large run close to its live size. stateCount is the number of states that the run checks together.
func configureGC(stateCount int64) {
	const initialGCPercent = 2000 // the first collection starts at 4 MB times this percentage
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(initialGCPercent)
		reconfigureAfterGC(debug.SetMemoryLimit(-1), stateCount)
	}
}

// reconfigureAfterGC updates the GC settings after each collection. The memory limit never exceeds userLimit.
// A collection costs stateCount times as much as for one state, and so does the allocation that triggers it.
// The headroom therefore grows with the square, which keeps the total cost equal.
func reconfigureAfterGC(userLimit, stateCount int64) {
	runtime.AddCleanup(new(*int), func(struct{}) {
		overhead := readMetric("/memory/classes/total:bytes") - readMetric("/memory/classes/heap/objects:bytes") -
			readMetric("/memory/classes/heap/free:bytes") - readMetric("/memory/classes/heap/released:bytes")
		live := readMetric("/gc/heap/live:bytes")
		percent, limit := computeGCSettings(live, readMetric("/gc/scan/heap:bytes"), overhead)
		factor := stateCount * stateCount
		debug.SetGCPercent(percent * int(factor))
		limit += (factor - 1) * live * int64(percent) / 100
		debug.SetMemoryLimit(min(limit, userLimit))
		reconfigureAfterGC(userLimit, stateCount)
	}, struct{}{})
}

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// computeGCSettings returns GOGC and the memory limit. Below softLimit the heap may grow by a third of
// live. Above it, the headroom follows scanBytes, since the cost of a collection is proportional to
// the memory that contains pointers.
func computeGCSettings(live, scanBytes, overhead int64) (percent int, limit int64) {
	const (
		minHeadroom        = 22 << 20
		softLimit          = 256 << 20
		scanBytesAllowance = 40 << 20
	)
	headroom := max(minHeadroom, scanBytes-scanBytesAllowance)
	// The runtime's heap goal is 3% below a limit.
	return int(1 + 100*max(headroom, live/3)/live), max(softLimit, (live+headroom+overhead)*103/100)
}
