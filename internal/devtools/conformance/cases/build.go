package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

// jarByTree maps the top directories of a case to the jars that they become.
var jarByTree = map[string]string{"lib-run": "lib/1.jar", "lib-run2": "lib/2.jar", "app": "app.jar"}

// rebuild compiles a case in the empty workDirectory, writes its jars, and verifies it on the JVM.
func (c linkageCase) rebuild(workDirectory string) error {
	sources, err := txtar.FS(&txtar.Archive{Files: c.files})
	if err != nil {
		return err
	}
	if err := errors.Join(os.CopyFS(workDirectory, sources), os.RemoveAll(c.jarDirectory)); err != nil {
		return err
	}
	library := "lib-run"
	if len(c.listFilesUnder("lib-compile")) > 0 {
		library = "lib-compile"
	}
	for _, tree := range []string{"lib-compile", "lib-run", "lib-run2", "app"} {
		if len(c.listFilesUnder(tree)) == 0 {
			continue
		}
		if err := c.compileTree(workDirectory, tree, library); err != nil {
			return err
		}
		if jar, ok := jarByTree[tree]; ok {
			if err := c.writeJar(workDirectory, filepath.Join(c.jarDirectory, jar), tree); err != nil {
				return err
			}
		}
	}
	return c.verifyOnJVM()
}

func (c linkageCase) listFilesUnder(prefix string) []txtar.File {
	return slices.DeleteFunc(slices.Clone(c.files), func(f txtar.File) bool { return !isUnder(f.Name, prefix) })
}

func isUnder(name, prefix string) bool { return strings.HasPrefix(name+"/", prefix+"/") }

func isSource(name string) bool { return path.Ext(name) == ".java" || path.Ext(name) == ".kt" }

// compileTree compiles each source with the build line whose path is its longest prefix.
func (c linkageCase) compileTree(workDirectory, tree, library string) error {
	steps := [][]string{{tree, fmt.Sprint("javac", c.release)}}
	for _, line := range c.header["build"] {
		steps = append(steps, strings.Fields(line))
	}
	sources := make([][]string, len(steps))
	for _, f := range c.listFilesUnder(tree) {
		nearest := 0
		for i, step := range steps {
			if isUnder(f.Name, step[0]) && len(step[0]) >= len(steps[nearest][0]) {
				nearest = i
			}
		}
		if isSource(f.Name) {
			sources[nearest] = append(sources[nearest], f.Name)
		}
	}
	for i, step := range steps {
		out := path.Join("classes", tree, regexp.MustCompile(`META-INF/versions/\d+`).FindString(step[0]))
		if err := os.MkdirAll(filepath.Join(workDirectory, out), 0o755); err != nil {
			return err
		}
		if len(sources[i]) == 0 {
			continue
		}
		cmd, err := newCompilerCommand(step[1])
		if err != nil {
			return err
		}
		flags := []string{"-cp", conformance.JoinClasspath("classes/"+tree, "classes/"+library), "-d", out}
		cmd.Args = slices.Concat(cmd.Args, flags, step[2:], sources[i])
		cmd.Dir = workDirectory
		if _, err := conformance.RunCommand(cmd); err != nil {
			return err
		}
	}
	return nil
}

// newCompilerCommand prepares to run javacN, or kotlincN, which is kotlinc on JDK N.
func newCompilerCommand(name string) (*exec.Cmd, error) {
	program := strings.TrimRight(name, "0123456789")
	release, err := strconv.Atoi(name[len(program):])
	if err != nil {
		return nil, fmt.Errorf("compiler %s: %w", name, err)
	}
	jdk, err := conformance.InstallJDK(release)
	cmd := jdk.NewCommand(program, "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8")
	if program == "kotlinc" && err == nil {
		var home string
		home, err = toolchain.Install(conformance.Kotlin.Tool)
		cmd = exec.Command(filepath.Join(home, "bin", "kotlinc"))
	}
	cmd.Env = append(os.Environ(), "JAVA_HOME="+string(jdk), utf8Locale)
	return cmd, err
}

// utf8Locale lets a JVM open files whose names are not ASCII.
const utf8Locale = "LC_ALL=C.UTF-8"

// listTreeSettings returns the values of the "KEY: TREE VALUE" lines for a tree.
func (c linkageCase) listTreeSettings(key, tree string) (values []string) {
	for _, line := range c.header[key] {
		if value, ok := strings.CutPrefix(line, tree+" "); ok {
			values = append(values, value)
		}
	}
	return values
}

// readEntries returns what goes into a tree's jar, apart from the manifest.
func (c linkageCase) readEntries(tree, classes string) (map[string][]byte, error) {
	entries := map[string][]byte{}
	for _, f := range c.listFilesUnder(tree) {
		if !isSource(f.Name) {
			entries[strings.TrimPrefix(f.Name, tree+"/")] = f.Data
		}
	}
	return entries, fs.WalkDir(os.DirFS(classes), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		entries[name], err = os.ReadFile(filepath.Join(classes, name))
		if err != nil || path.Ext(name) != ".class" {
			return err
		}
		for _, version := range c.listTreeSettings("class-version", tree) {
			var major uint64
			major, err = strconv.ParseUint(version, 10, 16)
			binary.BigEndian.PutUint16(entries[name][6:], uint16(major))
		}
		return err
	})
}

// writeJar writes the same bytes for the same source, unless it signs them. The jar's comment is the source's digest.
func (c linkageCase) writeJar(workDirectory, jar, tree string) error {
	unpatched, err := c.readEntries(tree, filepath.Join(workDirectory, "classes", tree))
	if err != nil {
		return err
	}
	entries := maps.Clone(unpatched)
	if err := c.applyPatches(tree, entries); err != nil {
		return err
	}
	manifest := append([]string{"Manifest-Version: 1.0"}, c.listTreeSettings("manifest", tree)...)
	text := strings.ReplaceAll(strings.Join(manifest, "\r\n"), "\nName: ", "\n\r\nName: ") // starts a section
	entries[manifestPath] = []byte(text + "\r\n\r\n")
	if err := c.writeEntries(jar, entries); err != nil {
		return err
	}
	return c.signJar(workDirectory, jar, tree, unpatched)
}

const manifestPath = "META-INF/MANIFEST.MF"

// writeEntries writes the manifest, and then the other entries in the order of their names.
func (c linkageCase) writeEntries(jar string, entries map[string][]byte) error {
	names := slices.DeleteFunc(
		slices.Sorted(maps.Keys(entries)),
		func(name string) bool { return name == manifestPath },
	)
	names = slices.Insert(names, 0, manifestPath)
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range names {
		entry, err := w.Create(name)
		if err != nil {
			return err
		}
		if _, err := entry.Write(entries[name]); err != nil {
			return err
		}
	}
	if err := errors.Join(w.SetComment(c.digest), w.Close(), os.MkdirAll(filepath.Dir(jar), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(jar, data.Bytes(), 0o644)
}

// verifyOnJVM runs a case on its target. The outcome must be as the header says, and
// the JVM's own messages must name what each expected error names.
func (c linkageCase) verifyOnJVM() error {
	jdk, jdkErr := conformance.InstallJDK(c.release)
	libraries, librariesErr := c.listLibraries()
	if err := errors.Join(jdkErr, librariesErr); err != nil {
		return err
	}
	var stderr strings.Builder
	classpath := conformance.JoinClasspath(append([]string{c.getAppJar()}, libraries...)...)
	java := jdk.NewCommand("java", "-cp", classpath, "demo.Main")
	if slices.Contains(c.header["launch"], "jar") {
		java = jdk.NewCommand("java", "-jar", c.getAppJar())
	}
	java.Stderr = &stderr
	java.Env = append(os.Environ(), utf8Locale)
	outcome := "ok"
	if err := java.Run(); err != nil {
		outcome = err.Error()
	}
	if thrown := regexp.MustCompile(`\bjava\.[\w.]+(Error|Exception)\b`).FindString(stderr.String()); thrown != "" {
		outcome = thrown
	}
	if expected := c.header["jvm"][0]; outcome != expected || c.isClean() && outcome != "ok" {
		return fmt.Errorf("JVM outcome is %s, expected %s with findings %s:\n%s",
			outcome, expected, c.header["expect"], &stderr)
	}
	for _, text := range c.header["jvm-output"] {
		if !strings.Contains(stderr.String(), text) {
			return fmt.Errorf("the JVM does not print %q:\n%s", text, &stderr)
		}
	}
	if len(c.header["jvm-output"]) > 0 {
		return nil
	}
	messages := strings.ReplaceAll(regexp.MustCompile(`(?m)^\tat .*$`).ReplaceAllString(stderr.String(), ""), "/", ".")
	for _, expect := range c.header["expect"] {
		if text, ok := strings.CutPrefix(expect, "error "); ok && !strings.Contains(messages, text) {
			return fmt.Errorf("the JVM does not mention %q:\n%s", text, &stderr)
		}
	}
	return nil
}
