// Package ltltest provides random formulas and traces, and 600 test vectors whose verdicts were computed by
// the model checker Spot.
package ltltest

import (
	_ "embed"
	"encoding/json"
	"strings"
	"testing"
)

//go:embed vectors.jsonl
var vectors string

// Vector is a formula over the atoms a, b and c, with a trace.
type Vector struct {
	Formula string
	Trace   [][]string
	// Steps has the verdict after each state: "true", "false" or "unknown".
	Steps []string `json:"ltl3"`
	// End is the finite-trace verdict, and WeakEnd the same if X is read as WX.
	End     bool `json:"ltlf"`
	WeakEnd bool `json:"ltlf_weak"`
}

// LoadVectors returns all test vectors.
func LoadVectors(t testing.TB) (loaded []Vector) {
	t.Helper()
	for line := range strings.Lines(vectors) {
		var v Vector
		if err := json.Unmarshal([]byte(line), &v); err != nil {
			t.Fatal(err)
		}
		loaded = append(loaded, v)
	}
	return loaded
}

// FormatTrace returns the trace in the syntax of tass contract eval.
func (v Vector) FormatTrace() string {
	states := make([]string, len(v.Trace))
	for i, atoms := range v.Trace {
		states[i] = strings.Join(atoms, ",")
	}
	return strings.Join(states, ";")
}
