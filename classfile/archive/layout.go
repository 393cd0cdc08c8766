package archive

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// layout is a convention for the location of code in an archive.
type layout uint8

const (
	// collection has no code of its own, or is a directory: all archives in it are nested inputs.
	collection layout = iota
	jar
	war
	springBoot
	ear
	jmod
	android
)

const (
	moduleInfo     = "module-info.class"
	springLauncher = "org/springframework/boot/loader/"
	// resourceFork is the name prefix of the metadata file that macOS adds for each file in a zip.
	resourceFork = "._"
)

// getClassRoot returns the directory of the archive's own classes.
func (kind layout) getClassRoot() string {
	switch kind {
	case war:
		return "WEB-INF/classes/"
	case springBoot:
		return "BOOT-INF/classes/"
	case jmod:
		return "classes/"
	}
	return ""
}

func (a *Archive) detectLayout() layout {
	kind, extension := collection, getExtension(filepath.ToSlash(filepath.Clean(a.Name)))
	for i := range a.Entries {
		switch p := a.Entries[i].Path; {
		case getApplicationLayout(p) != collection:
			return getApplicationLayout(p)
		case a.IsDirectory():
		case p == "classes/"+moduleInfo && a.isJmod:
			return jmod
		case p == androidManifestPath || p == "base/manifest/AndroidManifest.xml":
			kind = android
		case kind == collection && isClass(p) && !a.IsFileTree(): // a distribution may contain a few class files
			kind = jar
		}
	}
	if extension == ".ear" {
		return ear
	}
	return kind
}

// getApplicationLayout returns war or springBoot if file is the path of code in one, and otherwise collection.
func getApplicationLayout(file string) layout {
	switch {
	case strings.HasPrefix(file, "WEB-INF/classes/") && isClass(file),
		strings.HasPrefix(file, "WEB-INF/lib") && IsArchiveName(file):
		return war
	case strings.HasPrefix(file, "BOOT-INF/classes/") && isClass(file),
		strings.HasPrefix(file, "BOOT-INF/lib/") && IsArchiveName(file):
		return springBoot
	}
	return collection
}

func getExtension(file string) string { return strings.ToLower(path.Ext(file)) }

func isClass(file string) bool { return strings.HasSuffix(file, classSuffix) }

// IsArchiveName reports whether a file's extension is that of an archive of classes.
func IsArchiveName(file string) bool {
	return slices.Contains([]string{".jar", ".war", ".ear", ".rar", ".aar", ".jmod"}, getExtension(file))
}

func isDex(e Entry) bool { return path.Base(e.Path) == "classes.dex" }

func cleanRelativePath(name string) string { return path.Clean("/" + name)[1:] }

// findClassRoot returns the length of the directory prefix before a class's package, or false
// if file is not part of the archive's code.
func (a *Archive) findClassRoot(kind layout, file string) (int, bool) {
	switch root := kind.getClassRoot(); {
	case strings.HasPrefix(file, root):
		return len(root), true
	case kind == jmod, strings.HasPrefix(file, springLauncher):
		return 0, false
	}
	// Other classes in a war are served as files, unless java -jar runs them.
	return 0, a.Manifest.Executable || getExtension(a.Name) != ".war"
}

// parseClassEntryPath sets the start of the class name in e.Path and e.Release, and reports
// whether a JVM can load the entry.
func (a *Archive) parseClassEntryPath(e *Entry, kind layout) bool {
	const versions = "META-INF/versions/"
	root, ok := a.findClassRoot(kind, e.Path)
	name := e.Path[root:]
	// A directory needs no manifest, since builds often add one only when they create the jar.
	if before, after, found := strings.Cut(name, versions); found && (before == "" || a.IsFileTree()) {
		number, rest, _ := strings.Cut(after, "/")
		release, err := strconv.ParseUint(number, 10, 16)
		if err != nil || release < 8 || number[0] == '0' || !a.IsFileTree() && !a.Manifest.MultiRelease {
			return false
		}
		name = rest
		e.Release = uint16(max(release, 9)) // Java 8 ignores versioned entries
	}
	e.rootLength = uint16(len(e.Path) - len(name))
	base := name[strings.LastIndexByte(name, '/')+1:]
	return ok && base != moduleInfo && !strings.HasPrefix(base, resourceFork)
}

// isService reports whether file lists service providers. Files in subdirectories belong to
// other mechanisms, such as Apache Camel's.
func (kind layout) isService(file string) bool {
	name, ok := strings.CutPrefix(strings.TrimPrefix(file, kind.getClassRoot()), servicesDirectory)
	return ok && !strings.Contains(name, "/") && !strings.HasPrefix(name, ".")
}
