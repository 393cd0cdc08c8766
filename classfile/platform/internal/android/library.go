package android

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/platform/internal/timeline"
	"tass/internal/textutil"
)

// DesugaredLibrary lists the APIs that core library desugaring supplies, by class. It is nil if that is disabled.
type DesugaredLibrary map[string]desugaredClass

// desugaredClass is supplied in full, or only with members, each of which is a field's name, or a method's name
// and descriptor.
type desugaredClass struct {
	isComplete bool
	members    []string
}

// OpenDesugaredLibrary reads the list for level from a desugar_jdk_libs_configuration jar.
func OpenDesugaredLibrary(jarPath string, level int) (DesugaredLibrary, error) {
	jar, err := archive.OpenFiles(jarPath)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	entry := selectList(jar.Entries, level)
	if entry == nil {
		return nil, fmt.Errorf("%s has no desugared_apis_*.txt for API level %d; pass the jar of "+
			"com.android.tools:desugar_jdk_libs_configuration, or of its _nio or _minimal variant", jarPath, level)
	}
	text, err := timeline.ReadEntry(jar, entry)
	var library DesugaredLibrary
	if err == nil {
		library, err = parseDesugaredLibrary(string(text))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", jarPath, entry.Path, err)
	}
	return library, nil
}

// selectList returns the list with the highest compile level and then the highest minimum up to level, or nil.
func selectList(entries []archive.Entry, level int) (selected *archive.Entry) {
	var selectedCompileLevel, selectedMinLevel int
	for i := range entries {
		var compileLevel, minLevel int
		_, err := fmt.Sscanf(path.Base(entries[i].Path), "desugared_apis_%d_%d.txt", &compileLevel, &minLevel)
		if err == nil && minLevel <= level && cmp.Or(compileLevel-selectedCompileLevel, minLevel-selectedMinLevel) > 0 {
			selected, selectedCompileLevel, selectedMinLevel = &entries[i], compileLevel, minLevel
		}
	}
	return selected
}

func parseDesugaredLibrary(text string) (DesugaredLibrary, error) {
	library := DesugaredLibrary{}
	for i, line := range textutil.SplitLines(text) {
		name, member, hasMember := strings.Cut(strings.TrimSpace(line), "#")
		c := library[name]
		switch {
		case name == "" && !hasMember:
			continue
		case !strings.Contains(name, "/") || strings.ContainsAny(name+member, " \t.#") || hasMember && member == "":
			return nil, fmt.Errorf("line %d: %.80q is not a class, class#field or class#method(descriptor)", i+1, line)
		case hasMember:
			c.members = append(c.members, member)
		default:
			c.isComplete = true
		}
		library[name] = c
	}
	if len(library) == 0 {
		return nil, errors.New("the list is empty")
	}
	return library, nil
}

// addTo makes the APIs of the library exist on every level, for an app whose minimum is level.
func (library DesugaredLibrary) addTo(classes map[string]*classElement, level int) {
	for _, marker := range library.listMarkerInterfaces(classes) {
		marker.versions = extendToFirstLevel(marker.versions)
	}
	for name, supplied := range library {
		c := classes[name]
		if c == nil {
			continue
		}
		// The library replaces a class that the device lacks. The list omits its constructors and supertypes.
		isReplaced := supplied.isComplete || !c.versions.Has(level)
		c.versions = extendToFirstLevel(c.versions)
		for i, m := range c.members {
			if supplied.isComplete || isReplaced && strings.HasPrefix(m.name, classfile.Constructor) {
				c.members[i].versions = extendToFirstLevel(m.versions)
			}
		}
		for i, supertype := range c.supertypes {
			if isReplaced {
				c.supertypes[i].versions = extendToFirstLevel(supertype.versions)
			}
		}
		for _, member := range supplied.members {
			c.members = append(c.members, declaration{name: member, versions: c.versions})
		}
	}
}

// listMarkerInterfaces returns the types that the library supplies, but that the list omits because they have no
// members. They are supertypes or nested types of listed ones, as OpenOption and Flow.Processor are.
func (library DesugaredLibrary) listMarkerInterfaces(classes map[string]*classElement) (markers []*classElement) {
	for name, c := range classes {
		if outer, _, _ := strings.Cut(name, "$"); library[outer].isComplete {
			markers = append(markers, c)
		}
		for _, supertype := range c.supertypes {
			if library[name].isComplete && classes[supertype.name] != nil {
				markers = append(markers, classes[supertype.name])
			}
		}
	}
	return slices.DeleteFunc(markers, func(c *classElement) bool { return len(c.members) > 0 })
}

func extendToFirstLevel(versions timeline.Versions) timeline.Versions {
	return versions | timeline.NewVersionsFrom(1)&^timeline.NewVersionsFrom(versions.GetFirst())
}
