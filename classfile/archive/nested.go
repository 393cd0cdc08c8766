package archive

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// role is the relation of a nested archive to the enclosing one.
type role uint8

const (
	// resource is a file from which the launcher loads no class.
	resource role = iota
	nestedInput
	library
)

// IsContainerName reports whether a file's extension is that of an archive
// that may hold classes, whether or not it is read when nested.
func IsContainerName(file string) bool {
	switch extension := getExtension(file); extension {
	case ".zip", ".tar", ".tgz", ".tbz2", ".txz", ".7z", ".apk", ".aab",
		".hpi", ".jpi", ".kar", ".nar", ".nbm", ".par", ".sar":
		return true
	case ".gz", ".bz2", ".xz", ".zst", ".lz4", ".lzma", ".pack":
		return IsContainerName(file[:len(file)-len(extension)])
	}
	return IsArchiveName(file)
}

// getRole applies the rules of the launcher for layout k to a nested archive.
func (a *Archive) getRole(kind layout, file string) role {
	directory, isJar := path.Dir(file), strings.HasSuffix(file, ".jar")
	isBelow := func(prefix string) bool { return strings.HasPrefix(file, prefix) }
	isLibrary := a.manifestLibraries[file]
	switch kind {
	case collection:
		if IsArchiveName(file) {
			return nestedInput
		}
	case jar: // Spring Boot before 1.4, and One-JAR
		isLibrary = isLibrary || a.hasNestedLauncher && (isBelow("lib/") || isBelow("main/"))
	case springBoot:
		isLibrary = isLibrary || isBelow("BOOT-INF/lib/")
	case war:
		isLibrary = isLibrary || isJar && directory == "WEB-INF/lib" ||
			a.hasNestedLauncher && isBelow("WEB-INF/lib/") || a.Manifest.Executable && isBelow("WEB-INF/lib-provided/")
	case android:
		if file == "classes.jar" {
			return nestedInput
		}
		isLibrary = isJar && isBelow("libs/")
	case ear:
		isLibrary = isJar && (directory == path.Clean(a.ear.LibraryDirectory) || directory == "APP-INF/lib")
		if a.ear.hasModule(file) || !isLibrary && IsArchiveName(file) && (directory == "." || !isJar) {
			return nestedInput
		}
	case jmod:
	}
	if isLibrary {
		return library
	}
	return resource
}

// NotAnInput is the reason for skipping a zip or tar in a directory or distribution.
const NotAnInput = "an archive of this type is read only if it is named as an input"

// skipReasons explains, for each layout, why a resource is not read.
var skipReasons = map[layout]string{
	collection: NotAnInput,
	jar:        "the JVM loads no class from an archive within a jar",
	war:        "a servlet container loads only WEB-INF/lib/*.jar",
	springBoot: "Spring Boot loads only the archives in BOOT-INF/lib",
	ear:        "it is not a module, in the library directory, or named by a Class-Path",
	jmod:       "the JVM loads no class from an archive within a module",
	android:    "an Android build uses only classes.jar and the jars in libs",
}

// getNestedName returns the name in findings of a file in the archive.
func (a *Archive) getNestedName(file string) string {
	if a.IsDirectory() {
		return filepath.Join(a.dir, file)
	}
	return a.Name + "!/" + file
}

func (a *Archive) addSkipped(file, reason string) {
	a.Skipped = append(a.Skipped, Skipped{a.getNestedName(file), reason})
}

// earDescriptor is META-INF/application.xml (Jakarta EE Platform, chapter 8).
type earDescriptor struct {
	LibraryDirectory string   `xml:"library-directory"`
	EJBModules       []string `xml:"module>ejb"`
	ClientModules    []string `xml:"module>java"`
}

func (d *earDescriptor) hasModule(file string) bool {
	isFile := func(module string) bool { return cleanRelativePath(strings.TrimSpace(module)) == file }
	return slices.ContainsFunc(d.EJBModules, isFile) || slices.ContainsFunc(d.ClientModules, isFile)
}

func (a *Archive) readEarDescriptor() error {
	const descriptorPath = "META-INF/application.xml"
	a.ear = &earDescriptor{LibraryDirectory: "lib"}
	index := slices.IndexFunc(a.Entries, func(e Entry) bool { return e.Path == descriptorPath })
	if index < 0 {
		return nil
	}
	text, err := new(Reader).Read(a, &a.Entries[index])
	if err == nil {
		err = DecodeXML(text, a.ear)
	}
	if err != nil {
		return a.wrapError(fmt.Errorf("%s: %w", descriptorPath, err))
	}
	// An empty element means no library directory, and "/" matches no entry's directory.
	if directory := strings.TrimSpace(a.ear.LibraryDirectory); directory == "" {
		a.ear.LibraryDirectory = "/"
	} else {
		a.ear.LibraryDirectory = cleanRelativePath(directory)
	}
	return nil
}

// splitReferenced separates the resources of an ear that the Class-Path of an
// opened module or library names.
func (a *Archive) splitReferenced(resources []Entry) (referenced, others []Entry) {
	isReferenced := map[string]bool{}
	for _, nested := range a.listNested() {
		for reference := range strings.FieldsSeq(nested.rawClassPath) {
			isReferenced[cleanRelativePath(path.Join(path.Dir(nested.entryPath), reference))] = true
		}
	}
	for _, e := range resources {
		if isReferenced[e.Path] {
			referenced = append(referenced, e)
		} else {
			others = append(others, e)
		}
	}
	return referenced, others
}
