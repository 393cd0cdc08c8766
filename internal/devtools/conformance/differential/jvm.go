package main

import (
	"bufio"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tass/internal/devtools/conformance"
)

//go:embed jvm/*.java
var javaSources embed.FS

// jvm is a running jvm/OracleServer.java.
type jvm struct {
	jdk conformance.JDK
	// dir holds its classes, and the report if it crashes.
	dir string

	cmd       *exec.Cmd
	requests  io.WriteCloser
	responses *bufio.Reader
}

// startJVM compiles the Java helper into dir, and starts it.
func startJVM(jdk conformance.JDK, dir string) (*jvm, error) {
	if err := jdk.Compile(javaSources, dir, conformance.ASM); err != nil {
		return nil, err
	}
	j := &jvm{jdk: jdk, dir: dir}
	return j, j.start()
}

func (j *jvm) start() error {
	cmd := j.jdk.NewJVMCommand("-Xms256m", "-XX:ErrorFile="+filepath.Join(j.dir, "crash.log"),
		"-cp", conformance.JoinClasspath(j.dir, conformance.ASM), "OracleServer")
	cmd.Stderr = os.Stderr
	requests, inErr := cmd.StdinPipe()
	responses, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	j.cmd = cmd
	j.requests = requests
	j.responses = bufio.NewReader(responses)
	return cmd.Start()
}

// errCrashed means that a program crashed HotSpot itself, and that the JVM has been restarted.
var errCrashed = errors.New("the JVM crashed")

// runProgram compiles the program in dir, and runs it with each of some variants of its library.
func (j *jvm) runProgram(seed uint64, variants int, dir string) error {
	_, err := fmt.Fprintln(j.requests, seed, variants, dir)
	var response string
	if err == nil {
		response, err = j.responses.ReadString('\n')
	}
	if strings.HasPrefix(response, "#") { // the start of a crash report
		_ = j.stop() // the exit status adds no information
		return cmp.Or(j.start(), errCrashed)
	}
	if err != nil || strings.TrimSpace(response) != "" {
		return errors.Join(fmt.Errorf("unexpected JVM response %q for seed %d", response, seed), err)
	}
	return nil
}

func (j *jvm) stop() error { return errors.Join(j.requests.Close(), j.cmd.Wait()) }
