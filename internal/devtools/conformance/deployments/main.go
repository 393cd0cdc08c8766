// Deployments is a mutation benchmark on real applications: Maven, a war on Tomcat, and a Spring Boot service.
//
//	go run ./internal/devtools/conformance/deployments [-v] [-missinglink] [-images] [-timing] [maven|war|boot...]
//
// Each jar of an application is removed in turn, or replaced by the old major version in oldversions/NAME.txt. If the
// mutant's real run fails with a class-loading or linkage error, tass must report an error. The applications, the
// verdicts of the real runs and the results of missinglink are stored under derived/deployments beside the tools;
// delete an application's directory there after changing it.
//
// The exit status is 1 if an intact application has an error, or the recall is below its threshold.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"tass/internal/devtools/conformance"
)

var (
	isVerbose       = flag.Bool("v", false, "print each mutation, not only the false negatives")
	usesMissinglink = flag.Bool("missinglink", false, "score missinglink too")
	checksImages    = flag.Bool("images", false, "instead, run each application on an image from tass modules")
	measuresTime    = flag.Bool("timing", false, "instead, compare the time of tass check with each server's start-up")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := conformance.RunWithTass(runBenchmark); err != nil {
		log.Fatal(err)
	}
}

func runBenchmark(tass conformance.Tass, directory string) (err error) {
	selected, err := selectApplications(flag.Args())
	if err := errors.Join(err, conformance.InstallTomcat()); err != nil {
		return err
	}
	var results []result
	for _, a := range selected {
		intactPath, err := a.buildOnce(a.fileName, a.build)
		if err != nil {
			return err
		}
		e := experiment{a, tass, intactPath, directory}
		switch {
		case *checksImages:
			err = e.runOnImage()
		case *measuresTime:
			err = e.compareTimes()
		default:
			results, err = e.appendResults(results)
		}
		if err != nil {
			return err
		}
	}
	if results == nil {
		return nil
	}
	return reportScores(selected, results)
}

func selectApplications(names []string) (selected []*application, err error) {
	for _, name := range names {
		index := slices.IndexFunc(applications, func(a *application) bool { return a.name == name })
		if index < 0 {
			return nil, fmt.Errorf("unknown application %q; expected maven, war or boot", name)
		}
		selected = append(selected, applications[index])
	}
	if selected == nil {
		return applications, nil
	}
	return selected, nil
}
