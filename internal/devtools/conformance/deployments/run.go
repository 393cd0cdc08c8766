package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"tass/internal/devtools/conformance"
)

// runTimeout is far above a run's duration, so that an overloaded machine does not change a verdict.
const runTimeout = 20 * time.Minute

// shortRunFlags reduce the CPU time of a run, and change no verdict.
var shortRunFlags = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms256m"}

// verdict is the result of a real run.
type verdict struct {
	IsSuccess bool
	// Output has the standard output, the standard error and the response.
	Output string
	// StartupTime ends when a server listens, and is 0 for a command.
	StartupTime time.Duration
}

var linkageError = regexp.MustCompile(`(ClassNotFound|TypeNotPresent)Exception|` +
	`(NoClassDefFound|NoSuchMethod|NoSuchField|AbstractMethod|IllegalAccess|Verify|IncompatibleClassChange)Error|` +
	`(Instantiation|Linkage|ServiceConfiguration)Error|` +
	`attempt was made to call a method that does not exist`) // Spring Boot's report of a NoSuchMethodError

// findLinkageError returns the first line of a failed run that has a class-loading or linkage error, or "".
func (v verdict) findLinkageError() string {
	if bounds := linkageError.FindStringIndex(v.Output); bounds != nil && !v.IsSuccess {
		line, _, _ := strings.Cut(v.Output[bounds[0]:], "\n")
		return line
	}
	return ""
}

// loadVerdict runs the mutant at path, unless an earlier run has stored the verdict on m.
func (a *application) loadVerdict(m mutation, path string) (v verdict, err error) {
	verdictPath, err := a.buildOnce(m.String()+".json", func(verdictPath string) error {
		jdk, err := conformance.InstallJDK(release)
		if err != nil {
			return err
		}
		v, err := a.run(jdk, path, filepath.Dir(verdictPath), shortRunFlags...)
		if err != nil {
			return err
		}
		if m == (mutation{}) && !v.IsSuccess {
			return fmt.Errorf("the intact application fails:\n%s", v.Output)
		}
		data, err := json.Marshal(v)
		return errors.Join(err, os.WriteFile(verdictPath, data, 0o644))
	})
	if err != nil {
		return v, err
	}
	data, err := os.ReadFile(verdictPath)
	if err != nil {
		return v, err
	}
	return v, json.Unmarshal(data, &v)
}

// run runs the zip file at path in directory, until it exits or has answered the request.
func (a *application) run(jdk conformance.JDK, path, directory string, jvmFlags ...string) (v verdict, err error) {
	arguments, err := a.prepareRun(path, directory)
	if err != nil {
		return v, err
	}
	// The hosts file replaces DNS, so that a run uses no network.
	flags := append([]string{"-Djava.io.tmpdir=" + directory, "-Djdk.net.hosts.file=/etc/hosts"}, jvmFlags...)
	java := jdk.NewCommand("java", append(flags, arguments...)...)
	java.Dir = directory
	pipe, err := java.StdoutPipe()
	if err != nil {
		return v, err
	}
	java.Stderr = java.Stdout
	startTime := time.Now()
	if err := java.Start(); err != nil {
		return v, err
	}
	timeout := time.AfterFunc(runTimeout, func() { _ = java.Process.Kill() })
	var output strings.Builder
	response := make(chan string, 1)
	for lines := bufio.NewReader(pipe); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		output.WriteString(line)
		if port, isListening := strings.CutPrefix(strings.TrimSpace(line), "listening on port "); isListening {
			v.StartupTime = time.Since(startTime)
			go func() {
				response <- fetchText("http://127.0.0.1:" + port + a.requestPath)
				_ = java.Process.Kill() // it may have exited
			}()
		}
	}
	v.IsSuccess = java.Wait() == nil && a.requestPath == ""
	if !timeout.Stop() {
		return v, fmt.Errorf("%s exceeded the timeout of %v:\n%s", path, runTimeout, &output)
	}
	if v.StartupTime > 0 {
		body := <-response
		output.WriteString(body)
		v.IsSuccess = strings.Contains(body, a.expectedText)
	}
	v.Output = output.String()
	return v, nil
}

// fetchText returns the body of the response, or the error.
func fetchText(url string) string {
	response, err := http.Get(url) // killing the server ends the request
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return string(body)
}
