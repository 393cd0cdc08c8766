package driver_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	"tass/classfile/classtest"
)

// randomProject is a list of archives whose classes extend, call and shadow each other.
type randomProject struct {
	random   *rand.Rand
	archives []*randomArchive
	// inputCount is the number of leading archives that are inputs. The others are the class path.
	inputCount int
}

type randomArchive struct {
	path  string
	files []classtest.File
}

const randomClassCount = 24

func (p *randomProject) pickClassName() string {
	return fmt.Sprint("p/C", p.random.IntN(randomClassCount))
}

// createFile returns a class with some kind of finding or edge, or a service file.
func (p *randomProject) createFile() classtest.File {
	c := createCaller(p.pickClassName(), p.pickClassName()+".run()V")
	switch p.random.IntN(8) {
	case 0:
		provider := strings.ReplaceAll(p.pickClassName(), "/", ".")
		return classtest.NewTextFile("META-INF/services/java.lang.Runnable", provider)
	case 1:
		c.SetSuperclass(p.pickClassName())
	case 2:
		c.SetInterfaces("java/lang/Runnable")
	case 3:
		c.SetFlags(classfile.Final)
	case 4:
		call := c.EncodeMemberInstruction(classfile.InvokeStatic, "p/Absent.run()V")
		c.AddMethod(classfile.Static, "<clinit>()V", call)
	case 5:
		c.SetRelease(21)
	}
	return c.ToFile()
}

// applyRandomChange edits, adds, removes or reorders a file or an archive, or leaves the project as it is.
func (p *randomProject) applyRandomChange() {
	a := p.archives[p.random.IntN(len(p.archives))]
	switch p.random.IntN(6) {
	case 0, 1:
		file := p.createFile()
		a.files = append(slices.DeleteFunc(a.files, func(f classtest.File) bool { return f.Path == file.Path }), file)
	case 2:
		if len(a.files) > 1 {
			a.files = a.files[1:]
		}
	case 3:
		p.random.Shuffle(len(a.files), reflect.Swapper(a.files))
	case 4:
		p.random.Shuffle(len(p.archives), reflect.Swapper(p.archives))
		p.inputCount = 1 + p.random.IntN(len(p.archives))
	}
}

// writeArchives replaces the archives on disk, and returns the settings that name them.
func (p *randomProject) writeArchives(t *testing.T) string {
	t.Helper()
	var paths []string
	for _, a := range p.archives {
		paths = append(paths, fmt.Sprintf("%q,", a.path))
		if err := os.RemoveAll(a.path); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(a.path, ".jar") {
			classtest.WriteFiles(t, ".", classtest.NewZip(a.path, a.files...))
		} else {
			classtest.WriteFiles(t, a.path, a.files...)
		}
	}
	inputs := append([]string{"'main.jar',"}, paths[:p.inputCount]...)
	return fmt.Sprintf("release = 17\ninputs = %s\nclasspath = %s", inputs, paths[p.inputCount:])
}

func TestCacheDoesNotChangeReportsOfRandomEdits(t *testing.T) {
	for seed, paths := range [][]string{{"a.jar", "b.jar", "c.jar", "d.jar"}, {"classes", "a.jar", "other", "b.jar"}} {
		main := classtest.New("a/Main").AddCalls("p/C0.run()V", "p/C1.run()V", "java/lang/Thread.absent()V")
		classtest.ChdirToFixture(t, classtest.NewJar("main.jar", main))
		p := randomProject{random: rand.New(rand.NewPCG(uint64(seed), 0)), inputCount: 1}
		for i, path := range paths {
			a := &randomArchive{path: path}
			for j := i; j < randomClassCount; j += len(paths) {
				a.files = append(a.files, createCaller(fmt.Sprint("p/C", j), p.pickClassName()+".run()V").ToFile())
			}
			p.archives = append(p.archives, a)
		}
		var totalHits int32
		for step := range 120 {
			p.applyRandomChange()
			hits, _ := compareWithUncached(t, createJob(t, p.writeArchives(t)), "cache")
			if totalHits += hits; t.Failed() {
				t.Fatalf("seed %d, step %d", seed, step)
			}
		}
		if totalHits == 0 {
			t.Errorf("seed %d: no run read the cache", seed)
		}
	}
}
