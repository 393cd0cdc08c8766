package marker

import (
	"slices"
	"strings"
)

// ReadPackage returns the package name that content declares, or "".
func ReadPackage(content string) string {
	text := newSource(content).text
	return joinTokens(findPackageName(tokenize(text, 0, len(text)).tokens))
}

func findPackageName(tokens []token) []token {
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.Text == "package" }); i >= 0 {
		return readQualifiedName(tokens[i+1:])
	}
	return nil
}

// Module is the declaration in a module-info.java.
type Module struct {
	Name     string
	Requires []string
}

// ReadModule returns the module that content declares, if any.
func ReadModule(content string) (Module, bool) {
	text := newSource(content).text
	return parseModule(tokenize(text, 0, len(text)).tokens)
}

func parseModule(tokens []token) (m Module, found bool) {
	for i, t := range tokens {
		switch {
		case !found && (t.Text == "package" || t.Text == "class"):
			return m, false
		case !found && t.Text == "module":
			name := readQualifiedName(tokens[i+1:])
			m.Name, found = joinTokens(name), len(name) > 0 && tokens[i+1+len(name)].Text == "{"
		case found && t.Text == "requires":
			rest := tokens[i+1:]
			for (rest[0].Text == "static" || rest[0].Text == "transitive") && rest[1].IsWord() {
				rest = rest[1:]
			}
			m.Requires = append(m.Requires, joinTokens(readQualifiedName(rest)))
		}
	}
	return m, found
}

// readQualifiedName returns the prefix of tokens that forms a qualified name, such as a.b.c.
func readQualifiedName(tokens []token) []token {
	if !tokens[0].IsWord() {
		return nil
	}
	n := 1
	for tokens[n].Text == "." && tokens[n+1].IsWord() {
		n += 2
	}
	return tokens[:n]
}

func joinTokens(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.Text)
	}
	return text.String()
}
