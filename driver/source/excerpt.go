package source

import (
	"os"
	"path"
	"slices"
	"strings"

	"tass/internal/textfile"
)

// maxFileSize limits the source files that ReadLines reads, in bytes.
const maxFileSize = 16 << 20

// sourceExtensions keeps other files out of reports: a class file can name any file as its source, such as .env.
var sourceExtensions = []string{".java", ".kt", ".kts", ".scala", ".groovy", ".clj"}

// ReadLines returns the lines of the source file with a repository path, without their terminators (JLS 3.4).
// It returns nil for a file that is unreadable, too large or not source code.
func (r Repository) ReadLines(file string) []string {
	local := r.toAbsolutePath(r.ToLocalPath(file))
	info, err := os.Stat(local)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFileSize ||
		!slices.Contains(sourceExtensions, strings.ToLower(path.Ext(file))) {
		return nil
	}
	text, err := textfile.Read(local)
	if err != nil {
		return nil
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
