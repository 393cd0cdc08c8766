package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tass/internal/textfile"
)

// DecodeFile parses a TOML file and passes its root table to decode. Errors are prefixed with path
// and the line number of the innermost value that caused them.
func DecodeFile(path string, decode Decoder) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	return DecodeText(path, text, decode)
}

// DecodeText is like DecodeFile, for the content of the file path.
func DecodeText(path, text string, decode Decoder) error {
	document, err := parseDocument(text)
	if err == nil {
		err = decode(document)
	}
	if located, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", path, located.line, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Decoder validates and stores the value of a node.
type Decoder func(Node) error

// Keys maps each valid key of a table to its decoder.
type Keys map[string]Decoder

// Decode decodes a table, and rejects unknown keys.
func (k Keys) Decode(n Node) error { return n.forEachEntry(k.decodeEntry) }

func (k Keys) decodeEntry(entry Node) error {
	if decode, ok := k[normalizeName(entry.key)]; ok {
		return decode(entry)
	}
	return NewUnknownNameError("key", entry.key, slices.Sorted(maps.Keys(k)))
}

// DecodeKnownKeys is like Decode, but ignores unknown keys.
func (k Keys) DecodeKnownKeys(n Node) error {
	return n.forEachEntry(func(entry Node) error {
		if decode, ok := k[normalizeName(entry.key)]; ok {
			return decode(entry)
		}
		return nil
	})
}

// DecodeEntries decodes a table whose keys are user-defined.
func DecodeEntries(decode func(key string, value Node) error) Decoder {
	return func(n Node) error {
		return n.forEachEntry(func(entry Node) error { return decode(entry.key, entry) })
	}
}

func (n Node) forEachEntry(decode Decoder) error {
	entries, ok := n.value.(table)
	if !ok {
		return fmt.Errorf("%s must be a table", n.key)
	}
	seen := map[string]bool{}
	for _, entry := range entries {
		if seen[normalizeName(entry.key)] {
			return entry.addLineNumber(fmt.Errorf("%s is set twice", entry.key))
		}
		seen[normalizeName(entry.key)] = true
		if err := decode(entry); err != nil {
			return entry.addLineNumber(err)
		}
	}
	return nil
}

// DecodeString decodes a string, or a number formatted as a string.
func DecodeString[T any](to *T, parse func(string) (T, error)) Decoder {
	return func(n Node) (err error) {
		switch v := n.value.(type) {
		case string:
			*to, err = parse(strings.TrimSpace(v))
		case int64:
			*to, err = parse(strconv.FormatInt(v, 10))
		case float64:
			*to, err = parse(strconv.FormatFloat(v, 'f', -1, 64))
		default:
			err = fmt.Errorf("%s must be a string or a number", n.key)
		}
		return err
	}
}

// DecodeList decodes a list. A single value counts as a list of one.
func DecodeList[T any](to *[]T, decode func(*T, Node) error) Decoder {
	return func(n Node) error {
		items, ok := n.value.(list)
		if !ok {
			items = list{n}
		}
		*to = make([]T, len(items))
		for i, item := range items {
			if err := decode(&(*to)[i], item); err != nil {
				return item.addLineNumber(err)
			}
		}
		return nil
	}
}

// DecodeStrings decodes a list, with DecodeString for each element.
func DecodeStrings[T any](to *[]T, parse func(string) (T, error)) Decoder {
	return DecodeList(to, func(item *T, n Node) error { return DecodeString(item, parse)(n) })
}

// DecodeBool decodes true or false.
func DecodeBool(to *bool) Decoder {
	return func(n Node) error {
		value, ok := n.value.(bool)
		if !ok {
			return fmt.Errorf("%s must be true or false, without quotes", n.key)
		}
		*to = value
		return nil
	}
}

// ParseString is the identity parser, for DecodeString and DecodeStrings.
func ParseString(text string) (string, error) { return text, nil }

// NewPathParser returns a parser that resolves paths against dir. It accepts both separators and
// expands ${NAME}, so that one file works on every operating system.
func NewPathParser(dir string) func(string) (string, error) {
	return func(path string) (string, error) {
		if path == "" {
			return "", errors.New("a path cannot be empty")
		}
		path, err := expandVariables(path)
		if err != nil {
			return "", err
		}
		path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
		if filepath.IsAbs(path) {
			return path, nil
		}
		return filepath.Join(dir, path), nil
	}
}

// expandVariables is like os.ExpandEnv, but preserves the $ of Outer$Inner.class and rejects unset variables.
func expandVariables(path string) (expanded string, err error) {
	for {
		before, rest, opened := strings.Cut(path, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return expanded + path, nil
		}
		value := os.Getenv(name)
		if value == "" {
			return "", fmt.Errorf("the environment variable %s is not set", name)
		}
		expanded += before + value
		path = after
	}
}
