// Package artifact reads what a jar declares about itself and its dependencies.
//
// That metadata does not affect the JVM, so a file that cannot be read or parsed counts as absent.
package artifact

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/archive"
)

// Coordinates identify a Maven artifact. Version is empty if it is unknown, and the zero value means none.
type Coordinates struct{ Group, Artifact, Version string }

// String returns "group:artifact:version", without the parts that are empty.
func (c Coordinates) String() string {
	return strings.Trim(c.Group+":"+c.Artifact+":"+c.Version, ":")
}

// ReadCoordinates returns the coordinates of a itself, and not those of a library that is shaded into it.
func ReadCoordinates(a *archive.Archive) Coordinates {
	var candidates []Coordinates
	for _, text := range readMavenFiles(a, "pom.properties") {
		if c := parseCoordinates(string(text)); c.Group != "" && c.Artifact != "" {
			candidates = append(candidates, c)
		}
	}
	name := filepath.Base(a.Name)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if i := slices.IndexFunc(candidates, func(c Coordinates) bool { return c.MatchesFileStem(stem) }); i >= 0 {
		return candidates[i]
	}
	if len(candidates) == 1 && hasMostClassesInGroup(a, candidates[0].Group) {
		return candidates[0]
	}
	return Coordinates{}
}

// MatchesFileStem reports whether stem is the artifact, alone or followed by any version.
func (c Coordinates) MatchesFileStem(stem string) bool {
	suffix, hasPrefix := strings.CutPrefix(stem, c.Artifact)
	return hasPrefix && (suffix == "" || len(suffix) > 1 && suffix[0] == '-' && '0' <= suffix[1] && suffix[1] <= '9')
}

// readMavenFiles returns the content of each META-INF/maven/GROUP/ARTIFACT/name.
func readMavenFiles(a *archive.Archive, name string) (contents [][]byte) {
	for i := range a.Resources {
		entry := &a.Resources[i]
		if !strings.HasPrefix(entry.Path, "META-INF/maven/") || path.Base(entry.Path) != name {
			continue
		}
		if content, err := a.ReadResource(entry); err == nil {
			contents = append(contents, content)
		}
	}
	return contents
}

func parseCoordinates(properties string) Coordinates {
	values := map[string]string{}
	for line := range strings.Lines(strings.TrimPrefix(properties, "\ufeff")) {
		key, value, _ := strings.Cut(line, "=")
		values[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return Coordinates{values["groupId"], values["artifactId"], values["version"]}
}

// hasMostClassesInGroup distinguishes a renamed artifact from a jar that only bundles it.
func hasMostClassesInGroup(a *archive.Archive, group string) bool {
	prefix := strings.ReplaceAll(group, ".", "/") + "/"
	count := 0
	for i := range a.Entries {
		if strings.HasPrefix(a.Entries[i].GetClassName(), prefix) {
			count++
		}
	}
	return 2*count > len(a.Entries)
}
