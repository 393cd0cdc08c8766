package symbol

import "strings"

// Glob matches dot-separated names. "?" matches one character and "*" any number
// of characters within a segment; "**" also matches across segments.
//
// Matching simulates the glob's nondeterministic finite automaton, so it takes
// O(len(glob) * len(name)) time and never backtracks.
type Glob struct {
	// tokens holds literal characters and wildcards. Its indexes are the automaton's states.
	tokens []rune
	// isNestingAware makes "." also match the "$" before a nested class and the "#" before a member.
	isNestingAware bool
}

const (
	questionMark rune = -1 - iota
	singleStar
	doubleStar
)

// HasWildcard reports whether text contains a glob wildcard.
func HasWildcard(text string) bool { return strings.ContainsAny(text, "*?") }

// CompileGlob compiles a glob in which all other characters, "$" and "."
// included, match only themselves.
func CompileGlob(text string) Glob {
	var g Glob
	for _, c := range text {
		switch last := len(g.tokens) - 1; {
		case c == '*' && g.isStar(last):
			g.tokens[last] = doubleStar
		case c == '*':
			g.tokens = append(g.tokens, singleStar)
		case c == '?':
			g.tokens = append(g.tokens, questionMark)
		default:
			g.tokens = append(g.tokens, c)
		}
	}
	return g
}

func compileNestingAwareGlob(text string) Glob {
	return Glob{tokens: CompileGlob(text).tokens, isNestingAware: true}
}

// Match reports whether g matches the concatenation of nameParts.
func (g Glob) Match(nameParts ...string) bool { return g.runAutomaton(nameParts, false) }

// matchEnclosing is like Match, but also accepts a name that is nested in a matching name.
func (g Glob) matchEnclosing(nameParts ...string) bool { return g.runAutomaton(nameParts, true) }

func (g Glob) runAutomaton(nameParts []string, acceptEnclosing bool) bool {
	var stateBuffers [2][8]int
	states := g.addState(stateBuffers[0][:0], 0)
	nextStates := stateBuffers[1][:0]
	finalState := len(g.tokens)
	for _, part := range nameParts {
		for _, c := range part {
			isNestingSeparator := g.isNestingAware && (c == '$' || c == '#')
			isInSegment := c != '.' && (c != '#' || !g.isNestingAware)
			for _, state := range states {
				if state == finalState {
					if acceptEnclosing && isNestingSeparator {
						return true
					}
					continue
				}
				switch token := g.tokens[state]; {
				case token == doubleStar, token == singleStar && isInSegment:
					nextStates = g.addState(nextStates, state)
				case token == c, token == questionMark && isInSegment, token == '.' && isNestingSeparator:
					nextStates = g.addState(nextStates, state+1)
				}
			}
			if len(nextStates) == 0 {
				return false
			}
			states, nextStates = nextStates, states[:0]
		}
	}
	return states[len(states)-1] == finalState
}

// addState adds state and its epsilon closure to the ascending list states.
func (g Glob) addState(states []int, state int) []int {
	if len(states) > 0 && state <= states[len(states)-1] {
		return states
	}
	if g.isStar(state) {
		return append(states, state, state+1)
	}
	return append(states, state)
}

func (g Glob) isStar(index int) bool {
	return 0 <= index && index < len(g.tokens) && g.tokens[index] <= singleStar
}
