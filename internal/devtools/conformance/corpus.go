package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tass/internal/devtools/toolchain"
)

// Corpus is a real application or library, and the release it is checked against.
type Corpus struct {
	Name    string
	Release int
	// Tool is the toolchain's name for the package that contains the corpus. Subpath is the path of
	// the corpus in that package, or "" for the whole package.
	Tool, Subpath string
}

// The corpora. OldGradle and Kotlin are held out: tass is not tuned on them.
var (
	CommonsCLI = Corpus{
		Name: "commons-cli 1.11", Release: 8, Tool: "maven-3.9.16", Subpath: "lib/commons-cli-1.11.0.jar",
	}
	Maven     = Corpus{Name: "Maven 3.9", Release: 8, Tool: "maven-3.9.16"}
	Gradle    = Corpus{Name: "Gradle 9.3", Release: 17, Tool: "gradle-9.3.1"}
	OldSpark  = Corpus{Name: "Spark 2.4", Release: 8, Tool: "pyspark-2.4.1"}
	Spark     = Corpus{Name: "Spark 4.1", Release: 17, Tool: "pyspark-4.1.2"}
	OldGradle = Corpus{Name: "Gradle 5.5", Release: 8, Tool: "gradle-5.5.1"}
	Kotlin    = Corpus{Name: "Kotlin 2.3", Release: 17, Tool: "kotlin-2.3.20", Subpath: "lib"}
)

// SelectCorpora returns the applications whose names have one of the words. Without
// any, it returns the four on which tass was developed.
func SelectCorpora(words []string) (selected []Corpus, err error) {
	if len(words) == 0 {
		return []Corpus{Maven, Gradle, OldSpark, Spark}, nil
	}
	all := []Corpus{Maven, Gradle, OldSpark, Spark, OldGradle, Kotlin}
	for _, word := range words {
		matches := slices.DeleteFunc(slices.Clone(all), func(c Corpus) bool { return !c.Matches(word) })
		if len(matches) == 0 {
			return nil, fmt.Errorf("no corpus matches %q; expected one of %v", word, all)
		}
		selected = append(selected, matches...)
	}
	return selected, nil
}

func (c Corpus) String() string { return strconv.Quote(c.Name) }

// Matches reports whether the corpus's name has a word, in any letter case.
func (c Corpus) Matches(word string) bool {
	return strings.Contains(strings.ToLower(c.Name), strings.ToLower(word))
}

// ListJars lists the corpus's jars, installing it if necessary.
func (c Corpus) ListJars() ([]string, error) {
	root, err := c.Install()
	if err != nil {
		return nil, err
	}
	return ListJars(root)
}

// Install returns the corpus's directory or jar, installing it if necessary.
func (c Corpus) Install() (string, error) {
	dir, err := toolchain.Install(c.Tool)
	return filepath.Join(dir, c.Subpath), err
}

// ListGuavaUpgrade returns the jars of OldSpark, and the same with the Guava 33 of Spark in place of Guava 14.
func ListGuavaUpgrade() (oldJars, newJars []string, _ error) {
	oldJars, oldErr := OldSpark.ListJars()
	sparkJars, sparkErr := Spark.ListJars()
	if err := errors.Join(oldErr, sparkErr); err != nil {
		return nil, nil, err
	}
	newJars = slices.Clone(oldJars)
	newJars[FindJar(oldJars, "guava-")] = sparkJars[FindJar(sparkJars, "guava-")]
	return oldJars, newJars, nil
}

// FindJar returns the index of the first jar whose file name starts with prefix, or -1.
func FindJar(jars []string, prefix string) int {
	return slices.IndexFunc(jars, func(path string) bool { return strings.HasPrefix(filepath.Base(path), prefix) })
}

// ListJars lists the jars at or under a path, in lexical order.
func ListJars(root string) ([]string, error) { return findFiles(root, ".jar") }

func findFiles(root, extension string) (paths []string, err error) {
	err = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}
