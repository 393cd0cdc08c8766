package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"path/filepath"
	"strings"

	"tass/classfile"
)

// gradleJars match the jars of the Gradle distribution whose classes are mutated.
var gradleJars = []string{
	"guava-*.jar", "failureaccess-*.jar", "commons-lang*.jar", "ant-1*.jar",
	"kotlin-stdlib-2*.jar", "groovy-4*.jar", "groovy-templates-*.jar", "groovy-xml-*.jar",
}

// scalaLibrary is from the Debian package scala-library.
const scalaLibrary = "/usr/share/java/scala-library.jar"

// groups has the extensions of the source files, and withSubroutines. Samples come from each in turn.
var groups = []string{".java", ".kt", ".scala", ".groovy", withSubroutines}

// withSubroutines is the group of the classes that have a jsr instruction. Only additional jars have any.
const withSubroutines = "jsr"

// maxSampleSize keeps the time that a JVM needs for a mutant short.
const maxSampleSize = 40_000

// sampleSet has the classes of some jars.
type sampleSet struct {
	jars    []string
	byName  map[string]*classfile.File
	byGroup map[string][]*classfile.File
}

func loadSamples(gradleDirectory string, additionalJars ...string) (*sampleSet, error) {
	s := &sampleSet{append(additionalJars, scalaLibrary), map[string]*classfile.File{}, map[string][]*classfile.File{}}
	for _, pattern := range gradleJars {
		matches, _ := filepath.Glob(filepath.Join(gradleDirectory, pattern))
		if len(matches) == 0 {
			return nil, fmt.Errorf("no jar in %s matches %s", gradleDirectory, pattern)
		}
		s.jars = append(s.jars, matches...)
	}
	for _, jar := range s.jars {
		if err := s.addJar(jar); err != nil {
			return nil, fmt.Errorf("%s: %w", jar, err)
		}
	}
	return s, nil
}

func (s *sampleSet) addJar(jar string) error {
	r, err := zip.OpenReader(jar)
	if err != nil {
		return err
	}
	defer r.Close()
	var files []*classfile.File
	for _, entry := range r.File {
		name, isClass := strings.CutSuffix(entry.Name, ".class")
		if !isClass || strings.Contains(name, "-") || s.byName[name] != nil {
			continue
		}
		data, err := fs.ReadFile(r, entry.Name)
		if err != nil {
			return err
		}
		f, err := classfile.Parse(data)
		if err != nil {
			return err
		}
		s.byName[name] = f
		files = append(files, f)
	}
	for _, f := range files {
		if len(f.Data) <= maxSampleSize && f.Version.GetRelease() <= 8 {
			group := findGroup(f)
			s.byGroup[group] = append(s.byGroup[group], f)
		}
	}
	return nil
}

func findGroup(f *classfile.File) string {
	for i := range f.Methods {
		code, _ := f.ReadCode(&f.Methods[i])
		for _, in := range code.ListInstructions {
			if in.Op.IsSubroutineCall() {
				return withSubroutines
			}
		}
	}
	return path.Ext(f.ReadSourceFile())
}

// selectIndependent returns classes of which none can affect the verification of another, so that one run of tass
// can check a mutant of each.
func (s *sampleSet) selectIndependent(random *rand.Rand, maxCount int) (selected []*classfile.File) {
	isSelected, isDependency := map[string]bool{}, map[string]bool{}
	for attempt := 0; attempt < 3*maxCount && len(selected) < maxCount; attempt++ {
		group := s.byGroup[groups[attempt%len(groups)]]
		if len(group) == 0 {
			continue
		}
		f := pickElement(random, group)
		if isDependency[f.GetName()] {
			continue
		}
		dependencies, isIndependent := s.findDependencies(f), true
		for name := range dependencies {
			isIndependent = isIndependent && !isSelected[name]
		}
		if isIndependent {
			selected = append(selected, f)
			isSelected[f.GetName()] = true
			for name := range dependencies {
				isDependency[name] = true
			}
		}
	}
	return selected
}

// findDependencies returns the classes that the constant pool of f mentions, and their supertypes.
func (s *sampleSet) findDependencies(f *classfile.File) map[string]bool {
	dependencies := map[string]bool{}
	var addClass func(name string)
	addClass = func(name string) {
		if c := s.byName[name]; c != nil && !dependencies[name] {
			dependencies[name] = true
			addClass(c.Pool.ReadClassName(c.Super))
			for i := range c.Interfaces.Len() {
				addClass(c.Pool.ReadClassName(c.Interfaces.GetIndex(i)))
			}
		}
	}
	for i := range f.Pool.Len() {
		text := f.Pool.ReadUTF8(classfile.Index(i))
		addClass(text)
		for part := range strings.SplitSeq(text, ";") {
			_, name, _ := strings.Cut(part, "L")
			addClass(name)
		}
	}
	return dependencies
}

func pickElement[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }
