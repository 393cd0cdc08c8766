package archive

import (
	"bytes"
	"fmt"
	"iter"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"tass/classfile"
)

// Manifest holds the attributes of the main section of META-INF/MANIFEST.MF that affect class loading.
type Manifest struct {
	MultiRelease bool
	// Executable is true if there is a Main-Class.
	Executable bool
	// AutomaticModuleName is the name of a jar without a module descriptor on the module path.
	AutomaticModuleName string
	// ClassPath holds the paths of Class-Path, to open as Referenced. Those of
	// directories end with a separator.
	ClassPath []string
	// AddExports holds the "module/package" of Add-Exports and Add-Opens.
	AddExports []string
	// AddOpens holds those of Add-Opens alone.
	AddOpens []string
	// EnablesNativeAccess is true if Enable-Native-Access is ALL-UNNAMED.
	EnablesNativeAccess bool
}

const manifestPath = "META-INF/MANIFEST.MF"

func (o opener) readManifest(a *Archive) error {
	var manifest []Entry
	for i := range a.Entries {
		if p := a.Entries[i].Path; len(p) == len(manifestPath) && strings.EqualFold(p, manifestPath) {
			manifest = a.Entries[i : i+1] // of several, the JVM reads the last
		}
	}
	if manifest == nil {
		return nil
	}
	if err := o.inflateLimit.reserveEntries(manifest); err != nil {
		return a.wrapError(err)
	}
	text, err := a.ReadResource(&manifest[0])
	if err != nil {
		return a.wrapError(fmt.Errorf("%s: %w", manifestPath, err))
	}
	for name, value := range parseMainSection(text) {
		switch strings.ToLower(name) {
		case "multi-release":
			a.Manifest.MultiRelease = strings.EqualFold(value, "true")
		case "main-class":
			a.Manifest.Executable = true
			a.hasNestedLauncher = strings.HasPrefix(classfile.ToInternalName(value), springLauncher) ||
				value == "com.simontuffs.onejar.Boot" || value == "OneJar"
		case "enable-native-access":
			a.Manifest.EnablesNativeAccess = value == "ALL-UNNAMED"
		case "add-opens":
			a.Manifest.AddOpens = strings.Fields(value)
			fallthrough
		case "add-exports":
			a.Manifest.AddExports = append(a.Manifest.AddExports, strings.Fields(value)...)
		case "automatic-module-name":
			a.Manifest.AutomaticModuleName = value
		case "class-path":
			a.rawClassPath = value
		case "bundle-classpath", "rsrc-class-path": // of OSGi, and of Eclipse's runnable jars
			a.addManifestLibraries(value)
		}
	}
	a.manifestText = text
	a.validateManifest(text)
	if a.rawClassPath != "" && a.file != nil { // the JVM follows it only from a jar that is a file
		a.Manifest.ClassPath = resolveClassPath(a.Name, a.rawClassPath, o.purpose != Referenced)
	}
	return nil
}

func (a *Archive) addManifestLibraries(list string) {
	for file := range strings.FieldsFuncSeq(list, func(c rune) bool { return strings.ContainsRune(` ,;"`, c) }) {
		if IsArchiveName(file) {
			if a.manifestLibraries == nil {
				a.manifestLibraries = map[string]bool{}
			}
			a.manifestLibraries[path.Clean("./"+file)] = true
		}
	}
}

// parseMainSection yields the attributes before the first blank line. Like the JVM, it keeps
// trailing spaces and ignores an unterminated last line.
func parseMainSection(text []byte) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		var attribute []byte
		for continues := false; ; {
			end := bytes.IndexAny(text, "\r\n")
			if end < 0 || end == 0 && !continues {
				return
			}
			attribute = append(attribute, text[:end]...)
			text = trimLineBreak(text[end:])
			text, continues = bytes.CutPrefix(text, []byte(" "))
			if continues {
				continue
			}
			if name, value, _ := strings.Cut(string(attribute), ": "); !yield(name, value) {
				return
			}
			attribute = attribute[:0]
		}
	}
}

func trimLineBreak(text []byte) []byte {
	return bytes.TrimPrefix(bytes.TrimPrefix(text, []byte("\r")), []byte("\n"))
}

// resolveClassPath converts the URLs of a jar's Class-Path to paths. The JVM first resolves
// symbolic links to a jar on its command line, but not to one that a manifest names.
func resolveClassPath(jar, urls string, followLinks bool) (paths []string) {
	if target, err := filepath.EvalSymlinks(jar); followLinks && err == nil {
		jar = target
	}
	for reference := range strings.FieldsSeq(urls) {
		if file, ok := resolveURL(filepath.Dir(jar), reference); ok {
			paths = append(paths, file)
		}
	}
	return paths
}

func resolveURL(base, reference string) (string, bool) {
	u, err := url.Parse(reference)
	if err == nil && u.Scheme == "file" && u.Opaque != "" {
		u, err = url.Parse("./" + u.Opaque) // as in file:lib/a.jar
	}
	if err != nil || u.Scheme != "" && u.Scheme != "file" || u.Host != "" && u.Host != "localhost" || u.Path == "" {
		return "", false
	}
	file := filepath.FromSlash(u.Path)
	if u.Path[0] != '/' {
		file = filepath.Join(base, file)
	} else if filepath.VolumeName(file[1:]) != "" {
		file = file[1:] // as in /C:/lib
	}
	file = filepath.Clean(file)
	if _, last := path.Split(u.Path); last == "" || last == "." || last == ".." {
		file += string(filepath.Separator)
	}
	return file, true
}
