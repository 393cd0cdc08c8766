package marker

import (
	"slices"
	"strings"
	"unicode"
)

// The operands of an expression are found from its tokens alone. A check wraps each in a call of an identity function,
// so an operand must be certain to be a value whose type does not depend on its context. An ambiguous one is skipped.

// Operand is a subexpression whose value a false statement shows.
type Operand struct {
	// Start and End are offsets in Marker.Code. Operands are nested or disjoint, and are ordered by Start.
	Start, End int
	Text       string
}

const maxOperands = 16

var (
	logicalOperators    = []string{"&&", "||"}
	bitwiseOperators    = []string{"&", "|", "^"}
	equalityOperators   = []string{"==", "!="}
	relationalOperators = []string{"<", ">", "<=", ">="}
	arithmeticOperators = []string{"+", "-", "*", "/", "%", "<<", "~", "!"}
	// contextualTokens start constructs that declare variables, or whose type depends on their context.
	contextualTokens = []string{"->", "::", "{", "?", "new", "switch", "instanceof"}
	nonVariableWords = []string{"this", "super", "class", "null", "true", "false"}
)

// operandFinder collects the token ranges of the operands of one expression.
type operandFinder struct {
	// variableNames has the names that the file declares as variables.
	variableNames map[string]bool
	operands      [][]token
}

func hasToken(tokens []token, texts ...string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return slices.Contains(texts, t.Text) })
}

// getNesting returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func getNesting(t token) int {
	switch t.Text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// splitTopLevel splits tokens at each of the separators that is outside all brackets.
func splitTopLevel(tokens []token, separators ...string) (parts [][]token) {
	depth, start := 0, 0
	for i, t := range tokens {
		if depth == 0 && slices.Contains(separators, t.Text) {
			parts = append(parts, tokens[start:i])
			start = i + 1
		}
		depth += getNesting(t)
	}
	return append(parts, tokens[start:])
}

func hasTopLevel(tokens []token, texts ...string) bool {
	return len(splitTopLevel(tokens, texts...)) > 1
}

// isParenthesized reports whether one pair of parentheses encloses tokens.
func isParenthesized(tokens []token) bool {
	depth := 0
	for i, t := range tokens {
		depth += getNesting(t)
		if depth == 0 {
			return i == len(tokens)-1 && t.Text == ")"
		}
	}
	return false
}

// addCondition adds the operands of a boolean expression. If isPart is true, other conditions may decide the result.
func (f *operandFinder) addCondition(tokens []token, isPart bool) {
	switch {
	case len(tokens) == 0 || hasTopLevel(tokens, "->", "switch", "="):
	case isParenthesized(tokens):
		f.addCondition(tokens[1:len(tokens)-1], isPart)
	case hasTopLevel(tokens, "?"):
		// The types of the branches decide that of the result. After instanceof or new, a ? may be a wildcard.
		if !hasTopLevel(tokens, "instanceof", "new") && !hasTypeArguments(tokens) {
			f.addCondition(splitTopLevel(tokens, "?")[0], true)
		}
	case hasTopLevel(tokens, logicalOperators...):
		f.addConditions(splitTopLevel(tokens, logicalOperators...))
	case hasTopLevel(tokens, "instanceof"):
		if left := splitTopLevel(tokens, "instanceof")[0]; isPrimary(left) {
			f.addValue(left)
		}
	case hasTopLevel(tokens, "new") || hasTypeArguments(tokens): // a < may not be an operator
	case hasTopLevel(tokens, bitwiseOperators...):
		f.addConditions(splitTopLevel(tokens, bitwiseOperators...))
	case hasTopLevel(tokens, equalityOperators...):
		f.addValues(splitTopLevel(tokens, equalityOperators...))
	case hasTopLevel(tokens, relationalOperators...):
		f.addValues(splitTopLevel(tokens, relationalOperators...))
	case tokens[0].Text == "!":
		f.addCondition(tokens[1:], isPart)
	case isPart:
		f.addValue(tokens)
	case !isName(tokens):
		f.addVariables(tokens)
	}
}

func (f *operandFinder) addConditions(parts [][]token) {
	for _, part := range parts {
		f.addCondition(part, true)
	}
}

func (f *operandFinder) addValues(parts [][]token) {
	for _, part := range parts {
		f.addValue(part)
	}
}

func hasTypeArguments(tokens []token) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Text == "<" && tokens[i-1].Text == "." {
			return true
		}
	}
	return false
}

func isPrimary(tokens []token) bool {
	return len(tokens) > 0 && !hasTopLevel(tokens,
		slices.Concat(bitwiseOperators, equalityOperators, relationalOperators, arithmeticOperators)...)
}

// addValue adds an operand unless it is a constant, and then the variables in it.
func (f *operandFinder) addValue(tokens []token) {
	if !slices.ContainsFunc(tokens, isIdentifier) || tokens[len(tokens)-1].Text == "class" {
		return
	}
	// A lambda is harmless as an argument, but a wrapper would hide a pattern variable or give a switch a target type.
	if !hasToken(tokens, "instanceof", "switch", "=") &&
		(tokens[0].Text != "(" || !hasToken(tokens, contextualTokens...)) {
		f.operands = append(f.operands, tokens)
	}
	if !isName(tokens) {
		f.addVariables(tokens)
	}
}

func isIdentifier(t token) bool {
	return t.IsWord() && !unicode.IsDigit(rune(t.Text[0])) && t.Text[0] != '.' &&
		!slices.Contains(nonVariableWords, t.Text)
}

// measureName returns the length of the qualified name at the start of tokens, which may begin with this.
func measureName(tokens []token) (length int) {
	if len(tokens) == 0 || !isIdentifier(tokens[0]) && tokens[0].Text != "this" {
		return 0
	}
	for length = 1; length+1 < len(tokens) && tokens[length].Text == "." && isIdentifier(tokens[length+1]); {
		length += 2
	}
	return length
}

func isName(tokens []token) bool { return measureName(tokens) == len(tokens) }

// addVariables adds the names in tokens that are arguments, indexes, operands of arithmetic, or receivers.
func (f *operandFinder) addVariables(tokens []token) {
	if hasToken(tokens, slices.Concat(contextualTokens, []string{"<", "&", "@", "++", "--"})...) {
		return
	}
	getText := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].Text
	}
	for i := 0; i < len(tokens); i++ {
		length := measureName(tokens[i:])
		if length == 0 ||
			!slices.Contains(slices.Concat(arithmeticOperators, []string{"", "(", ",", "[", ")"}), getText(i-1)) {
			continue
		}
		name, next := tokens[i:i+length], getText(i+length)
		isCast := getText(i-1) == "(" && next == ")" && (i < 2 || !tokens[i-2].IsWord())
		last := name[length-1].Text
		switch {
		case next == "(" && length == 3 && f.variableNames[name[0].Text]:
			f.operands = append(f.operands, name[:1])
		case isCast || last == "this" || last == strings.ToUpper(last): // a constant must stay one
		case slices.Contains(slices.Concat(arithmeticOperators, []string{"", ")", ",", "]"}), next):
			f.operands = append(f.operands, name)
		}
		i += length - 1
	}
}

// findVariableNames returns the names that follow a type in a declaration. It omits capitalized names, which could
// also denote a class.
func findVariableNames(tokens []token) map[string]bool {
	names := map[string]bool{}
	for i := 1; i+1 < len(tokens); i++ {
		previous := tokens[i-1]
		followsType := isIdentifier(previous) &&
			!hasToken(tokens[i-1:i], "package", "extends", "implements", "throws") ||
			hasToken(tokens[i-1:i], ">", ">>", "]", "...")
		if followsType && hasToken(tokens[i+1:i+2], "=", ";", ",", ")", ":") &&
			unicode.IsLower(rune(tokens[i].Text[0])) {
			names[tokens[i].Text] = true
		}
	}
	return names
}

// findOperands returns the operands of a valid expression, whose code starts at the offset codeStart of src.text.
func (e expression) findOperands(src *source, codeStart int, variableNames map[string]bool) (operands []Operand) {
	f := &operandFinder{variableNames: variableNames}
	f.addCondition(e.tokens, false)
	base := src.toContentOffset(codeStart)
	for _, tokens := range f.operands[:min(len(f.operands), maxOperands)] {
		start, end := src.toContentOffset(tokens[0].Start), src.toContentOffset(tokens[len(tokens)-1].GetEnd())
		operands = append(operands, Operand{start - base, end - base, formatTokens(src, tokens)})
	}
	return operands
}

// UsesKeywordAsName reports whether content has enum or assert as an identifier, and so predates generics.
func UsesKeywordAsName(content string) bool {
	mayUse := false
	for _, word := range []string{"enum", "assert"} {
		for rest, found := content, true; found && !mayUse; {
			_, rest, found = strings.Cut(rest, word)
			rest = strings.TrimLeft(rest, " \t")
			mayUse = rest != "" && strings.ContainsAny(rest[:1], "=;.,)")
		}
	}
	if !mayUse {
		return false
	}
	tokens := tokenize(content, 0, len(content)).tokens
	for i := range len(tokens) - 1 {
		if hasToken(tokens[i:i+1], "enum", "assert") && hasToken(tokens[i+1:i+2], "=", ";", ".", ",", ")") {
			return true
		}
	}
	return false
}
