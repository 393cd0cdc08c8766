package platform

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"tass/classfile"
	"tass/internal/textfile"
)

// maxPrefixes bounds a package list, each line of which is tried on each class.
const maxPrefixes = 10_000

// ReadPackages returns the class-name prefixes in a package list, in internal
// form, or nil if the path is empty.
func ReadPackages(path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	prefixes, err := parsePackages(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return prefixes, nil
}

// parsePackages reads a list of class-name prefixes, such as "javax.tv.", one
// per line, and returns them in internal form.
func parsePackages(text string) (prefixes []string, err error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		// A line that no name starts with would leave its package unchecked.
		prefix := strings.TrimRight(line, "*")
		if prefix == "" || strings.ContainsFunc(prefix, isInvalidInName) || prefix[0] == '.' ||
			strings.Contains(prefix, "..") {
			return nil, fmt.Errorf(`line %d: %.60q is not a package prefix; expected one per line, such as "javax.tv."`,
				i+1, line)
		}
		prefixes = append(prefixes, classfile.ToInternalName(prefix))
	}
	switch {
	case len(prefixes) == 0:
		return nil, errors.New("no package prefix in the file")
	case len(prefixes) > maxPrefixes:
		return nil, fmt.Errorf("%d package prefixes exceed the limit of %d", len(prefixes), maxPrefixes)
	}
	return prefixes, nil
}

func isInvalidInName(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("./_$", r)
}
