// Command warnings prints a seeded random sample of the warning causes of five applications, for labelling.
//
// Usage: warnings [-seed N] [-count N]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"tass/analyzers"
	"tass/config"
	"tass/driver"
	"tass/driver/cause"
	"tass/internal/devtools/conformance"
)

func main() {
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	count := flag.Int("count", 50, "the number of causes")
	flag.Parse()
	var population []string
	for _, corpus := range []conformance.Corpus{
		conformance.Maven, conformance.Gradle, conformance.OldSpark, conformance.Spark, conformance.Kotlin,
	} {
		descriptions, err := describeWarnings(corpus)
		if err != nil {
			log.Fatal(err)
		}
		population = append(population, descriptions...)
	}
	indexes := rand.New(rand.NewPCG(*seed, 0)).Perm(len(population))
	indexes = indexes[:min(*count, len(indexes))]
	slices.Sort(indexes)
	fmt.Printf("%d of %d causes\n", len(indexes), len(population))
	for _, i := range indexes {
		fmt.Println(population[i])
	}
}

// describeWarnings returns a line for each warning cause of corpus, checked as a complete class path.
func describeWarnings(corpus conformance.Corpus) (descriptions []string, _ error) {
	jars, err := corpus.ListJars()
	if err != nil {
		return nil, err
	}
	cfg := &config.Config{Inputs: jars, Complete: true, Target: config.Target{Releases: []int{corpus.Release}}}
	r, err := driver.Check(context.Background(), driver.Job{Config: cfg, Registry: analyzers.Registry})
	if err != nil {
		return nil, err
	}
	causes := cause.Group(r.Findings, config.Warning)
	cause.SortByRank(causes)
	for _, c := range causes {
		if f := c.Findings[0]; c.Severity == config.Warning {
			descriptions = append(descriptions, fmt.Sprintf("%s\t%s\t%d\t%s in %s\t%s\t%s", corpus.Name, c.Sentence,
				len(c.Findings), f.FormatName(), filepath.Base(f.Archive), f.Reach, f.Guard))
		}
	}
	return descriptions, nil
}
