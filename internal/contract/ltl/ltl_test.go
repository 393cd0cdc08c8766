package ltl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tass/internal/contract/ltl/ltltest"
)

func evaluateText(formula, trace string) (*Evaluation, error) {
	f, err := Parse(formula)
	if err != nil {
		return nil, err
	}
	states, err := ParseTrace(trace)
	if err != nil {
		return nil, err
	}
	return Evaluate(f, states)
}

func TestVectors(t *testing.T) {
	vectors := ltltest.LoadVectors(t)
	if len(vectors) != 600 {
		t.Fatalf("vector count = %d, expected 600", len(vectors))
	}
	for _, v := range vectors {
		weakFormula := " " + strings.ReplaceAll(v.Formula, "X", "WX")
		for formula, end := range map[string]bool{v.Formula: v.End, weakFormula: v.WeakEnd} {
			actual, err := evaluateText(formula, v.FormatTrace())
			if err != nil || fmt.Sprintf("%v", actual.Steps) != fmt.Sprint(v.Steps) || actual.End != end {
				t.Errorf("%s on %s: actual %v, %v; expected %v %v", formula, v.FormatTrace(), actual, err, v.Steps, end)
			}
		}
	}
}

// evaluateReference implements the finite-trace semantics of the operators directly.
func evaluateReference(f *Formula, trace Trace, now int) bool {
	left := func(position int) bool { return evaluateReference(f.Left, trace, position) }
	right := func(position int) bool { return evaluateReference(f.Right, trace, position) }
	all := func(from, to int, test func(int) bool) bool {
		for position := from; position < to; position++ {
			if !test(position) {
				return false
			}
		}
		return true
	}
	exists := func(from, to int, test func(int) bool) bool {
		return !all(from, to, func(position int) bool { return !test(position) })
	}
	end := len(trace)
	until := func() bool {
		return exists(now, end, func(position int) bool { return right(position) && all(now, position, left) })
	}
	return map[Op]func() bool{
		Atom:         func() bool { return slices.Contains(trace[now], f.Name) },
		True:         func() bool { return true },
		False:        func() bool { return false },
		Not:          func() bool { return !left(now) },
		And:          func() bool { return left(now) && right(now) },
		Or:           func() bool { return left(now) || right(now) },
		Implies:      func() bool { return !left(now) || right(now) },
		Iff:          func() bool { return left(now) == right(now) },
		Yesterday:    func() bool { return now > 0 && left(now-1) },
		Once:         func() bool { return exists(0, now+1, left) },
		Historically: func() bool { return all(0, now+1, left) },
		Since: func() bool {
			return exists(0, now+1, func(position int) bool { return right(position) && all(position+1, now+1, left) })
		},
		Next:       func() bool { return now+1 < end && left(now+1) },
		WeakNext:   func() bool { return now+1 == end || left(now+1) },
		Eventually: func() bool { return exists(now, end, left) },
		Always:     func() bool { return all(now, end, left) },
		Until:      until,
		WeakUntil:  func() bool { return until() || all(now, end, left) },
		Release: func() bool {
			return all(now, end, func(position int) bool { return right(position) || exists(now, position, left) })
		},
	}[f.Op]()
}

func TestMonitorsMatchReferenceSemantics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 2000 {
		text := ltltest.GenerateFormula(random, i%2 == 0)
		f, err := Parse(text)
		if err != nil {
			t.Fatal(text, err)
		}
		trace := Trace(ltltest.GenerateTrace(random))
		actual, err := Evaluate(f, trace)
		if err != nil {
			t.Fatal(text, err)
		}
		if !isPastTime(f) {
			if actual.End != evaluateReference(f, trace, 0) {
				t.Errorf("%s on %v: actual %v", text, trace, actual.End)
			}
			continue
		}
		for now, verdict := range actual.Steps {
			if verdict != toVerdict(evaluateReference(f, trace, now)) {
				t.Errorf("%s in state %d of %v: actual %v", text, now, trace, verdict)
			}
		}
	}
}

func TestSyntax(t *testing.T) {
	for _, c := range [][3]string{
		{"!closed S opened", "opened;;closed", "[true true false]"},
		{"a || b && c ==> false", "a", "[false]"},
		{"GF a", "a;", "[unknown unknown]"},
		{`F { s == "};" }`, ` x ; y, {s == "};"}`, "[unknown true]"},
		{"a", "", "[false]"},
	} {
		if actual, err := evaluateText(c[0], c[1]); err != nil || fmt.Sprintf("%v", actual.Steps) != c[2] {
			t.Errorf("%s on %s: actual %v, %v", c[0], c[1], actual, err)
		}
	}
}

func TestInvalidFormulas(t *testing.T) {
	joinRepeated := func(n int, format, separator string) string {
		var parts []string
		for i := range n {
			parts = append(parts, fmt.Sprintf(format, i))
		}
		return strings.Join(parts, separator)
	}
	for formula, expected := range map[string]string{
		"":         "unexpected end of formula",
		"a b":      `operator is missing before "b"`,
		"open()":   "events take no arguments",
		"(a":       "unmatched (",
		"a)":       "unmatched )",
		"U a":      "atom is missing before U",
		"size > 0": "goes in braces",
		"{a":       "unmatched {",
		"G O a":    "G is a future-time operator",

		"G(a -> " + strings.Repeat("X ", 30) + "b)":  "too large",
		strings.Repeat("X ", 70) + "a":               "64 temporal",
		joinRepeated(15, "F a%d", " & "):             "too large",
		joinRepeated(8, "G(a%d -> F b%[1]d)", " & "): "too large",
		joinRepeated(40, "F a%d", " & "):             "too large",
		strings.Repeat("(", 1e5):                     "1000 tokens",
	} {
		if _, err := evaluateText(formula, "a"); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.80s: actual %v, expected %q", formula, err, expected)
		}
	}
}

func TestRenderAutomaton(t *testing.T) {
	f, _ := Parse(`a U {s == "<"}`)
	for expected, draw := range map[string]func(*Formula) (string, error){
		`s0 -> s0 [label="a & !{s == \"<\"}"]`: RenderGraphviz,
		`s0 -- "{s == #34;#60;#34;}" --> s2`:   RenderMermaid,
	} {
		if actual, err := draw(f); err != nil || !strings.Contains(actual, expected) || strings.Contains(actual, "s3") {
			t.Errorf("actual %s, %v; expected three states and %s", actual, err, expected)
		}
	}
}

func FuzzEvaluate(f *testing.F) {
	f.Add("G(a -> X(!a U {b}))", "a,b;;{b}")
	f.Add("!a S Y b", "a")
	f.Fuzz(func(t *testing.T, formula, trace string) {
		if actual, err := evaluateText(formula, trace); err == nil && len(actual.Steps) == 0 {
			t.Error("expected at least one verdict")
		}
	})
}
