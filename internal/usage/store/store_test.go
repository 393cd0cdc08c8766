package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"tass/internal/usage"
	"tass/internal/usage/legacy"
	"tass/internal/usage/usagetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ignoreProgress(_, _ int) {}

// generateSurvey returns applications whose content depends only on their number.
func generateSurvey(name string, numbers []int, symbols int) *usage.Survey {
	survey := usage.NewSurvey()
	for _, n := range numbers {
		random := rand.New(rand.NewPCG(uint64(n), 0))
		var used []usage.Symbol
		for range 1 + symbols/10 {
			used = append(used, usage.Symbol{Class: fmt.Sprint("p.C", random.IntN(symbols))})
		}
		survey.Add(usage.Application{Name: fmt.Sprint(name, n), Digest: fmt.Sprint(n), Prefixes: []string{""}}, used)
	}
	return survey
}

func makeRange(from, to int) (numbers []int) {
	for n := from; n < to; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

func createDatabase(t *testing.T, survey *usage.Survey) string {
	path := filepath.Join(t.TempDir(), "a b?c#%.tdb")
	must(Add(t.Context(), path, survey))
	return path
}

// queryColumn returns the first column of a query's result, through a plain SQLite connection.
func queryColumn(t *testing.T, path, sql string) (column []string) {
	t.Helper()
	conn := must(sqlite3.Open(path))
	statement, _, err := conn.Prepare(sql)
	if err != nil {
		t.Fatal(err)
	}
	for statement.Step() {
		column = append(column, statement.ColumnText(0))
	}
	if err := errors.Join(statement.Err(), statement.Close(), conn.Close()); err != nil {
		t.Fatal(err)
	}
	return column
}

// assertDatabase checks a database both through Read and through the view "uses".
func assertDatabase(t *testing.T, path string, expected *usage.Survey) {
	t.Helper()
	expected.Sort()
	actual := must(Read(t.Context(), path))
	actualUses, expectedUses := usagetest.ListUses(actual), usagetest.ListUses(expected)
	if len(actual.Applications) != len(expected.Applications) || !slices.Equal(actualUses, expectedUses) {
		t.Errorf("read %d applications and %d uses, expected %d and %d",
			len(actual.Applications), len(actualUses), len(expected.Applications), len(expectedUses))
	}
	if !slices.Equal(queryColumn(t, path, "SELECT application || ' ' || class FROM uses ORDER BY 1"), expectedUses) {
		t.Error("the view differs from the expected uses")
	}
	if messages := queryColumn(t, path, "PRAGMA integrity_check"); messages[0] != "ok" {
		t.Error(messages)
	}
}

func TestAddAndRemove(t *testing.T) {
	path := createDatabase(t, generateSurvey("a", makeRange(0, 150), 60))
	result := must(Add(t.Context(), path, generateSurvey("a", []int{149, 150, 150, 3}, 60)))
	if result.Added != 1 || result.Total != 151 || len(result.Duplicates) != 3 {
		t.Errorf("actual %+v", result)
	}
	assertDatabase(t, path, generateSurvey("a", makeRange(0, 151), 60))

	// Application 62 has the sign bit of its block, and the id of 150 is used again.
	removed, remaining, err := Remove(t.Context(), path, []string{"a62", "a150", "a0"})
	if removed != 3 || remaining != 148 {
		t.Fatal(removed, remaining, err)
	}
	if _, _, err := Remove(t.Context(), path, []string{"a1", "absent"}); err == nil {
		t.Error("expected an error for an unknown label")
	}
	must(Add(t.Context(), path, generateSurvey("a", []int{999}, 60)))
	assertDatabase(t, path, generateSurvey("a", slices.Concat(makeRange(1, 62), makeRange(63, 150), []int{999}), 60))
}

func TestComputedColumns(t *testing.T) {
	path := createDatabase(t, usagetest.ParseSurvey("app Top a/b/C$D a/b/C.f:I a/b/C.m:(I)V"))
	actual := queryColumn(t, path, "SELECT kind || ' ' || package FROM uses ORDER BY class, member")
	if expected := []string{"class ", "field a.b", "method a.b", "class a.b"}; !slices.Equal(actual, expected) {
		t.Errorf("actual %q, expected %q", actual, expected)
	}
}

func TestMergeInAnyOrder(t *testing.T) {
	createRun := func(class string) string {
		survey := usage.NewSurvey()
		survey.Add(usage.Application{Name: "run"}, []usage.Symbol{{Class: class}})
		return createDatabase(t, survey)
	}
	sources := []string{
		createDatabase(t, generateSurvey("b", makeRange(0, 90), 40)),
		createDatabase(t, generateSurvey("a", makeRange(70, 140), 40)),
		createDatabase(t, generateSurvey("c", makeRange(60, 200), 40)), createRun("X"), createRun("Y"), createRun("Y"),
	}
	var first []string
	random := rand.New(rand.NewPCG(1, 1))
	for range 8 {
		random.Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		path, splitIndex := filepath.Join(t.TempDir(), "all.tdb"), 1+random.IntN(len(sources)-1)
		must(Merge(t.Context(), path, sources[:splitIndex], ignoreProgress))
		result := must(Merge(t.Context(), path, append([]string{path}, sources[splitIndex:]...), ignoreProgress))
		if result.Total != 203 {
			t.Errorf("actual %d applications", result.Total)
		}
		uses := usagetest.ListUses(must(Read(t.Context(), path)))
		if first == nil {
			first = uses
		}
		if !slices.Equal(uses, first) {
			t.Fatal("the result depends on the merge order")
		}
	}
}

func TestConcurrentWriters(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.tdb")
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			if _, err := Add(t.Context(), path, generateSurvey("a", makeRange(20*i, 20*i+30), 100)); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	assertDatabase(t, path, generateSurvey("a", makeRange(0, 170), 100))
}

func TestForeignFilesAreRejectedAndUnmodified(t *testing.T) {
	valid := createDatabase(t, generateSurvey("a", makeRange(0, 3), 10))
	createFile := func(content string) string {
		path := filepath.Join(t.TempDir(), "file")
		must(0, os.WriteFile(path, []byte(content), 0o666))
		return path
	}
	editDatabase := func(path, sql string) string {
		queryColumn(t, path, sql)
		return path
	}
	for _, c := range []struct{ path, expected string }{
		{createFile("PK\x03\x04 a jar"), "not a usage database"},
		{createFile("x"), "not a usage database"},
		{createFile(strings.Repeat("\x00", 5000)), "not a database"},
		{createFile(legacy.Magic + "\x00\x00"), "TASS"},
		{editDatabase(createFile(""), "CREATE TABLE applications (x)"), "an SQLite file, but not"},
		{editDatabase(createDatabase(t, usage.NewSurvey()), "PRAGMA user_version = 2"), "use a newer tass"},
		{createFile(string(must(os.ReadFile(valid))[:9000])), "malformed"},
	} {
		before := must(os.ReadFile(c.path))
		_, readErr := Read(t.Context(), c.path)
		_, addErr := Add(t.Context(), c.path, generateSurvey("a", makeRange(5, 6), 10))
		_, intoErr := Merge(t.Context(), c.path, []string{valid}, ignoreProgress)
		validSource := createDatabase(t, generateSurvey("a", makeRange(5, 6), 10))
		_, fromErr := Merge(t.Context(), valid, []string{validSource, c.path}, ignoreProgress)
		_, _, removeErr := Remove(t.Context(), c.path, []string{"a1"})
		for _, err := range []error{readErr, addErr, intoErr, fromErr, removeErr} {
			if err == nil || !strings.HasPrefix(err.Error(), c.path+": ") ||
				!strings.Contains(err.Error(), c.expected) {
				t.Errorf("actual %v, expected %q", err, c.expected)
			}
		}
		if !bytes.Equal(must(os.ReadFile(c.path)), before) || len(must(os.ReadDir(filepath.Dir(c.path)))) != 1 {
			t.Errorf("the file for %q was modified", c.expected)
		}
	}
	assertDatabase(t, valid, generateSurvey("a", makeRange(0, 3), 10))
}

func TestCorruptDatabaseIsReported(t *testing.T) {
	for _, sql := range []string{
		"DELETE FROM symbols", "UPDATE blocks SET block = -5",
		"UPDATE applications SET id = -id", "UPDATE symbols SET id = id + 1e12",
	} {
		path := createDatabase(t, generateSurvey("a", makeRange(0, 3), 10))
		conn := must(sqlite3.Open(path))
		must(0, errors.Join(conn.Exec("PRAGMA foreign_keys = OFF; "+sql), conn.Close()))
		if _, err := Read(t.Context(), path); err == nil || !strings.Contains(err.Error(), "corrupt database") {
			t.Errorf("%s: actual %v", sql, err)
		}
	}
}
