// Tomcat compares tass with a real Tomcat on random wars.
//
//	go run ./internal/devtools/conformance/tomcat [-wars 500] [-seed 1]
//
// For each seed it generates a war and a library for its container (generate.go). An embedded Tomcat deploys
// the war and calls its servlets (jvm/Deployer.java). That must fail exactly if tass reports an error. A war on
// which they disagree is kept, and the exit status is 1.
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
	warCount := flag.Uint64("wars", 500, "how many wars to generate")
	seed := flag.Uint64("seed", 1, "the seed of the first war; the others follow")
	outputDirectory := flag.String("keep", filepath.Join(os.TempDir(), "tass-tomcat"),
		"the `directory` for wars with a disagreement")
	flag.Parse()

	err := conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) error {
		jdk, err := conformance.InstallJDK(release)
		if err != nil {
			return err
		}
		if err := conformance.InstallTomcat(); err != nil {
			return err
		}
		results, err := runSeeds(tass, jdk, tempDirectory, *seed, *warCount)
		if err != nil {
			return err
		}
		return reportResults(results, *outputDirectory)
	})
	if err != nil {
		log.Fatal(err)
	}
}

func reportResults(results []result, outputDirectory string) error {
	failureCount, disagreementCount := 0, 0
	for _, r := range results {
		if r.hasFailed() {
			failureCount++
		}
		if r.agrees() {
			continue
		}
		disagreementCount++
		fmt.Println(r)
		kept := filepath.Join(outputDirectory, filepath.Base(r.directory))
		if err := errors.Join(os.RemoveAll(kept), os.CopyFS(kept, os.DirFS(r.directory))); err != nil {
			return err
		}
	}
	fmt.Printf("%d wars, of which %d fail in Tomcat; %d disagreements\n", len(results), failureCount, disagreementCount)
	if disagreementCount > 0 {
		return fmt.Errorf("the wars with a disagreement are in %s", outputDirectory)
	}
	return nil
}
