package platform

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tass/classfile/archive"
	"tass/classfile/platform/internal/android"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/jimage"
	"tass/classfile/platform/internal/signature"
	"tass/classfile/platform/internal/timeline"
	"tass/config"
)

// maxFileSize bounds a signature or an API list, after gunzip. The
// largest real ones have under 20 MB.
const maxFileSize = 64 << 20

// headerSize is the number of bytes that identify a file's format.
const headerSize = 256

// platformFactory returns the platform that a file describes. Only a JDK uses release, which may be zero.
type platformFactory func(release int) (Platform, error)

func newConstantFactory(p Platform, err error) (platformFactory, error) {
	return func(int) (Platform, error) { return p, nil }, err
}

// openPath detects the kind of platform from the content of a file or directory.
func openPath(path string, t config.Target) (platformFactory, error) {
	if home, ok := jdk.FindHome(path); ok {
		return openHome(home)
	}
	// Read as stubs, a directory such as /usr/lib/jvm would be the union of all its JDKs.
	if inner := findNestedPlatform(path); inner != "" {
		return nil, fmt.Errorf("%s is not a platform, but contains one; pass that, as in --platform %s", path, inner)
	}
	if jar := filepath.Join(path, "android.jar"); readHeader(jar) != nil {
		path = jar // a directory such as platforms/android-35
	}
	if strings.EqualFold(filepath.Base(path), "ct.sym") {
		return func(release int) (Platform, error) { return openSymbols(path, release) }, nil
	}
	switch header := readHeader(path); {
	case jimage.HasMagic(header):
		l, err := jdk.OpenImage(path)
		if err != nil {
			return nil, err
		}
		return newConstantFactory(newInstalledJava(l), nil)
	case signature.HasMagic(header), isGzip(header), isXML(header),
		strings.EqualFold(filepath.Ext(path), ".signature"), strings.EqualFold(filepath.Ext(path), ".xml"):
		return newConstantFactory(openDescription(path, t))
	}
	return newConstantFactory(openStubs(path, t))
}

// findNestedPlatform returns a subdirectory that is a Java runtime or an Android SDK platform, or "".
func findNestedPlatform(directory string) string {
	for _, dir := range [...]string{directory, filepath.Join(directory, "platforms")} {
		children, _ := os.ReadDir(dir) // a file has none
		for _, child := range children {
			path := filepath.Join(dir, child.Name())
			if _, ok := jdk.FindHome(path); ok || readHeader(filepath.Join(path, "android.jar")) != nil {
				return path
			}
		}
	}
	return ""
}

func openHome(home jdk.Home) (platformFactory, error) {
	library, err := home.Open()
	return func(release int) (Platform, error) {
		if release == 0 || release == library.Release {
			return newInstalledJava(library), nil
		}
		p, err := openSymbols(home.GetSymbolFilePath(), release)
		if err != nil {
			return nil, fmt.Errorf("%s is Java %d, and has no API of Java %d: %w",
				home.Dir, library.Release, release, err)
		}
		return p, nil
	}, err
}

func openSymbols(path string, release int) (Platform, error) {
	symbols, err := jdk.OpenSymbolFile(path)
	if err != nil {
		return nil, err
	}
	if release == 0 {
		return nil, fmt.Errorf("%s describes several releases; choose with --release", path)
	}
	l, err := symbols.Open(release)
	if err != nil {
		return nil, err
	}
	return newInstalledJava(l), nil
}

func openStubs(path string, t config.Target) (Platform, error) {
	a, err := archive.Open(path)
	if err != nil {
		return nil, err
	}
	if len(a.Unreadable) > 0 {
		return nil, a.Unreadable[0]
	}
	classes := &timeline.Files{Partial: true}
	for _, part := range append([]*archive.Archive{a}, a.Libraries...) {
		classes.AddArchive(part)
	}
	if android.IsJar(classes) {
		return openAndroidJar(path, classes, t)
	}
	s := newStubPlatform(path, classes)
	if len(s.packages) == 0 {
		return nil, fmt.Errorf("%s: no class files, and not the home of a JDK", path)
	}
	return s, nil
}

// openDescription reads a signature or an API list.
func openDescription(path string, t config.Target) (Platform, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	switch {
	case signature.HasMagic(data):
		return parseSignature(path, data, t)
	case isXML(data):
		return parseAPIVersions(path, toUTF8(data), t)
	}
	return nil, fmt.Errorf("%s: not an Animal Sniffer signature or Android's api-versions.xml", path)
}

func parseSignature(path string, data []byte, t config.Target) (Platform, error) {
	classes, err := signature.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if level := android.FindSignatureLevel(classes); level > 0 {
		return newSingleLevelAndroid(path, classes, level, t)
	}
	return newStubPlatform(path, classes), nil
}

// readHeader returns the first bytes of a regular file. If it cannot, the error
// is reported by the next function that opens the path.
func readHeader(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	header, _ := bufio.NewReader(file).Peek(headerSize)
	return header
}

func isGzip(header []byte) bool { return bytes.HasPrefix(header, []byte{0x1F, 0x8B}) }

func isXML(header []byte) bool {
	return strings.HasPrefix(strings.TrimSpace(toUTF8(header[:min(len(header), headerSize)])), "<")
}

// readFile returns a file's content, decompressed if it is in gzip format.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var r io.Reader = file
	if isGzip(readHeader(path)) {
		r, err = gzip.NewReader(file)
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, maxFileSize+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: cannot read the file: %w", path, err)
	case len(data) > maxFileSize:
		return nil, fmt.Errorf("%s: content exceeds the limit of %d MB", path, maxFileSize>>20)
	}
	return data, nil
}

// toUTF8 decodes text according to its byte-order mark, which it removes.
func toUTF8(text []byte) string {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // bad bytes become U+FFFD
	return string(text)
}
