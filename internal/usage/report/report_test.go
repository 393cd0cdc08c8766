package report

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"

	"tass/classfile/platform"
	"tass/internal/usage"
	"tass/internal/usage/usagetest"
)

func discardMessage(string) {}

func buildForJava8(survey *usage.Survey) *Report {
	p, err := platform.OpenJava(8)
	if err != nil {
		panic(err)
	}
	return Build(survey, p)
}

var getSampleReport = sync.OnceValue(func() *Report { return buildForJava8(newSampleSurvey()) })

func formatReport(t *testing.T, r *Report, format string, f Filter) string {
	t.Helper()
	var text strings.Builder
	if err := r.Write(&text, format, f, discardMessage); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// listRows returns the lines of a text report, with single spaces.
func listRows(t *testing.T, r *Report, f Filter) (lines []string) {
	for line := range strings.Lines(formatReport(t, r, Text, f)) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func newSampleSurvey() *usage.Survey {
	return usagetest.ParseSurvey(
		"a java/util/Set.size:()I java/util/HashSet.size:()I "+
			"java/nio/ByteBuffer.flip:()Ljava/nio/Buffer; java/util/HashSet.<init>:(J)V",
		"b java/util/Collection.size:()I java/nio/ByteBuffer.flip:()Ljava/nio/ByteBuffer; "+
			"java/util/concurrent/Flow.defaultBufferSize:()I",
		"c java/io/IOException.getMessage:()Ljava/lang/String; java/lang/StringBuilder.length:()I "+
			"java/lang/String.isBlank:()Z java/util/Map$Entry",
		"d java/lang/invoke/MethodHandle.invokeExact:(I)V java/lang/String.value:[C "+
			"java/net/http/HttpClient java/util/Date java/sql/Date",
		"e java/util/List.size:()I java/util/List.toString:()Ljava/lang/String; "+
			"java/util/TreeSet.naturalOrder:()Ljava/util/Comparator;",
	)
}

func TestMemberRows(t *testing.T) {
	all := listRows(t, getSampleReport(), Filter{Level: ByMember})
	for _, expected := range []string{
		"1 (s2): java.util.HashSet.size()", // a refers to it twice
		"0 (s2): java.util.TreeSet.size()",
		"0 (s2): java.util.ArrayList.size()",
		"1 (s1): java.util.Collection.size()", // calls on subtypes do not dispatch here
		"0 : java.util.Collections.emptyList()",
		"0 : java.lang.System.out",
		"0 (s0): java.lang.Object.clone()", // protected
		"0 (s0): java.lang.Thread.stop() [deprecated]",
		"1 (s1): java.io.IOException.getMessage() [inherited from java.lang.Throwable]",
		"1 (s1): java.lang.Throwable.getMessage()",
		"1 (s1): java.util.List.toString() [inherited from java.lang.Object]",
		"1 (s1): java.lang.StringBuilder.length()",
		"0 (s0): java.lang.StringBuilder.setLength(int)",
		"1 (s1): java.lang.invoke.MethodHandle.invokeExact(Object[])",
		"1 (s1): java.nio.ByteBuffer.flip() [inherited from java.nio.Buffer]",
	} {
		if !slices.Contains(all, expected) {
			t.Errorf("no row %q", expected)
		}
	}
	nonAPINames := []string{": java.lang.AbstractStringBuilder", "java.util.HashMap$Node", "<clinit>", ": sun."}
	for _, hidden := range nonAPINames {
		if i := slices.IndexFunc(all, func(row string) bool { return strings.Contains(row, hidden) }); i >= 0 {
			t.Errorf("%q is not API", all[i])
		}
	}
}

func TestFilters(t *testing.T) {
	r := getSampleReport()
	for _, c := range []struct {
		filter   Filter
		expected []string
	}{
		{Filter{Level: ByMember, Missing: true}, []string{
			"1 : java.lang.String.isBlank() [not in platform, added in Java 11]",
			"1 : java.lang.String.value [not in platform, not public]",
			"1 : java.net.http.HttpClient [not in platform, added in Java 11]",
			"1 : java.nio.ByteBuffer.flip():java.nio.ByteBuffer [not in platform, added in Java 9]",
			"1 : java.util.HashSet.<init>(long) [not in platform]",
			"1 : java.util.TreeSet.naturalOrder() [not in platform]",
			"1 : java.util.concurrent.Flow [not in platform, added in Java 9]",
			"1 : java.util.concurrent.Flow.defaultBufferSize() [not in platform, added in Java 9]",
		}},
		{Filter{Level: ByPackage, Missing: true, Prefixes: []string{"java.n"}}, []string{
			"1 : java.net.http [not in platform, added in Java 11]",
			"2 : java.nio [1 within it not in platform]",
		}},
		{
			Filter{Level: ByPackage, Used: true, Prefixes: []string{"java.util.", "java.sql"}, SortByCount: true},
			[]string{"5 : java.util", "1 : java.sql", "1 : java.util.concurrent"},
		},
		{Filter{Level: ByClass, Unused: true, Prefixes: []string{"java.util.HashS", "java.util.HashM"}}, []string{
			"0 : java.util.HashMap",
		}},
	} {
		if actual := listRows(t, r, c.filter); !slices.Equal(actual, c.expected) {
			t.Errorf("%+v gives\n%s", c.filter, strings.Join(actual, "\n"))
		}
	}
}

func TestUnusedRowsAreLimitedToSurveyedPrefixes(t *testing.T) {
	survey := usagetest.ParseSurvey("a java/util/zip/CRC32")
	survey.Applications[0].Prefixes = []string{"java.util.zip."}
	actual := listRows(t, buildForJava8(survey), Filter{Level: ByPackage})
	if !slices.Equal(actual, []string{"1 : java.util.zip"}) {
		t.Errorf("actual %q", actual)
	}
}

func TestWriteUsers(t *testing.T) {
	r := getSampleReport()
	for name, expected := range map[string]string{
		"java.util":                      "a b c d e",
		"java.util.HashSet.size()":       "a",
		"java.util.HashSet#size( )":      "a",
		"HashSet::size":                  "a",
		"HashSet::new":                   "a",
		"java/util/Map$Entry":            "c",
		"Map.Entry":                      "c",
		"Throwable.getMessage":           "c",
		"ByteBuffer.flip()":              "a b",
		"invokeExact(Object...)":         "d",
		"java.util.Set.add(Object)":      "",
		"Date":                           `"Date" could be java.sql.Date or java.util.Date`,
		"java.util.HashSet.size(int)":    "did you mean java.util.HashSet.size()?",
		"LinkedHashSet.stream":           "did you mean java.util.Collection.stream()?",
		"java.util.hashset":              "did you mean java.util.HashSet?",
		"java.lang.Thread.nonesuch(int)": "Java 8 does not declare it",
	} {
		var out strings.Builder
		err := r.WriteUsers(&out, Text, name, false, discardMessage)
		actual := strings.Join(strings.Fields(out.String()), " ")
		if err == nil && actual != expected ||
			err != nil && (expected == "" || !strings.HasSuffix(err.Error(), expected)) {
			t.Errorf("%s: actual %q and %v, expected %q", name, actual, err, expected)
		}
	}
	var out strings.Builder
	if err := r.WriteUsers(&out, Text, "ArrayList.size", true, discardMessage); err != nil || out.String() != "b\ne\n" {
		t.Errorf("with supertypes: actual %q and %v", out.String(), err)
	}
}

func TestNamesAreEscaped(t *testing.T) {
	const class = "=cmd|\"x\",\x1b[2J"
	survey := usagetest.ParseSurvey("@app " + class)
	r := Build(survey, nil)
	if text := formatReport(t, r, Text, Filter{Level: ByClass}); strings.Contains(text, "\x1b") {
		t.Errorf("actual %q", text)
	}
	var parsed struct{ Rows []struct{ Symbol string } }
	encoded := formatReport(t, r, JSON, Filter{Level: ByClass})
	if err := json.Unmarshal([]byte(encoded), &parsed); err != nil || parsed.Rows[0].Symbol != class {
		t.Errorf("actual %q and %v", parsed, err)
	}
	var export strings.Builder
	if err := Export(t.Context(), &export, CSV, survey); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(export.String())).ReadAll()
	expected := []string{"'@app", "'@app", "class", "", `'=cmd|"x",\x1b[2J`, "", ""}
	if err != nil || !slices.Equal(records[1], expected) {
		t.Errorf("actual %q and %v", records, err)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("java.util.Set#size(int, String...)")
	r := Build(newSampleSurvey(), nil)
	f.Fuzz(func(t *testing.T, name string) {
		var out, messages strings.Builder
		err := r.WriteUsers(&out, Text, name, false, func(message string) { messages.WriteString(message) })
		if (err == nil && !strings.HasPrefix(messages.String(), "no application")) != (out.Len() > 0) {
			t.Errorf("actual %q and %v", out.String(), err)
		}
	})
}
