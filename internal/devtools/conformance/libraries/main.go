// Libraries checks that tass reports no error for small programs that start widely used libraries, on each LTS JDK
// where the program runs. It then removes each jar in turn, and expects an error if the JVM misses a class.
//
//	go run ./internal/devtools/conformance/libraries [NAME...]
//
// The comment of programs/NAME.txtar lists Maven coordinates, which Maven resolves with their run-time dependencies.
// It prints the errors, and then exits with status 1.
package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

//go:embed programs
var programs embed.FS

func main() {
	log.SetFlags(0)
	names := os.Args[1:]
	if len(names) == 0 {
		paths, _ := fs.Glob(programs, "programs/*.txtar") // the pattern is valid
		for _, path := range paths {
			names = append(names, strings.TrimSuffix(filepath.Base(path), ".txtar"))
		}
	}
	err := conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) (err error) {
		for _, name := range names {
			err = errors.Join(err, checkProgram(tass, name, filepath.Join(tempDirectory, name)))
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}

func checkProgram(tass conformance.Tass, name, directory string) error {
	jars, err := buildProgram(name, directory)
	if err != nil {
		return fmt.Errorf("build %s: %w", name, err)
	}
	p := program{tass, name, filepath.Join(directory, "classes")}
	return errors.Join(p.checkReleases(jars), p.checkRemovals(jars))
}

type program struct {
	tass          conformance.Tass
	name, classes string
}

// compare runs the program, and tass on it. runErr is the failure of the program.
func (p program) compare(release int, jars []string) (errorFindings []finding.Finding, runErr, err error) {
	jdk, err := conformance.InstallJDK(release)
	if err != nil {
		return nil, nil, err
	}
	classpath := conformance.JoinClasspath(jars...)
	_, runErr = conformance.RunCommand(jdk.NewCommand("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-cp", conformance.JoinClasspath(p.classes, classpath), "Main"))
	findings, err := p.tass.Check("--release", strconv.Itoa(release), "--complete", "--classpath", classpath, p.classes)
	return conformance.FilterErrors(findings), runErr, err
}

// unreachedJars are needed only by code that is loaded by a name that is not a constant, which tass does not follow.
var unreachedJars = map[string]string{"mockito": "byte-buddy"}

func (p program) checkRemovals(jars []string) (mismatches error) {
	for i, jar := range jars {
		errorFindings, runErr, err := p.compare(17, slices.Delete(slices.Clone(jars), i, i+1))
		if err != nil {
			return err
		}
		if runErr == nil || !strings.Contains(runErr.Error(), "NoClassDefFoundError") {
			continue
		}
		jar = filepath.Base(jar)
		fmt.Printf("%s fails without %s: %d errors\n", p.name, jar, len(errorFindings))
		prefix, hasUnreachedJars := unreachedJars[p.name]
		isUnreached := hasUnreachedJars && strings.HasPrefix(jar, prefix)
		if len(errorFindings) == 0 && !isUnreached {
			mismatches = errors.Join(mismatches, fmt.Errorf("%s fails without %s, but has no error", p.name, jar))
		}
	}
	return mismatches
}

func (p program) checkReleases(jars []string) error {
	var runErr error
	runCount, errorCount := 0, 0
	for _, release := range []int{8, 11, 17, 21, 25} {
		falseErrors, failure, err := p.compare(release, jars)
		if err != nil {
			return err
		}
		if runErr = failure; runErr != nil {
			fmt.Printf("%s on Java %d: does not run\n", p.name, release)
			continue
		}
		fmt.Printf("%s on Java %d: %d errors\n", p.name, release, len(falseErrors))
		for _, f := range falseErrors {
			fmt.Printf("  %s %s: %s [%s]\n", f.Class, f.Member, f.Message, f.Analyzer)
		}
		runCount++
		errorCount += len(falseErrors)
	}
	switch {
	case runCount == 0:
		return fmt.Errorf("%s runs on no JDK: %w", p.name, runErr)
	case errorCount > 0:
		return fmt.Errorf("%s runs, but has %d errors", p.name, errorCount)
	}
	return nil
}

// buildProgram compiles a program for Java 8 into directory/classes, and returns its dependencies.
func buildProgram(name, directory string) (jars []string, err error) {
	text, err := programs.ReadFile("programs/" + name + ".txtar")
	if err != nil {
		return nil, err
	}
	archive := txtar.Parse(text)
	files, err := txtar.FS(archive)
	if err != nil {
		return nil, err
	}
	jdk, err := conformance.InstallJDK(17)
	if err := errors.Join(err, os.CopyFS(directory, files)); err != nil {
		return nil, err
	}
	if err := conformance.CopyArtifacts(directory, strings.Fields(string(archive.Comment)), true); err != nil {
		return nil, err
	}
	if jars, err = conformance.ListJars(directory); err != nil {
		return nil, err
	}
	classpath := conformance.JoinClasspath(jars...)
	_, err = conformance.RunCommand(jdk.NewCommand("javac", "-J-XX:TieredStopAtLevel=1", "--release", "8", "-proc:none",
		"-cp", classpath, "-d", filepath.Join(directory, "classes"), filepath.Join(directory, "Main.java")))
	return jars, err
}
