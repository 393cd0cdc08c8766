// Package webpage builds self-contained HTML files: the survey viewer and the HTML report.
//
// A file holds its style, its script and its data, and its Content Security Policy forbids every request. The directory
// web has the frame and the components that all pages share.
package webpage

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

//go:embed web
var sharedFiles embed.FS

// Page is the part of an HTML file that is not shared.
type Page struct {
	// Generator is the content of the meta element by which a later run recognizes the file.
	Generator string
	// Files has web/*.css and web/*.js. All scripts share one scope, as they do for the type checker, and one of them
	// defines loadViews.
	Files fs.FS
	// Data maps an element id to the bytes that decompressElement returns for it.
	Data map[string][]byte
}

// Render returns the HTML file.
func (p Page) Render() []byte {
	script := concatenateFiles("web/*.js", sharedFiles, p.Files) + "startShell(loadViews);\n"
	style := concatenateFiles("web/*.css", sharedFiles, p.Files)
	policy := "default-src 'none'; img-src data:; base-uri 'none'; script-src " + formatCSPHash(script) +
		"; style-src " + formatCSPHash(style)
	// Text from class files is embedded only in base64, which cannot contain markup.
	var data strings.Builder
	for _, id := range slices.Sorted(maps.Keys(p.Data)) {
		fmt.Fprintf(&data, "<script type=\"text/plain\" id=%q>%s</script>\n", id, encodeGzipBase64(p.Data[id]))
	}
	return []byte(strings.NewReplacer(
		"{{generator}}", p.Generator, "{{policy}}", policy, "{{script}}", script, "{{style}}", style,
		"{{data}}", data.String(),
	).Replace(concatenateFiles("web/index.html", sharedFiles)))
}

func concatenateFiles(pattern string, fileSystems ...fs.FS) string {
	var all strings.Builder
	for _, files := range fileSystems {
		names, _ := fs.Glob(files, pattern) // embedded files cannot fail to be read
		for _, name := range names {
			text, _ := fs.ReadFile(files, name)
			all.Write(text)
		}
	}
	// A browser normalizes line breaks before it checks a hash.
	return strings.ReplaceAll(all.String(), "\r\n", "\n")
}

// formatCSPHash returns the Content Security Policy hash source of an inline script or style.
func formatCSPHash(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func encodeGzipBase64(data []byte) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // writing to a Buffer cannot fail
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}
