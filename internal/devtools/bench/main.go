// Bench measures tass and comparable tools, prints Markdown tables, and reports
// whether each threshold is met. It installs what it needs.
//
//	go run ./internal/devtools/bench                   every scenario
//	go run ./internal/devtools/bench formats scale     some scenarios
//	go run ./internal/devtools/bench -write            also rewrite docs/benchmark.md and its chart
//
// It exits with status 1 if a threshold is not met or a scenario fails.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

// scenario is one table of docs/benchmark.md.
type scenario struct {
	name, title string
	// run measures, and panics on an error: see [must].
	run func(*bench) *table
}

var scenarios = []scenario{
	{"check", "Whole applications, compared with Animal Sniffer and jdeps", measureTunedCorpora},
	{"edit", "One class edited in Spark SQL, with the rest of Spark as its class path", measureEditLoop},
	{"untuned", "Applications that tass was not tuned on", measureHeldOutCorpora},
	{"classpath", "One jar with Spark as its class path", measureClasspath},
	{"targets", "Several targets, a complete class path, and `tass range`", measureTargets},
	{"diff", "`tass diff` with one changed jar", measureDiff},
	{"api", "`tass api`, compared with japicmp", measureAPI},
	{"baseline", "A large baseline", measureBaseline},
	{"formats", "Output formats", measureFormats},
	{"html", "The HTML report of Spark", measureHTMLReport},
	{"scale", "Ten times Spark", measureScaling},
	{"contract-cost", "The bounded stack's contracts, compared with Cofoja", measureContractCost},
	{"contract-steps", "Temporal contracts", measureContractSteps},
	{"contract-weave", "Weaving, ahead of time and under the agent", measureWeaving},
	{"contract-builtin", "The built-in rules on real programs", measureBuiltinRules},
	{"verify", "`tass verify`, compared with javac", measurePreprocessing},
	{"verify-cost", "A true VERIFY statement, compared with `assert`", measureVerifyCost},
	// These come last since they increase the benchmark's own memory: see resetPeakMemory.
	{"db", "`tass db`", measureDatabase},
	{"viewer", "The viewer of `tass db`, with 10,000 applications", measureViewer},
}

func main() {
	log.SetFlags(0)
	var b bench
	write := flag.Bool("write", false, "rewrite the tables of docs/benchmark.md, and the chart")
	flag.DurationVar(&b.minDuration, "time", 3*time.Second, "repeat each command for at least this duration")
	flag.StringVar(&b.corpusFilter, "corpus", "", "measure only the corpora whose name contains `text`")
	flag.Usage = printUsage
	flag.Parse()
	if *write && b.corpusFilter != "" {
		log.Fatal("-write and -corpus are mutually exclusive: -write needs complete tables")
	}
	selected, err := selectScenarios(flag.Args())
	if err == nil {
		err = b.runScenarios(selected, *write)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func printUsage() {
	log.Print("usage: go run ./internal/devtools/bench [flags] [SCENARIO...]")
	flag.PrintDefaults()
	log.Print("scenarios:")
	for _, s := range scenarios {
		log.Printf("  %-16s%s", s.name, s.title)
	}
}

func selectScenarios(names []string) (selected []scenario, err error) {
	if len(names) == 0 {
		return scenarios, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown scenario %q; -help lists them", name)
		}
		selected = append(selected, scenarios[i])
	}
	return selected, nil
}

// runScenarios continues after a failed scenario, since the others take minutes.
func (b *bench) runScenarios(selected []scenario, write bool) (err error) {
	if b.tempRoot, err = os.MkdirTemp("", "tass-bench-"); err != nil {
		return err
	}
	for _, s := range selected {
		if scenarioErr := b.runScenario(s, write); scenarioErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, scenarioErr))
		}
	}
	return errors.Join(err, os.RemoveAll(b.tempRoot))
}

func (b *bench) runScenario(s scenario, write bool) (err error) {
	defer recoverFailure(&err)
	start := time.Now()
	t := s.run(b)
	log.Printf("%s took %s", s.name, time.Since(start).Round(time.Second))
	text := t.formatMarkdown() + "\n" + formatProvenance(b.minDuration, s.name)
	fmt.Printf("## %s\n\n%s\n", s.title, text)
	if write {
		publishResult(s, text, t.chart)
	}
	return t.checkThresholds()
}

// scenarioError is the panic value that aborts a scenario.
type scenarioError struct{ error }

// abortOnError ends the scenario if there is an error.
func abortOnError(err error) {
	if err != nil {
		panic(scenarioError{err})
	}
}

// must returns a value, or ends the scenario.
func must[T any](value T, err error) T {
	abortOnError(err)
	return value
}

func recoverFailure(err *error) {
	r := recover()
	if f, ok := r.(scenarioError); ok {
		*err = f.error
	} else if r != nil {
		panic(r)
	}
}
