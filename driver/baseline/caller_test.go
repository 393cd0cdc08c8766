package baseline

import (
	"slices"
	"strings"
	"testing"

	"tass/config"
	"tass/driver/finding"
)

// createLibraryFinding returns a finding in class that the run method of each of callers reaches.
func createLibraryFinding(class string, callers ...string) finding.Finding {
	f := createFinding(class, 1)
	f.InRepository = false
	for _, caller := range callers {
		f.Callers = append(f.Callers, finding.Caller{{Class: caller, Member: "run()"}})
	}
	f.Chain = []finding.Location{*f.Callers[0][0]}
	return f
}

func expectCalls(t *testing.T, r *finding.Report, expected ...string) {
	t.Helper()
	var actual []string
	for _, f := range r.Findings {
		if len(f.Chain) > 0 {
			actual = append(actual, f.Chain[0].Class+">"+f.Class)
		}
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("reported calls %q, expected %q, with the baseline\n%s", actual, expected, readBaseline())
	}
}

func TestCallerIsPartOfIdentity(t *testing.T) {
	t.Chdir(t.TempDir())
	applyBaseline(t, Request{Write: path}, createLibraryFinding("X", "A"), createLibraryFinding("Y", "B"))
	r := applyBaseline(t, Request{},
		createLibraryFinding("X", "A", "C", "B"), createLibraryFinding("Y", "B"), createLibraryFinding("Z", "A", "B"))
	expectCalls(t, r, "B>X", "C>X", "A>Z")
	if r.Summary.Fixed != 0 || r.Findings[0].Fingerprint == r.Findings[1].Fingerprint {
		t.Errorf("unexpected fixed entries or equal fingerprints in %+v", r)
	}
}

func TestPruneRemovesOnlyStaleCalls(t *testing.T) {
	t.Chdir(t.TempDir())
	current := []finding.Finding{createLibraryFinding("X", "A"), createLibraryFinding("Y", "B")}
	applyBaseline(t, Request{Write: path}, current...)
	expected := readBaseline()
	applyBaseline(t, Request{Write: path},
		createLibraryFinding("X", "A", "B", "C"), createLibraryFinding("Y", "B"), createLibraryFinding("Z", "A"))
	if fixed := applyBaseline(t, Request{}, current...).Summary.Fixed; fixed != 3 {
		t.Errorf("%d fixed entries, expected those of B, C and Z", fixed)
	}
	applyBaseline(t, Request{Prune: true}, current...)
	if readBaseline() != expected {
		t.Errorf("pruned to\n%s\nexpected\n%s", readBaseline(), expected)
	}

	// An entry without callers accepts none.
	replaced := createLibraryFinding("X", "D")
	expectCalls(t, applyBaseline(t, Request{Prune: true}, replaced), "D>X")
	expectCalls(t, applyBaseline(t, Request{}, replaced), "D>X")
}

func TestIncompleteRunKeepsCalls(t *testing.T) {
	t.Chdir(t.TempDir())
	applyBaseline(t, Request{Write: path}, createLibraryFinding("X", "A", "B"))
	expected := strings.Replace(readBaseline(), scopePrefix, scopePrefix+"inputs other\n"+scopePrefix, 1)
	for _, request := range []Request{{Prune: true}, {Write: path}} {
		writeFile(t, path, expected)
		applyBaseline(t, request, createLibraryFinding("X", "A"))
		if readBaseline() != expected {
			t.Errorf("%+v left\n%s", request, readBaseline())
		}
	}
}

func TestV1EntryAcceptsAllCallersUntilRewritten(t *testing.T) {
	t.Chdir(t.TempDir())
	const v1 = "tass baseline 1\nX.run() | missingmethod | Lib.bad()\n"
	writeFile(t, path, v1+"Y.run() | missingmethod | Lib.bad()\n")
	expectCalls(t, applyBaseline(t, Request{Prune: true}, createLibraryFinding("X", "A", "B")))
	if readBaseline() != v1 {
		t.Errorf("pruned to\n%s", readBaseline())
	}

	writeFile(t, path, v1+scopePrefix+"inputs other\n")
	applyBaseline(t, Request{Write: path}, createLibraryFinding("X", "A"))
	expectCalls(t, applyBaseline(t, Request{}, createLibraryFinding("X", "A", "B")))

	writeFile(t, path, strings.Replace(readBaseline(), scopePrefix+"inputs other\n", "", 1))
	applyBaseline(t, Request{Write: path}, createLibraryFinding("X", "A"))
	expectCalls(t, applyBaseline(t, Request{}, createLibraryFinding("X", "A", "B")), "B>X")
}

func TestNewCallerFailsTheRun(t *testing.T) {
	t.Chdir(t.TempDir())
	applyBaseline(t, Request{Write: path}, createLibraryFinding("X", "A$1"))
	if applyBaseline(t, Request{}, createLibraryFinding("X", "A$2")).HasFindingAtLeast(config.Note) {
		t.Error("a renumbered anonymous class is a new caller")
	}
	if applyBaseline(t, Request{}, createLibraryFinding("X", "A$1", "B")).Summary.Errors != 1 {
		t.Error("a new caller is not an error")
	}
}
