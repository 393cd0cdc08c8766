// Platforms checks that each LTS JDK, given as --platform, yields the same
// findings on real applications as the built-in index does for its release.
//
//	go run ./internal/devtools/conformance/platforms [CORPUS...]
//
// It prints the findings that differ, and then exits with status 1.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"

	"tass/internal/devtools/conformance"
)

func main() {
	log.SetFlags(0)
	corpora, err := conformance.SelectCorpora(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	differences := 0
	err = conformance.RunWithTass(func(tass conformance.Tass, _ string) error {
		for _, c := range corpora {
			for _, release := range []int{8, 11, 17, 21, 25} {
				n, err := comparePlatforms(tass, c, release)
				if err != nil {
					return err
				}
				differences += n
			}
		}
		return nil
	})
	if differences > 0 {
		err = errors.Join(err, fmt.Errorf("%d findings differ", differences))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func comparePlatforms(tass conformance.Tass, c conformance.Corpus, release int) (differences int, err error) {
	input, inputErr := c.Install()
	jdk, jdkErr := conformance.InstallJDK(release)
	if err := errors.Join(inputErr, jdkErr); err != nil {
		return 0, err
	}
	for _, mode := range []string{"--complete=false", "--complete"} {
		index, indexErr := listFindingKeys(tass, mode, "--release", strconv.Itoa(release), input)
		home, homeErr := listFindingKeys(tass, mode, "--platform", string(jdk), input)
		if err := errors.Join(indexErr, homeErr); err != nil {
			return 0, err
		}
		n := printMissing("only with the index", index, home) + printMissing("only with the JDK", home, index)
		fmt.Printf("%s on Java %d, %s: %d findings, %d differ\n", c.Name, release, mode, len(index), n)
		differences += n
	}
	return differences, nil
}

// listFindingKeys returns the sorted findings of a run, without their messages: only
// the index knows in which release a symbol was added or removed.
func listFindingKeys(tass conformance.Tass, args ...string) (keys []string, err error) {
	all, err := tass.Check(args...)
	for _, f := range all {
		keys = append(keys, fmt.Sprint(f.Severity, " ", f.Analyzer, " ", f.Symbol, f.Descriptor,
			" in ", f.Class, " ", f.Member, " line ", f.Line))
	}
	slices.Sort(keys)
	return keys, err
}

func printMissing(label string, keys, otherKeys []string) (n int) {
	for _, key := range keys {
		if _, found := slices.BinarySearch(otherKeys, key); !found {
			fmt.Printf("  %s: %s\n", label, key)
			n++
		}
	}
	return n
}
