package config

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Node is a TOML value with its line number.
type Node struct {
	key  string
	Line int
	// value is a table, a list, or a scalar as decoded by the TOML library.
	value any
}

type (
	table []Node // in the file's order
	list  []Node
)

// lineError is an error with a line number.
type lineError struct {
	line int
	error
}

// addLineNumber adds the node's line number to err, unless err has that of an inner node.
func (n Node) addLineNumber(err error) error {
	if _, hasLine := errors.AsType[lineError](err); err == nil || hasLine {
		return err
	}
	return lineError{n.Line, err}
}

func parseDocument(text string) (Node, error) {
	var values map[string]any
	meta, err := toml.Decode(text, &values)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return Node{}, lineError{syntax.Position.Line, errors.New(syntax.Message)}
	} else if err != nil {
		return Node{}, err
	}
	lines := keyLines{}
	for i, line := range listDefinitionLines(text)[:len(meta.Keys())] {
		key := meta.Keys()[i].String()
		lines[key] = append(lines[key], line)
	}
	return Node{Line: 1, value: lines.createTable(nil, values)}, nil
}

// keyLines maps each full key to the line numbers that are not yet assigned to a node.
type keyLines map[string][]int

func (k keyLines) popLine(path toml.Key) (line int) {
	lines := k[path.String()]
	if len(lines) == 0 {
		return 0
	}
	k[path.String()] = lines[1:]
	return lines[0]
}

func (k keyLines) createTable(path toml.Key, values map[string]any) table {
	var t table
	for key, value := range values {
		path := append(slices.Clip(path), key)
		t = append(t, k.createNode(path, k.popLine(path), value))
	}
	slices.SortFunc(t, func(a, b Node) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.key, b.key)) })
	return t
}

func (k keyLines) createNode(path toml.Key, line int, value any) Node {
	var items list
	switch v := value.(type) {
	case map[string]any:
		t := k.createTable(path, v)
		if line == 0 && len(t) > 0 { // a table without a header of its own
			line = t[0].Line
		}
		value = t
	case []map[string]any: // [[header]] tables, each of which repeats the key
		items = append(items, k.createNode(path, line, v[0]))
		for _, item := range v[1:] {
			items = append(items, k.createNode(path, k.popLine(path), item))
		}
		value = items
	case []any:
		for _, item := range v {
			n := k.createNode(path, 0, item)
			n.Line = cmp.Or(n.Line, line)
			items = append(items, n)
		}
		value = items
	}
	return Node{path[len(path)-1], line, value}
}

// listDefinitionLines returns the line number of every table header and "=" in valid TOML. The
// library lists the keys in the same order, but does not export their positions.
func listDefinitionLines(text string) []int {
	var lines []int
	line, depth, inValue := 1, 0, false
	for text != "" {
		length := 1
		switch text[0] {
		case '#':
			comment, _, _ := strings.Cut(text, "\n")
			length = len(comment)
		case '"', '\'':
			length = measureString(text)
		case '=':
			lines = append(lines, line)
			inValue = true
		case '[', '{':
			depth++
			if depth == 1 && !inValue {
				lines = append(lines, line)
			}
		case ']', '}':
			depth--
		case '\n':
			inValue = depth > 0
		}
		line += strings.Count(text[:length], "\n")
		text = text[length:]
	}
	return lines
}

// measureString returns the length of the TOML string literal at the start of text.
func measureString(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	i := len(quote)
	for ; i < len(text) && !strings.HasPrefix(text[i:], quote); i++ {
		if text[i] == '\\' && quote[0] == '"' {
			i++
		}
	}
	// The content of a multi-line string may end in quotes.
	return len(text) - len(strings.TrimLeft(text[min(i, len(text)):], quote))
}
