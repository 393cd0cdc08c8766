// Command mutation compares the format checks and the verifier of tass with those of HotSpot, on mutants of classes
// that javac and the Kotlin, Scala and Groovy compilers wrote.
//
//	mutation [-release N] [-seed N] [-mutants N] [JAR...]
//
// The classes of each JAR, an absolute path, are mutated too.
// It keeps each mutant with a mismatch in a temporary directory, and then exits with status 1.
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
	var e experiment
	flag.IntVar(&e.release, "release", 17, "the Java `release` of the JVM")
	flag.Uint64Var(&e.seed, "seed", 1, "the `seed` of the mutants")
	flag.IntVar(&e.mutantCount, "mutants", 2000, "the `number` of mutants")
	flag.Parse()
	err := conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) error {
		e.tass, e.directory = tass, tempDirectory
		return installAndRun(&e)
	})
	if err != nil {
		log.Fatal(err)
	}
}

func installAndRun(e *experiment) error {
	jdk, jdkErr := conformance.InstallJDK(e.release)
	gradle, gradleErr := conformance.Gradle.Install()
	err := errors.Join(jdkErr, gradleErr, conformance.InstallDebian("scala-library", scalaLibrary))
	if err != nil {
		return err
	}
	e.jdk = jdk
	e.samples, err = loadSamples(gradle, flag.Args()...)
	if err != nil {
		return err
	}
	r, err := e.run()
	if err != nil {
		return err
	}
	fmt.Printf("Java %d, seed %d: %v, %d mismatches, %d with a different error\n",
		e.release, e.seed, r.outcomeCounts, len(r.mismatches), len(r.misclassifications))
	for _, m := range r.misclassifications {
		fmt.Println("different error:", m)
	}
	if len(r.mismatches) == 0 {
		return nil
	}
	directory, err := os.MkdirTemp("", "tass-mutants-")
	if err != nil {
		return err
	}
	for i, m := range r.mismatches {
		fmt.Printf("%d.class: %s\n", i, m)
		if err := os.WriteFile(filepath.Join(directory, fmt.Sprint(i, ".class")), m.data, 0o600); err != nil {
			return err
		}
	}
	return fmt.Errorf("the mutants with a mismatch are in %s", directory)
}
