package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// outcomeRecorder records calls to Skip and Fatal.
type outcomeRecorder struct {
	testing.TB
	outcomes []string
}

func (r *outcomeRecorder) Skip(...any)  { r.outcomes = append(r.outcomes, "skip") }
func (r *outcomeRecorder) Fatal(...any) { r.outcomes = append(r.outcomes, "fail") }

func TestMissingPrerequisiteSkipsOrFailsInCI(t *testing.T) {
	t.Setenv("TASS_TOOLS", t.TempDir())
	t.Setenv("JDK17", "")
	for ci, expected := range map[string]string{"": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		for name, require := range map[string]func(testing.TB){
			"JDK":    func(t testing.TB) { RequireJDK(t, 17) },
			"Shared": func(t testing.TB) { RequireSharedFile(t, "no such sample") },
		} {
			r := &outcomeRecorder{TB: t}
			require(r)
			if len(r.outcomes) == 0 || r.outcomes[0] != expected {
				t.Errorf("%s with CI=%s: got %v, expected %s", name, ci, r.outcomes, expected)
			}
		}
	}
}

func TestEnvironmentOverridesJDK(t *testing.T) {
	t.Setenv("JDK17", "elsewhere")
	if home := RequireJDK(t, 17); home != "elsewhere" {
		t.Errorf("got %s", home)
	}
}

func TestRootContainsGoMod(t *testing.T) {
	if _, err := os.Stat(filepath.Join(FindRoot(t), "go.mod")); err != nil {
		t.Error(err)
	}
}
