package main

import (
	"archive/zip"
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

//go:embed jvm
var oracleSources embed.FS

// The outcomes of loading and linking a class.
const (
	accepted         = "ok"
	verifyError      = "java.lang.VerifyError"
	classFormatError = "java.lang.ClassFormatError"
	// otherError comes from another class, such as a missing one, and ends the JVM's verification early.
	otherError = "other"
)

// maxBatchSize is the number of mutants in one run of tass.
const maxBatchSize = 400

type experiment struct {
	tass                 conformance.Tass
	jdk                  conformance.JDK
	samples              *sampleSet
	directory            string
	release, mutantCount int
	seed                 uint64
}

type result struct {
	// outcomeCounts is keyed by the JVM's outcome.
	outcomeCounts map[string]int
	// mismatches has the false positives and false negatives.
	mismatches []mismatch
	// misclassifications has the mutants that both reject, but with different errors.
	misclassifications []mismatch
}

type mismatch struct {
	mutant
	jvmOutput string
	findings  []finding.Finding
}

func (m mismatch) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s (version %d, %s)\n\tJVM: %.300s", m.name, m.data[7], m.operator, m.jvmOutput)
	for _, f := range m.findings {
		fmt.Fprintf(&text, "\n\ttass: %s %s", f.Throws, f.Message)
	}
	return text.String()
}

func (e *experiment) run() (result, error) {
	random := rand.New(rand.NewPCG(e.seed, uint64(e.release)))
	var batches [][]mutant
	for remaining := e.mutantCount; remaining > 0; {
		var batch []mutant
		for _, f := range e.samples.selectIndependent(random, min(remaining, maxBatchSize)) {
			batch = append(batch, createMutant(random, f))
		}
		batches = append(batches, batch)
		remaining -= len(batch)
	}
	r := result{outcomeCounts: map[string]int{}}
	jvmOutputs, err := e.runJVM(slices.Concat(batches...))
	if err != nil {
		return r, err
	}
	for _, batch := range batches {
		findings, err := e.runTass(batch)
		if err != nil {
			return r, err
		}
		for i, m := range batch {
			r.addComparison(mismatch{m, jvmOutputs[i], findings[m.name+".class"]})
		}
		jvmOutputs = jvmOutputs[len(batch):]
	}
	return r, nil
}

// addComparison requires that tass reports the error that the JVM throws, and none if it throws none.
func (r *result) addComparison(m mismatch) {
	outcome, _, _ := strings.Cut(m.jvmOutput, " ")
	var isMatch bool
	switch outcome {
	case accepted:
		isMatch = len(m.findings) == 0
	case verifyError, classFormatError:
		isMatch = slices.ContainsFunc(m.findings, func(f finding.Finding) bool { return f.Throws == outcome })
	default:
		outcome, isMatch = otherError, true
	}
	r.outcomeCounts[outcome]++
	if !isMatch && outcome != accepted && len(m.findings) > 0 {
		r.misclassifications = append(r.misclassifications, m)
	} else if !isMatch {
		r.mismatches = append(r.mismatches, m)
	}
}

// runJVM returns a line of output for each mutant.
func (e *experiment) runJVM(mutants []mutant) ([]string, error) {
	classes := filepath.Join(e.directory, "oracle")
	if err := e.jdk.Compile(oracleSources, classes); err != nil {
		return nil, err
	}
	input := binary.BigEndian.AppendUint32(nil, uint32(len(mutants)))
	for _, m := range mutants {
		input = append(binary.BigEndian.AppendUint16(input, uint16(len(m.name))), m.name...)
		input = append(binary.BigEndian.AppendUint32(input, uint32(len(m.data))), m.data...)
	}
	cmd := e.jdk.NewJVMCommand(append([]string{"-cp", classes, "Oracle"}, e.samples.jars...)...)
	cmd.Dir, cmd.Stdin = e.directory, bytes.NewReader(input)
	out, err := conformance.RunCommand(cmd)
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err == nil && len(lines) != len(mutants) {
		err = fmt.Errorf("the JVM printed %d lines for %d mutants", len(lines), len(mutants))
	}
	return lines, err
}

// runTass returns the findings that predict a VerifyError or ClassFormatError, by the path of the class file.
func (e *experiment) runTass(mutants []mutant) (map[string][]finding.Finding, error) {
	jar := filepath.Join(e.directory, "mutants.jar")
	if err := writeJar(jar, mutants); err != nil {
		return nil, err
	}
	findings, err := e.tass.Check("--release", strconv.Itoa(e.release), "--notes",
		"--classpath", conformance.JoinClasspath(e.samples.jars...), jar)
	byPath := map[string][]finding.Finding{}
	for _, f := range findings {
		if f.Throws == verifyError || f.Throws == classFormatError {
			path := classfile.ToInternalName(f.Class) + ".class"
			byPath[path] = append(byPath[path], f)
		}
	}
	return byPath, err
}

func writeJar(path string, mutants []mutant) error {
	var buffer bytes.Buffer
	jar := zip.NewWriter(&buffer)
	for _, m := range mutants {
		entry, err := jar.CreateHeader(&zip.FileHeader{Name: m.name + ".class"})
		if err != nil {
			return err
		}
		if _, err := entry.Write(m.data); err != nil {
			return err
		}
	}
	if err := jar.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, buffer.Bytes(), 0o600)
}
