// Package conformance has the code that the conformance tests share: the binary
// under test, the corpora, and the compilation of Java helpers. The tests use a
// JVM as their oracle, and are these commands:
//
//	cases         scores tass and comparable tools on small programs verified on a JVM
//	differential  compares tass with a JVM on random programs
//	tomcat        compares tass with Tomcat on random wars
//	deployments   removes and replaces the jars of real applications, and scores tass and missinglink
//	mutation      compares the verifier with a JVM on mutants of real classes
//	confirm       reproduces on a JVM the errors reported for real applications
//	libraries     checks that working programs on widely used libraries get no error
//	platforms     compares the built-in API index with real JDKs
//
// They see tass only as its users do, through the command line and the report.
package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"tass/config"
	"tass/driver/finding"
)

// Tass is the path of a tass binary.
type Tass string

// Build compiles tass into dir.
func Build(dir string) (Tass, error) {
	cmd := exec.Command("go", "build", "-o", dir+string(filepath.Separator), "tass/cmd/tass")
	if _, err := RunCommand(cmd); err != nil {
		return "", err
	}
	path, err := exec.LookPath(filepath.Join(dir, "tass"))
	return Tass(path), err
}

// RunWithTass calls run with a temporary directory and a tass binary: the one that $TASS names, or
// else one built from the checkout.
func RunWithTass(run func(tass Tass, tempDirectory string) error) (err error) {
	tempDirectory, err := os.MkdirTemp("", "tass-conformance-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(tempDirectory)) }()
	tass := Tass(os.Getenv("TASS"))
	if tass == "" {
		if tass, err = Build(tempDirectory); err != nil {
			return err
		}
	}
	return run(tass, tempDirectory)
}

// Check runs tass check, without a configuration or a cache, and returns the
// findings. An exit status that is inconsistent with them is an error.
func (t Tass) Check(args ...string) ([]finding.Finding, error) { return t.Run("check", args...) }

// Run is Check for any command that has its flags and its report.
func (t Tass) Run(command string, args ...string) ([]finding.Finding, error) {
	args = append([]string{command, "--no-config", "--no-cache", "--format", "json"}, args...)
	cmd := exec.Command(string(t), args...)
	out, runErr := RunCommand(cmd)
	var r finding.Report
	if err := json.Unmarshal(out, &r); err != nil {
		return nil, errors.Join(runErr, fmt.Errorf("invalid JSON report from tass: %w", err))
	}
	errorCount := len(FilterErrors(r.Findings))
	if status := cmd.ProcessState.ExitCode(); status != min(errorCount, 1) {
		return nil, fmt.Errorf("tass exits with status %d after %d errors", status, errorCount)
	}
	return r.Findings, nil
}

// FilterErrors returns the findings of error level.
func FilterErrors(findings []finding.Finding) []finding.Finding {
	isBelowError := func(f finding.Finding) bool { return f.Severity != config.Error }
	return slices.DeleteFunc(slices.Clone(findings), isBelowError)
}

// RunCommand is like cmd.RunCommand, but its error includes the standard error output.
func RunCommand(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, err
}
