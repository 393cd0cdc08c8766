// Package upgrades checks tass on real library releases that fail on a newer JDK.
package upgrades

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/conformancetest"
	"tass/internal/devtools/testenv"
	"tass/internal/devtools/toolchain"
)

var isFullRun = flag.Bool("full", false, "download the libraries and JDKs, and run the tests")

// releases lists the JDKs on which each program runs.
var releases = []int{8, 11, 17, 20, 21, 22, 23, 24, 25}

// program is a file of testdata/programs.txtar.
type program struct {
	class        string
	artifacts    []string
	firstFailure int
	cause        string
}

func requireFullRun(t *testing.T) {
	t.Helper()
	if !*isFullRun {
		t.Skip("needs -full, since it downloads libraries and JDKs")
	}
}

func runCommand(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	output, err := conformance.RunCommand(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func installJDK(t *testing.T, release int) conformance.JDK {
	t.Helper()
	jdk, err := conformance.InstallJDK(release)
	if err != nil {
		t.Fatal(err)
	}
	return jdk
}

// extractPrograms writes the sources into directory, and returns the programs.
func extractPrograms(t *testing.T, directory string) (programs []program) {
	t.Helper()
	header := regexp.MustCompile(`^// (.+)\n// Fails from Java (\d+): (.+)\n`)
	for _, f := range txtar.Parse([]byte(testenv.ReadText(t, "testdata/programs.txtar"))).Files {
		match := header.FindStringSubmatch(string(f.Data))
		if match == nil {
			t.Fatalf("%s does not start with %s", f.Name, header)
		}
		release, _ := strconv.Atoi(match[2])
		class := strings.TrimSuffix(f.Name, ".java")
		programs = append(programs, program{class, strings.Fields(match[1]), release, match[3]})
		if err := os.WriteFile(filepath.Join(directory, f.Name), f.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return programs
}

// downloadArtifacts copies the jars of programs to directory/ARTIFACT-VERSION.jar.
func downloadArtifacts(t *testing.T, directory string, programs []program) {
	t.Helper()
	var items strings.Builder
	for _, p := range programs {
		for _, artifact := range p.artifacts {
			parts := strings.Split(artifact, ":")
			fmt.Fprintf(&items, "<item><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></item>",
				parts[0], parts[1], parts[2])
		}
	}
	pom := `<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>t</artifactId>
		<version>1</version><build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId>
		<version>3.8.1</version><configuration><artifactItems>` + items.String() + `</artifactItems>
		</configuration></plugin></plugins></build></project>`
	path := filepath.Join(directory, "pom.xml")
	if err := os.WriteFile(path, []byte(pom), 0o600); err != nil {
		t.Fatal(err)
	}
	runCommand(t, exec.CommandContext(t.Context(), testenv.RequireProgram(t, "mvn"), "--batch-mode", "--quiet",
		"--file", path, "dependency:copy", "-DoutputDirectory="+directory))
}

func TestCauseIsReportedFromFirstFailingRelease(t *testing.T) {
	requireFullRun(t)
	tass, directory := conformancetest.BuildTass(t), t.TempDir()
	programs := extractPrograms(t, directory)
	downloadArtifacts(t, directory, programs)
	for _, p := range programs {
		t.Run(p.class, func(t *testing.T) {
			var jars []string
			for _, artifact := range p.artifacts {
				name := strings.Join(strings.Split(artifact, ":")[1:], "-")
				jars = append(jars, filepath.Join(directory, name+".jar"))
			}
			classes, libraries := t.TempDir(), conformance.JoinClasspath(jars...)
			runCommand(t, installJDK(t, 8).NewCommand("javac", "-J-XX:TieredStopAtLevel=1", "-proc:none",
				"-cp", libraries, "-d", classes, filepath.Join(directory, p.class+".java")))
			for _, release := range releases {
				output, runErr := installJDK(t, release).NewCommand("java", "-XX:TieredStopAtLevel=1",
					"-cp", conformance.JoinClasspath(classes, libraries), p.class).CombinedOutput()
				if (runErr != nil) != (release >= p.firstFailure) {
					t.Errorf("Java %d: the result is %v, expected failures from Java %d\n%.2000s",
						release, runErr, p.firstFailure, output)
				}
				findings, err := tass.Check("--release", strconv.Itoa(release), "--classpath", libraries, classes)
				if err != nil {
					t.Fatal(err)
				}
				if isReported := hasCause(findings, p.cause); isReported != (runErr != nil) {
					t.Errorf("Java %d: the result is %v, but %q is reported: %t", release, runErr, p.cause, isReported)
				}
			}
		})
	}
}

// hasCause reports whether a finding starts with cause, which is a severity and a regular expression for its message.
func hasCause(findings []finding.Finding, cause string) bool {
	pattern := regexp.MustCompile("^" + cause)
	return slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Severity >= config.Warning && pattern.MatchString(f.Severity.String()+" "+f.Message)
	})
}

func TestSpark(t *testing.T) {
	requireFullRun(t)
	root, err := toolchain.Install("pyspark-4.1.2")
	if err != nil {
		t.Fatal(err)
	}
	jars, err := conformance.ListJars(root)
	if err != nil {
		t.Fatal(err)
	}
	tass, classes, libraries := conformancetest.BuildTass(t), t.TempDir(), filepath.Join(filepath.Dir(jars[0]), "*")
	runCommand(t, installJDK(t, 17).NewCommand("javac", "-proc:none", "-cp", libraries, "-d", classes,
		"testdata/SparkJob.java"))
	for release, shouldRun := range map[int]bool{17: true, 25: false} {
		arguments := []string{"--release", strconv.Itoa(release), "--classpath", libraries, classes}
		optionFile := filepath.Join(t.TempDir(), "options")
		options := runCommand(t, exec.CommandContext(t.Context(), string(tass),
			slices.Concat([]string{"jvm-options", "--no-config", "--no-cache"}, arguments)...))
		if err := os.WriteFile(optionFile, options, 0o600); err != nil {
			t.Fatal(err)
		}
		output, runErr := installJDK(t, release).NewCommand("java", "-XX:TieredStopAtLevel=1", "@"+optionFile,
			"-cp", conformance.JoinClasspath(classes, libraries), "SparkJob", optionFile).CombinedOutput()
		if (runErr == nil) != shouldRun || !shouldRun && !strings.Contains(string(output), "Subject.getSubject") {
			t.Errorf("Java %d: the result is %v with the options\n%s\n%s", release, runErr, options, output)
		}
		findings, err := tass.Check(append(arguments, "--jvm-options", optionFile)...)
		if err != nil {
			t.Fatal(err)
		}
		if isReported := hasCause(findings, "error .*Subject.getSubject"); isReported == shouldRun {
			t.Errorf("Java %d: the result is %v, but Subject.getSubject is reported: %t", release, runErr, isReported)
		}
	}
}
