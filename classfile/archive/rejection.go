package archive

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Rejection is a defect for which the JVM loads no class from a jar. The rules
// are those of java.util.zip.ZipFile and java.util.jar.Manifest in the latest
// update of each long-term-support release.
type Rejection struct {
	// MinRelease is the first Java release that rejects the jar, or allReleases.
	MinRelease int
	// Reason is empty if there is no defect.
	Reason string
}

const allReleases = 0

// IsRejectedOn reports whether the JVM of a Java release loads no class from the archive.
func (a *Archive) IsRejectedOn(release int) bool {
	return a.Rejection.Reason != "" && release >= a.Rejection.MinRelease
}

// addRejection keeps the defect that affects the most releases.
func (a *Archive) addRejection(minRelease int, format string, arguments ...any) {
	if !a.IsRejectedOn(minRelease) {
		a.Rejection = Rejection{minRelease, fmt.Sprintf(format, arguments...)}
	}
}

// validateRecord checks one record of the central directory.
func (a *Archive) validateRecord(record []byte) {
	name := record[centralSize:][:le.Uint16(record[28:])]
	extra := record[centralSize+len(name):][:le.Uint16(record[30:])]
	comment := record[centralSize+len(name)+len(extra):]
	switch method := le.Uint16(record[10:]); {
	case record[8]&1 != 0:
		a.addRejection(allReleases, "entry %q is encrypted", name)
	case method != stored && method != deflated:
		a.addRejection(allReleases,
			"entry %q has compression method %d, expected 0 (stored) or 8 (deflate)", name, method)
	case !utf8.Valid(name):
		a.addRejection(11, "entry name %q is not valid UTF-8", name)
	case !isValidExtra(record, extra):
		a.addRejection(11, "entry %q has an invalid extra field", name)
	case len(record) > math.MaxUint16:
		a.addRejection(25, "the header of entry %q exceeds 65535 bytes", name)
	case !utf8.Valid(comment):
		a.addRejection(21, "the comment of entry %q is not valid UTF-8", name)
	case len(extra) == 0 && getZip64Size(record) > 0:
		a.addRejection(25, "entry %q lacks its zip64 extra field", name)
	case hasInexactZip64Field(record, extra):
		a.addRejection(25, "the size of the zip64 extra field of entry %q does not match its header", name)
	}
}

const zip64Tag = 1

// getZip64Size returns the size of the values that a record defers to its zip64 extra field.
func getZip64Size(record []byte) (size int) {
	for _, offset := range [...]int{20, 24, 42} {
		if le.Uint32(record[offset:]) == zip64Marker {
			size += 8
		}
	}
	if le.Uint16(record[34:]) == math.MaxUint16 {
		size += 4
	}
	return size
}

// checkExtraFields reports whether every field fits in extra, and isValid accepts the zip64 ones.
func checkExtraFields(extra []byte, isValid func(zip64Field []byte) bool) bool {
	for len(extra) >= 4 {
		end := 4 + int(le.Uint16(extra[2:]))
		if end > len(extra) || le.Uint16(extra) == zip64Tag && !isValid(extra[4:end]) {
			return false
		}
		extra = extra[end:]
	}
	return true
}

func isValidExtra(record, extra []byte) bool {
	return checkExtraFields(extra, func(field []byte) bool {
		if len(field) == 0 {
			return le.Uint32(record[20:]) != zip64Marker && le.Uint32(record[24:]) != zip64Marker
		}
		for offset := 0; offset+8 <= min(len(field), getZip64Size(record)); offset += 8 {
			if int64(le.Uint64(field[offset:])) < 0 {
				return false
			}
		}
		return slices.Contains([]int{8, 16, 24, 28}, len(field))
	})
}

func hasInexactZip64Field(record, extra []byte) bool {
	return !checkExtraFields(extra, func(field []byte) bool { return len(field) == getZip64Size(record) })
}

// validateEnd checks the end record at an index of tail, the last bytes of the
// file. base is as in centralDirectory.
func (a *Archive) validateEnd(tail []byte, index int, base, directorySize int64) {
	entryCount := uint64(le.Uint16(tail[index+10:]))
	trailingSize := len(tail) - index - endSize - int(le.Uint16(tail[index+20:]))
	if _, _, end := parseEnd(tail, index); end != index {
		entryCount = le.Uint64(tail[end+32:])
		if int64(le.Uint64(tail[end+end64Size+8:])) != a.zip.Size()-int64(len(tail)-end) {
			a.addRejection(allReleases, "the offset of its zip64 end record is wrong, as after prepending a script")
		}
	}
	switch {
	case trailingSize != 0 && !a.hasSignatureAt(base, localSignature):
		a.addRejection(allReleases, "it has data both before its first entry and after its end record")
	case trailingSize < 0:
		a.addRejection(allReleases, "its zip comment is truncated")
	case entryCount > uint64(directorySize/centralSize):
		a.addRejection(25, "its end record counts %d entries, more than the central directory holds", entryCount)
	}
}

var (
	urlScheme = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*):`)
	// supportedSchemes are those for which java.net.URL has a handler, and its "url:" prefix.
	supportedSchemes = []string{"file", "ftp", "http", "https", "jar", "jmod", "jrt", "mailto", "url"}
)

// validateManifest checks the text from which a.Manifest was read.
func (a *Archive) validateManifest(text []byte) {
	// The JVM parses a manifest only for these attributes, or to define a named package.
	hasAttributes := a.rawClassPath != "" || a.Manifest.Executable || a.Manifest.MultiRelease
	hasPackage := func(e Entry) bool { return isClass(e.Path) && strings.Contains(e.Path, "/") }
	err := checkManifestSyntax(text)
	if err != nil && (hasAttributes || slices.ContainsFunc(a.Entries, hasPackage)) {
		a.addRejection(allReleases, "%s: %v", manifestPath, err)
	}
	for reference := range strings.FieldsSeq(a.rawClassPath) {
		match := urlScheme.FindStringSubmatch(reference)
		if match != nil && a.file != nil && !slices.Contains(supportedSchemes, strings.ToLower(match[1])) {
			a.addRejection(allReleases, "%s: Class-Path entry %q has an unknown URL scheme", manifestPath, reference)
		}
	}
}

// checkManifestSyntax follows java.util.jar.Manifest, which ignores an unterminated last line.
func checkManifestSyntax(text []byte) error {
	const maxLineLength = 511
	startsSection, canContinue := false, false
	for lineNumber := 1; ; lineNumber++ {
		end := bytes.IndexAny(text, "\r\n")
		if end > maxLineLength || end < 0 && len(text) > maxLineLength {
			return fmt.Errorf("line %d exceeds %d bytes", lineNumber, maxLineLength)
		} else if end < 0 {
			return nil
		}
		line := text[:end]
		text = trimLineBreak(text[end:])
		if len(line) > 0 && (line[0] != ' ' || !canContinue) {
			if err := checkHeader(line, startsSection); err != nil {
				return fmt.Errorf("line %d: %w", lineNumber, err)
			}
		}
		startsSection = len(line) == 0
		canContinue = !startsSection
	}
}

func checkHeader(line []byte, startsSection bool) error {
	const maxNameLength = 70
	name, _, found := bytes.Cut(line, []byte(": "))
	isInvalid := func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && c != '-' && c != '_'
	}
	switch {
	case !found:
		return fmt.Errorf(`invalid header %q, expected "name: value"`, line)
	case len(name) == 0 || len(name) > maxNameLength || bytes.ContainsFunc(name, isInvalid):
		return fmt.Errorf("invalid header name %q", name)
	case startsSection && !bytes.EqualFold(name, []byte("Name")):
		return errors.New(`expected "Name: " after a blank line`)
	}
	return nil
}
