package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/othertools"
)

// loadConflictCounts returns what ConflictCounter.java prints for mutations, the first of which is the zero mutation.
func (a *application) loadConflictCounts(intactPath string, mutations []mutation) (counts []int, err error) {
	path, err := a.buildOnce("missinglink.txt", func(path string) error {
		output, err := a.runMissinglink(intactPath, mutations, filepath.Dir(path))
		return errors.Join(err, os.WriteFile(path, output, 0o644))
	})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(path)
	for field := range strings.FieldsSeq(string(text)) {
		count, parseErr := strconv.Atoi(field)
		counts = append(counts, count)
		err = errors.Join(err, parseErr)
	}
	return counts, err
}

func (a *application) runMissinglink(intactPath string, mutations []mutation, directory string) ([]byte, error) {
	root := filepath.Join(directory, "application")
	jars, err := listJarEntries(intactPath)
	var classpaths []string
	for _, m := range mutations {
		classpaths = append(classpaths, m.formatClasspath(root, slices.Concat([]string{a.ownCode}, jars)))
	}
	cmd, installErr := othertools.NewMissinglinkCommand(directory, classpaths, a.containerJars)
	if err := errors.Join(err, installErr, extractZip(intactPath, root)); err != nil {
		return nil, err
	}
	return conformance.RunCommand(cmd)
}

// formatClasspath returns the mutated class path of the entries of an application that is extracted at root.
func (m mutation) formatClasspath(root string, entries []string) string {
	var paths []string
	for _, entry := range entries {
		if entry != m.jar {
			paths = append(paths, filepath.Join(root, entry))
		} else if m.replacement != "" {
			paths = append(paths, m.replacement)
		}
	}
	return conformance.JoinClasspath(paths...)
}
