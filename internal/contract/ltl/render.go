package ltl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// RenderGraphviz renders the automaton of f in the DOT language.
func RenderGraphviz(f *Formula) (string, error) {
	quote := strings.NewReplacer(" & ", " & ", `\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ")
	return graphFormat{
		head:   "digraph monitor {\n  rankdir=LR\n  start [shape=point]\n  start -> s0\n",
		state:  "  s%d [label=\"%s\"]\n",
		edge:   "  s%d -> s%[3]d [label=\"%[2]s\"]\n",
		tail:   "}\n",
		escape: quote.Replace,
	}.renderAutomaton(f)
}

// RenderMermaid renders the automaton of f as a RenderMermaid flowchart.
func RenderMermaid(f *Formula) (string, error) {
	quote := strings.NewReplacer(" & ", " & ", "#", "#35;", `"`, "#34;", "&", "#38;", "<", "#60;", ">", "#62;",
		"`", "#96;", "%", "#37;", "\n", " ")
	return graphFormat{
		head:   "flowchart LR\n  start((\" \")) --> s0\n",
		state:  "  s%d([\"%s\"])\n",
		edge:   "  s%d -- \"%s\" --> s%d\n",
		escape: quote.Replace,
	}.renderAutomaton(f)
}

type graphFormat struct {
	head, state, edge, tail string
	escape                  func(string) string
}

func (n graphFormat) renderAutomaton(f *Formula) (string, error) {
	a, err := compileAutomaton(f)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, state := range a.States {
		label := state.Verdict.String()
		if state.Verdict == Unknown && !isPastTime(f) {
			label = fmt.Sprintf("unknown (%t at the end)", state.End)
		}
		fmt.Fprintf(&text, n.state, i, label)
	}
	for i, state := range a.States {
		for _, target := range slices.Compact(slices.Sorted(slices.Values(state.Next))) {
			fmt.Fprintf(&text, n.edge, i, n.escape(formatCondition(f.ListAtoms(), state.Next, target)), target)
		}
	}
	return n.head + text.String() + n.tail, nil
}

// formatCondition describes the letters that lead to target, as a disjunction of prime implicants.
func formatCondition(atoms []string, next []int, target int) string {
	var terms []string
	described := make([]bool, len(next))
	for letter := range next {
		if next[letter] != target || described[letter] {
			continue
		}
		var literals []string
		cube := []int{letter}
		for i, atom := range atoms {
			if slices.ContainsFunc(cube, func(l int) bool { return next[l^1<<i] != target }) {
				literals = append(literals, "!"[letter>>i&1:]+atom)
				continue
			}
			for _, l := range cube {
				cube = append(cube, l^1<<i)
			}
		}
		for _, l := range cube {
			described[l] = true
		}
		terms = append(terms, cmp.Or(strings.Join(literals, " & "), "true"))
	}
	return strings.Join(terms, " | ")
}
