// Package sample reads source files from a JDK, for tests and benchmarks.
package sample

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// ReadSources returns module-info.java and the files whose path starts with one of prefixes, from the java.base module
// of
// jdk (11 or later). The keys are paths relative to the module.
func ReadSources(jdk string, prefixes ...string) (map[string]string, error) {
	archive, err := zip.OpenReader(filepath.Join(jdk, "lib", "src.zip"))
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	sources := map[string]string{}
	for _, file := range archive.File {
		name, inModule := strings.CutPrefix(file.Name, "java.base/")
		isSelected := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		// A directory with a hyphen in its name holds documentation, not a package.
		isCode := path.Ext(name) == ".java" && !strings.Contains(path.Dir(name), "-")
		if inModule && isCode && (isSelected || name == "module-info.java") {
			content, err := fs.ReadFile(archive, file.Name)
			if err != nil {
				return nil, err
			}
			sources[name] = string(content)
		}
	}
	return sources, nil
}

// ReadTestSources returns all of java.base if all is set, and otherwise a subset with varied syntax.
func ReadTestSources(jdk string, all bool) (map[string]string, error) {
	if all {
		return ReadSources(jdk, "")
	}
	return ReadSources(jdk, "java/util/regex/", "java/lang/runtime/", "java/util/concurrent/ForkJoinPool")
}

// InsertAtOffsets inserts text at each of offsets, which must be in ascending order.
func InsertAtOffsets(source string, offsets []int, text string) string {
	var out strings.Builder
	from := 0
	for _, offset := range offsets {
		out.WriteString(source[from:offset] + text)
		from = offset
	}
	return out.String() + source[from:]
}

// WriteSources writes sources to dir.
func WriteSources(dir string, sources map[string]string) error {
	for name, content := range sources {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// PrepareJavacFlags returns the flags that compile the sources in dir to classes, as part of java.base. It writes the
// argument
// file that the last flag refers to.
func PrepareJavacFlags(dir, classes string) ([]string, error) {
	var list strings.Builder
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".java" && entry.Name() != "module-info.java" {
			fmt.Fprintf(&list, "%q\n", name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	flags := []string{
		"--patch-module", "java.base=" + dir, "-d", classes,
		"-encoding", "UTF-8", "-nowarn", "-proc:none", "@" + classes + ".txt",
	}
	return flags, os.WriteFile(classes+".txt", []byte(list.String()), 0o666)
}
