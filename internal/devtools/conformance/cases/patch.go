package main

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
)

// anyByte is the element of a byte pattern that "??" stands for.
const anyByte = -1

// applyPatches applies the "patch: TREE/ENTRY OLD -> NEW" lines of a tree to its entries.
func (c linkageCase) applyPatches(tree string, entries map[string][]byte) error {
	for _, line := range c.header["patch"] {
		path, rule, _ := strings.Cut(line, " ")
		name, isInTree := strings.CutPrefix(path, tree+"/")
		if !isInTree {
			continue
		}
		patched, err := applyPatch(entries[name], rule)
		if err != nil {
			return fmt.Errorf("patch %q: %w", line, err)
		}
		entries[name] = patched
	}
	return nil
}

func applyPatch(data []byte, rule string) ([]byte, error) {
	var patterns [2][]int
	oldText, newText, _ := strings.Cut(rule, " -> ")
	for i, text := range []string{oldText, newText} {
		var err error
		if patterns[i], err = parseBytePattern(text); err != nil {
			return nil, err
		}
	}
	old := patterns[0]
	matchesByte := func(b byte, element int) bool { return element == anyByte || element == int(b) }
	var offsets []int
	for offset := range len(data) - len(old) + 1 {
		if slices.EqualFunc(data[offset:offset+len(old)], old, matchesByte) {
			offsets = append(offsets, offset)
		}
	}
	if len(offsets) != 1 {
		return nil, fmt.Errorf("%d matches, expected 1", len(offsets))
	}
	patched := slices.Clone(data[:offsets[0]])
	for _, element := range patterns[1] {
		if element == anyByte {
			element = int(data[len(patched)])
		}
		patched = append(patched, byte(element))
	}
	return append(patched, data[offsets[0]+len(old):]...), nil
}

// parseBytePattern parses hexadecimal bytes and "??", or a quoted text, which stands for its UTF8 pool entry.
func parseBytePattern(text string) (pattern []int, _ error) {
	if value, err := strconv.Unquote(text); err == nil {
		header := binary.BigEndian.AppendUint16([]byte{byte(classfile.TagUTF8)}, uint16(len(value)))
		for _, b := range append(header, value...) {
			pattern = append(pattern, int(b))
		}
		return pattern, nil
	}
	for token := range strings.FieldsSeq(text) {
		element, err := strconv.ParseInt(token, 16, 16)
		if token == "??" {
			element = anyByte
		} else if err != nil {
			return nil, err
		}
		pattern = append(pattern, int(element))
	}
	return pattern, nil
}
