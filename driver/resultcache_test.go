package driver_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"

	"github.com/sourcegraph/conc"

	"tass/classfile/archive"
	"tass/classfile/classtest"
	"tass/config"
	"tass/driver"
	"tass/driver/cache"
)

// countingCache counts the hits and writes of a run.
type countingCache struct {
	*cache.Cache
	hits, writes atomic.Int32
}

func (c *countingCache) Get(key archive.Digest) []byte {
	data := c.Cache.Get(key)
	if data != nil {
		c.hits.Add(1)
	}
	return data
}

func (c *countingCache) Put(key archive.Digest, chunks ...[]byte) {
	c.writes.Add(1)
	c.Cache.Put(key, chunks...)
}

// compareWithUncached runs j with the cache in dir, and compares the report with that of an uncached run.
func compareWithUncached(t *testing.T, j driver.Job, dir string) (hits, writes int32) {
	t.Helper()
	expected, expectedErr := driver.Check(t.Context(), j)
	opened, err := cache.Open(dir, cache.MaxSize)
	if err != nil {
		t.Error(err)
	}
	counting := &countingCache{Cache: opened}
	j.Cache = counting
	actual, err := driver.Check(t.Context(), j)
	opened.Close()
	if err != nil || expectedErr != nil || len(expected.Findings) == 0 ||
		!reflect.DeepEqual(actual.Findings, expected.Findings) || !reflect.DeepEqual(actual.Summary, expected.Summary) {
		t.Errorf("with the cache: %#v, %v\nwithout: %#v, %v", actual, err, expected, expectedErr)
	}
	return counting.hits.Load(), counting.writes.Load()
}

// createStoredJar returns an uncompressed jar, whose size does not depend on the content of the names.
func createStoredJar(path string, classes ...*classtest.Class) classtest.File {
	var files []classtest.File
	for _, c := range classes {
		files = append(files, c.ToFile().DisableCompression())
	}
	return classtest.NewZip(path, files...)
}

func chdirToProject(t *testing.T) (allInputs, withLibrary driver.Job) {
	t.Helper()
	var library []*classtest.Class
	for i := range 40 {
		library = append(library, createCaller(fmt.Sprint("b/L", i), fmt.Sprintf("b/L%d.run()V", i+1)))
	}
	main := classtest.New("a/Main").AddCalls("b/L0.run()V", "java/lang/Thread.aaaa()V")
	classtest.ChdirToFixture(t, createStoredJar("app.jar", main), createStoredJar("b.jar", library...))
	return createJob(t, "inputs = ['app.jar', 'b.jar']"), createJob(t, "inputs = ['app.jar']\nclasspath = ['b.jar']")
}

func TestSecondRunReadsCache(t *testing.T) {
	allInputs, withLibrary := chdirToProject(t)
	for _, j := range []driver.Job{allInputs, withLibrary} {
		dir := t.TempDir()
		if hits, writes := compareWithUncached(t, j, dir); hits != 0 || writes == 0 {
			t.Errorf("the first run had %d hits and %d writes", hits, writes)
		}
		if hits, writes := compareWithUncached(t, j, dir); hits == 0 || writes != 0 {
			t.Errorf("the second run had %d hits and %d writes", hits, writes)
		}
	}
}

func TestChangedConfigReusesOnlySummaries(t *testing.T) {
	allInputs, _ := chdirToProject(t)
	compareWithUncached(t, allInputs, "cache")
	for _, settings := range []string{
		"complete = true", "release = 11", "entry = ['a.Main']", "[analyzers]\ndisable = ['missingclass']",
	} {
		hits, writes := compareWithUncached(t, createJob(t, "inputs = ['app.jar', 'b.jar']\n"+settings), "cache")
		if hits == 0 || writes != 1 {
			t.Errorf("%s: %d hits and %d writes", settings, hits, writes)
		}
	}
}

func TestCacheDetectsJarWithSameSizeAndTime(t *testing.T) {
	allInputs, withLibrary := chdirToProject(t)
	compareWithUncached(t, allInputs, "cache")
	compareWithUncached(t, withLibrary, "cache")
	before, err := os.Stat("app.jar")
	if err != nil {
		t.Fatal(err)
	}
	main := classtest.New("a/Main").AddCalls("b/L0.run()V", "java/lang/Thread.bbbb()V")
	classtest.WriteFiles(t, ".", createStoredJar("app.jar", main))
	err = os.Chtimes("app.jar", before.ModTime(), before.ModTime())
	if after, _ := os.Stat("app.jar"); err != nil || after.Size() != before.Size() {
		t.Fatalf("the jar has another size or time: %v", err)
	}
	compareWithUncached(t, allInputs, "cache")
	compareWithUncached(t, withLibrary, "cache")
}

func TestCacheDetectsChangedCompileOnlyArtifact(t *testing.T) {
	classtest.ChdirToFixture(t, classtest.NewJar("app.jar", createCaller("a/Main", "b/Optional.run()V")))
	for _, class := range []string{"b/Optional", "b/Other"} {
		classtest.WriteFiles(t, ".", classtest.NewJar("b.jar", createCaller(class, "a/Main.run()V")))
		j := createJob(t, "inputs = ['app.jar']\ncomplete = true")
		j.Config.BuildModels = []string{"model.json"}
		j.Config.Dependencies.Artifacts = []config.Artifact{{File: "b.jar", Scope: config.CompileOnly}}
		compareWithUncached(t, j, "cache")
	}
}

// A summary takes names from the jar's directory, which must then be part of its key.
func TestCacheDetectsClassMovedWithinJar(t *testing.T) {
	class := classtest.New("a/Main").AddCalls("java/lang/Thread.aaaa()V")
	classtest.ChdirToFixture(t)
	for _, path := range []string{"a/Main.class", "b/Main.class", "a/Main.class"} {
		classtest.WriteFiles(t, ".", classtest.NewZip("app.jar", classtest.File{Path: path, Data: class.Encode()}))
		compareWithUncached(t, createJob(t, "inputs = ['app.jar']"), "cache")
	}
}

func TestCorruptedCacheDoesNotChangeResult(t *testing.T) {
	allInputs, withLibrary := chdirToProject(t)
	for name, corrupt := range map[string]func(path string, data []byte) error{
		"truncated": func(path string, data []byte) error { return os.WriteFile(path, data[:len(data)/2], 0o666) },
		"corrupted": func(path string, data []byte) error {
			data[len(data)/2] ^= 0xFF
			return os.WriteFile(path, data, 0o666)
		},
		"directory": func(path string, _ []byte) error {
			if err := os.Remove(path); err != nil {
				return err
			}
			return os.Mkdir(path, 0o777)
		},
	} {
		for _, j := range []driver.Job{allInputs, withLibrary} {
			dir := t.TempDir()
			compareWithUncached(t, j, dir)
			err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
				if data, _ := os.ReadFile(path); err == nil && !entry.IsDir() {
					return corrupt(path, data)
				}
				return err
			})
			if hits, _ := compareWithUncached(t, j, dir); err != nil || hits != 0 {
				t.Errorf("%s: %d hits, %v", name, hits, err)
			}
		}
	}
	// No user can create a directory below a file.
	compareWithUncached(t, allInputs, filepath.Join("app.jar", "cache"))
}

func TestConcurrentRunsShareCache(t *testing.T) {
	allInputs, withLibrary := chdirToProject(t)
	var runs conc.WaitGroup
	for range 4 {
		runs.Go(func() { compareWithUncached(t, allInputs, "cache") })
		runs.Go(func() { compareWithUncached(t, withLibrary, "cache") })
	}
	runs.Wait()
	if _, writes := compareWithUncached(t, withLibrary, "cache"); writes != 0 {
		t.Errorf("%d files were invalid after the concurrent runs", writes)
	}
}

func TestCacheDetectsChangedModulePath(t *testing.T) {
	const settings = "release = 17\ninputs = ['app.jar']\nmodule-path = ['b.jar']\nadd-modules = ['b']\n"
	main := classtest.New("a/Main").AddCalls("b/L.run()V", "java/lang/Thread.aaaa()V")
	classtest.ChdirToFixture(t, createStoredJar("app.jar", main), createStoredJar("b.jar", classtest.New("b/L")))
	compareWithUncached(t, createJob(t, settings), "cache")
	hits, writes := compareWithUncached(t, createJob(t, settings+"entry = ['a.Main']"), "cache")
	if hits == 0 || writes != 1 {
		t.Errorf("another configuration had %d hits and %d writes, expected a write of the findings", hits, writes)
	}
	classtest.WriteFiles(t, ".", createStoredJar("b.jar", createCaller("b/L", "b/Absent.run()V")))
	compareWithUncached(t, createJob(t, settings), "cache")
}
