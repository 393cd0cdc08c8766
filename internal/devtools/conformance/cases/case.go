package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

// linkageCase is a small program, with the expected JVM outcome and findings.
// testdata/cases/README.md describes the file that it is read from.
type linkageCase struct {
	name    string
	release int
	// header holds the values of each key, in order.
	header map[string][]string
	files  []txtar.File
	// jarDirectory contains the case's jars. digest is the hash of the source that they must be built from.
	jarDirectory, digest string
}

var headerKeys = []string{
	"target", "jvm", "expect", "build", "manifest", "class-version", "patch", "jvm-output", "launch", "sign",
	"runtime",
}

func loadCases() (cases []linkageCase, err error) {
	root, err := toolchain.FindRoot()
	if err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(root, "testdata", "cases", "*.txtar"))
	for _, path := range paths {
		c, err := loadCase(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		cases = append(cases, c)
	}
	return cases, err
}

func loadCase(path string) (c linkageCase, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	// Git may have converted the file to CRLF.
	text = []byte(strings.ReplaceAll(string(text), "\r\n", "\n"))
	archive := txtar.Parse(text)
	name := strings.TrimSuffix(filepath.Base(path), ".txtar")
	c = linkageCase{
		name:         name,
		header:       map[string][]string{},
		files:        archive.Files,
		jarDirectory: filepath.Join(filepath.Dir(path), "built", name),
		digest:       fmt.Sprintf("%x", sha256.Sum256(text)),
	}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if slices.Contains(headerKeys, key) {
			c.header[key] = append(c.header[key], value)
		} else if len(c.header) > 0 {
			return c, fmt.Errorf("unknown header line %q", line)
		}
	}
	if len(c.header["target"]) != 1 || len(c.header["jvm"]) != 1 || len(c.header["expect"]) == 0 {
		return c, fmt.Errorf("header is %v, expected one target line, one jvm line and an expect line", c.header)
	}
	c.release, err = strconv.Atoi(c.header["target"][0])
	return c, err
}

func (c linkageCase) isSilent() bool { return c.header["expect"][0] == "silent" }

func (c linkageCase) isClean() bool { return c.header["expect"][0] == "clean" || c.isSilent() }

func (c linkageCase) getAppJar() string { return filepath.Join(c.jarDirectory, jarByTree["app"]) }

func (c linkageCase) needsKotlin() bool { return slices.Contains(c.header["runtime"], "kotlin") }

// listLibraries returns the class path after the application, and installs Kotlin if the case needs it.
func (c linkageCase) listLibraries() ([]string, error) {
	if !c.needsKotlin() {
		return c.listLibraryJars(), nil
	}
	directory, err := conformance.Kotlin.Install()
	return append(c.listLibraryJars(), filepath.Join(directory, "kotlin-stdlib.jar")), err
}

func (c linkageCase) listLibraryJars() []string {
	jars, _ := filepath.Glob(filepath.Join(c.jarDirectory, "lib", "*.jar")) // fails only for a bad pattern
	return jars
}
