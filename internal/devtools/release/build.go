package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/devtools/toolchain"
)

const (
	mainPackage = "tass/cmd/tass"
	// moduleTemplate makes go list print the name and directory of each library, and of Go itself.
	moduleTemplate = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}` +
		`{{if eq .ImportPath "runtime"}}go {{.Root}}{{end}}`
)

type target struct{ goos, goarch string }

// archiveEntry is a file in a release archive.
type archiveEntry struct {
	name string
	mode fs.FileMode
	data []byte
}

func (t target) buildBinary(version string) (archiveEntry, error) {
	directory, err := os.MkdirTemp("", "tass-release")
	if err != nil {
		return archiveEntry{}, err
	}
	defer func() { _ = os.RemoveAll(directory) }()
	// Go chooses the program's name, with .exe or without.
	linkerFlags := "-ldflags=-s -w -buildid= -X main.releaseVersion=" + version
	_, err = t.runGo("build", "-trimpath", "-buildvcs=false", linkerFlags, "-o", directory, mainPackage)
	if err != nil {
		return archiveEntry{}, err
	}
	entries, err := readEntries([]fileSet{{directory, "", "*", 0o755}})
	if err != nil {
		return archiveEntry{}, err
	}
	return entries[0], nil
}

// buildEntries returns the binary, the manual, and the licences of the linked modules.
func (t target) buildEntries(version string) ([]archiveEntry, error) {
	binary, err := t.buildBinary(version)
	if err != nil {
		return nil, err
	}
	var sources []fileSet
	root, err := toolchain.FindRoot()
	if err != nil {
		return nil, err
	}
	for _, pattern := range []string{"README.md", "LICENSE*", "docs/*"} {
		sources = append(sources, fileSet{root, "", pattern, 0o644})
	}
	modules, err := t.runGo("list", "-deps", "-f", moduleTemplate, mainPackage)
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Compact(slices.Sorted(strings.Lines(modules))) {
		name, dir, _ := strings.Cut(strings.TrimSpace(module), " ")
		for _, pattern := range []string{"LICENSE*", "COPYING*", "NOTICE*"} {
			sources = append(sources, fileSet{dir, path.Join("licenses", name), pattern, 0o644})
		}
	}
	entries, err := readEntries(sources)
	return append([]archiveEntry{binary}, entries...), err
}

// runGo runs go, and overrides the environment variables that affect the binary.
func (t target) runGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.goarch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOEXPERIMENT=", "GOWORK=off")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}

// fileSet is the files in dir that match pattern, which are stored under archiveDirectory.
type fileSet struct {
	dir, archiveDirectory, pattern string
	mode                           fs.FileMode
}

func readEntries(sources []fileSet) (files []archiveEntry, err error) {
	for _, s := range sources {
		names, _ := fs.Glob(os.DirFS(s.dir), s.pattern) // the patterns are well-formed
		for _, name := range names {
			if info, err := os.Stat(filepath.Join(s.dir, name)); err == nil && info.IsDir() {
				continue
			}
			data, err := os.ReadFile(filepath.Join(s.dir, name))
			if err != nil {
				return nil, err
			}
			files = append(files, archiveEntry{path.Join(s.archiveDirectory, name), s.mode, data})
		}
	}
	return files, nil
}
