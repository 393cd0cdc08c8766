package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var (
	// outputDirectories are those of Maven and sbt, Gradle, IntelliJ and Eclipse.
	outputDirectories = []string{"target", "build", "out", "bin"}
	languages         = []string{"java", "kotlin", "scala", "groovy"}
)

// maxOutputDepth limits the depth of an archive below its output directory. Android's
// is the deepest: build/intermediates/javac/debug/compileDebugJavaWithJavac/classes.
const maxOutputDepth = 6

// listDefaultRoots returns the conventional source directories for archive,
// most probable first. archive and workDir are absolute.
func listDefaultRoots(archive, workDir string) []root {
	module, output := splitAtOutput(archive)
	var roots []root
	for _, dir := range slices.Compact([]string{module, workDir}) {
		src := filepath.Join(dir, "src")
		for _, set := range listSourceSets(src, output) {
			for _, language := range languages {
				roots = append(roots, root{filepath.Join(src, set, language), true})
			}
		}
		roots = append(roots, root{dir: src}, root{dir: dir})
	}
	roots = append(roots, root{dir: archive}) // javac without -d
	return slices.DeleteFunc(roots, func(r root) bool {
		info, err := os.Stat(r.dir)
		return err != nil || !info.IsDir()
	})
}

// splitAtOutput splits app/target/classes into app and classes. Without an
// output directory, the module is the directory that contains the archive.
func splitAtOutput(archive string) (module, output string) {
	dir := archive
	for range maxOutputDepth {
		if slices.Contains(outputDirectories, filepath.Base(dir)) {
			return filepath.Dir(dir), strings.TrimPrefix(archive, dir)
		}
		dir = filepath.Dir(dir)
	}
	return filepath.Dir(archive), filepath.Base(archive)
}

// listSourceSets lists the directories in src whose name is a substring of output,
// as test is of test-classes, and then those such as main and jvmMain.
func listSourceSets(src, output string) []string {
	entries, _ := os.ReadDir(src) // most directories have no src
	var matching, main []string
	for _, entry := range entries {
		switch set := strings.ToLower(entry.Name()); {
		case strings.Contains(strings.ToLower(output), set):
			matching = append(matching, entry.Name())
		case strings.HasSuffix(set, "main"):
			main = append(main, entry.Name())
		}
	}
	// Prefer the longest match, such as integrationTest over test.
	slices.SortStableFunc(matching, func(a, b string) int { return len(b) - len(a) })
	return append(matching, main...)
}
