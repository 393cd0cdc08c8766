package usage

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform"
)

// HasAnyPrefix reports whether name starts with one of prefixes.
func HasAnyPrefix(prefixes []string, name string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// FindUnprovidedPrefixes returns the prefixes that match no class of p.
func FindUnprovidedPrefixes(p platform.Platform, prefixes []string) []string {
	rest := slices.Clone(prefixes)
	for internalName := range p.ListClasses() {
		if len(rest) == 0 {
			break
		}
		name := classfile.ToBinaryName(internalName)
		rest = slices.DeleteFunc(rest, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	return rest
}

// ParsePrefixes normalizes name prefixes such as java.util., java.util.* and java/util/.
func ParsePrefixes(texts []string) []string {
	prefixes := make([]string, len(texts))
	for i, text := range texts {
		prefixes[i] = strings.NewReplacer("/", ".", "#", ".").Replace(strings.TrimRight(strings.TrimSpace(text), "*"))
	}
	return prefixes
}
