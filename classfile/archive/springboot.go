package archive

import (
	"path"
	"slices"
	"strings"

	"tass/classfile"
)

// findIndex returns the classpath.idx of an unpacked application, or nil.
func (a *Archive) findIndex(kind layout) *Entry {
	if !a.IsFileTree() || kind.getClassRoot() == "" {
		return nil
	}
	indexPath := path.Join(kind.getClassRoot(), "../classpath.idx")
	if i := slices.IndexFunc(a.Entries, func(e Entry) bool { return e.Path == indexPath }); i >= 0 {
		return new(a.Entries[i])
	}
	return nil
}

// sortByIndex orders the jars of an unpacked application as Spring Boot's launcher does: first
// those that classpath.idx omits, then those that it lists. In a packed application the
// launcher ignores that file.
func (a *Archive) sortByIndex(indexFile *Entry, lists ...[]Entry) error {
	var r Reader
	index, err := r.Read(a, indexFile)
	rank := map[string]int{}
	for line := range strings.Lines(string(index)) { // as in: - "BOOT-INF/lib/a.jar"
		rank[strings.Trim(line, "- \"\r\n")] = len(rank) + 1
	}
	for _, jars := range lists {
		slices.SortStableFunc(jars, func(x, y Entry) int { return rank[x.Path] - rank[y.Path] })
	}
	return err
}

// ListCompressedLibraries returns the paths of the libraries that Spring Boot's launcher cannot open: it
// reads a nested jar in place, which requires the stored method.
func (a *Archive) ListCompressedLibraries() (paths []string) {
	for _, e := range a.Resources {
		if e.method != stored && !e.isUnpacked && IsArchiveName(e.Path) && a.getRole(a.layout, e.Path) == library {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// HasFixedClassPath reports whether the Main-Class is one of Spring Boot's launchers that load only the archive's own
// code. PropertiesLauncher also loads what loader.path names.
func (a *Archive) HasFixedClassPath() bool {
	launcher := classfile.ToInternalName(strings.TrimSpace(a.GetMainAttribute("Main-Class")))
	return a.isLauncherClass(launcher) && (path.Base(launcher) == "JarLauncher" || path.Base(launcher) == "WarLauncher")
}

// isLauncherClass reports whether name is a class of Spring Boot's launcher in a, which is not checked as code.
func (a *Archive) isLauncherClass(name string) bool {
	return strings.HasPrefix(name, springLauncher) && a.FindResource(name+classSuffix) != nil
}
