//go:build !linux

package main

import (
	"errors"
	"os"
)

func getPeakMemory(*os.ProcessState) byteSize { return 0 }

func resetPeakMemory() {
	abortOnError(errors.New("the benchmark measures memory as Linux does, and runs only there"))
}
