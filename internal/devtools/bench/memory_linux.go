package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

func getPeakMemory(state *os.ProcessState) byteSize {
	return byteSize(state.SysUsage().(*syscall.Rusage).Maxrss) << 10
}

// resetPeakMemory resets this process's peak resident set, which Linux uses as the initial peak of a
// child. If that fails, the child's peak is overestimated.
func resetPeakMemory() {
	debug.FreeOSMemory()
	const resetPeak = "5" // see proc_pid_clear_refs(5)
	_ = os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0)
}
