// Differential compares tass with a real JVM on random programs.
//
//	go run ./internal/devtools/conformance/differential [-programs 2000] [-seed 1] [-release 17]
//
// For each seed it generates a library and an application (generate.go). A JVM
// compiles them, changes the compiled library (jvm/Mutator.java), links every
// class and runs every statement (jvm/Execution.java). Its failures and the errors of
// tass must then match, site by site (oracle.go). A program on which they do
// not is kept, and the exit status is 1.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"tass/internal/devtools/conformance"
)

func main() {
	log.SetFlags(0)
	t := differentialRun{log: os.Stdout}
	programs := flag.Uint64("programs", 2000, "how many programs to generate")
	seed := flag.Uint64("seed", 1, "the seed of the first program; the others follow")
	flag.IntVar(&t.variants, "variants", 3, "how many changed libraries to run each program with")
	flag.IntVar(&t.release, "release", 17, "the JVM's release: 8, 11, 17, 21 or 25")
	flag.StringVar(&t.outputDirectory, "keep", filepath.Join(os.TempDir(), "tass-differential"),
		"the `directory` for programs with a mismatch")
	flag.Parse()

	err := conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) error {
		jdk, err := conformance.InstallJDK(t.release)
		if err != nil {
			return err
		}
		if err := conformance.InstallASM(); err != nil {
			return err
		}
		if t.jvm, err = startJVM(jdk, tempDirectory); err != nil {
			return err
		}
		t.tass = tass
		return errors.Join(t.runSeeds(*seed, *programs), t.jvm.stop())
	})
	t.printSummary(os.Stdout)
	if n := t.countMismatches(); n > 0 {
		err = errors.Join(err, fmt.Errorf("%d mismatches; the programs are in %s", n, t.outputDirectory))
	}
	if err != nil {
		log.Fatal(err)
	}
}
