package main

import (
	"embed"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

const release = 17

//go:embed jvm
var javaSources embed.FS

// result has the verdicts on one war.
type result struct {
	directory string
	// outcome is "ok", or how the war failed in Tomcat.
	outcome string
	errors  []finding.Finding
}

func (r result) hasFailed() bool { return r.outcome != "ok" }
func (r result) agrees() bool    { return r.hasFailed() == (len(r.errors) > 0) }

func (r result) String() string {
	lines := []string{fmt.Sprintf("%s: %s; %d errors", filepath.Base(r.directory), r.outcome, len(r.errors))}
	for _, f := range r.errors {
		lines = append(lines, f.Message)
	}
	return strings.Join(lines, "\n\t")
}

// runSeeds generates warCount wars in directory, and runs Tomcat and tass on each.
func runSeeds(
	tass conformance.Tass, jdk conformance.JDK, directory string, firstSeed, warCount uint64,
) ([]result, error) {
	var deployments []*deployment
	for seed := range warCount {
		deployments = append(deployments, generateDeployment(firstSeed+seed))
	}
	directories, err := buildDeployments(jdk, directory, deployments)
	if err != nil {
		return nil, err
	}
	outcomes, err := deployWars(jdk, filepath.Join(directory, "tomcat"), directories)
	if err != nil {
		return nil, err
	}
	var results []result
	for i, dir := range directories {
		classPath := conformance.JoinClasspath(conformance.ServletAPI, filepath.Join(dir, "container.jar"))
		findings, err := tass.Check("--release", strconv.Itoa(release), "--classpath", classPath,
			filepath.Join(dir, "app.war"))
		if err != nil {
			return nil, err
		}
		results = append(results, result{dir, outcomes[i], conformance.FilterErrors(findings)})
	}
	return results, nil
}

// deployWars returns the outcome of the war in each of directories.
func deployWars(jdk conformance.JDK, baseDirectory string, directories []string) ([]string, error) {
	libraries := conformance.ListTomcatJars()
	if err := jdk.Compile(javaSources, baseDirectory, libraries...); err != nil {
		return nil, err
	}
	args := []string{"-cp", conformance.JoinClasspath(append(libraries, baseDirectory)...), "Deployer", baseDirectory}
	out, err := conformance.RunCommand(jdk.NewJVMCommand(append(args, directories...)...))
	if err != nil {
		return nil, err
	}
	outcomes := strings.Split(strings.TrimSpace(string(out)), "\n")
	if len(outcomes) != len(directories) {
		return nil, fmt.Errorf("got %d outcomes for %d wars:\n%s", len(outcomes), len(directories), out)
	}
	return outcomes, nil
}
