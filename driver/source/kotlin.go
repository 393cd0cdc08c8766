package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tass/internal/textfile"
)

// kotlinIndex holds the Kotlin files under each root, by their base name.
type kotlinIndex map[string]map[string][]string

// findFile returns the file under root that has the base name of file and declares
// the package that corresponds to the directory of file, or "".
func (k kotlinIndex) findFile(root, file string) string {
	if k[root] == nil {
		k[root] = listKotlinFiles(root)
	}
	for _, candidate := range k[root][path.Base(file)] {
		if text, err := textfile.Read(candidate); err == nil && parsePackageDirectory(text) == path.Dir(file) {
			return candidate
		}
	}
	return ""
}

func listKotlinFiles(root string) map[string][]string {
	files := map[string][]string{}
	// The walk cannot fail: it skips unreadable directories.
	_ = fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, _ error) error {
		switch name := path.Base(file); {
		case path.Ext(name) == ".kt":
			files[name] = append(files[name], filepath.Join(root, file))
		case file != "." && entry.IsDir() && (name[0] == '.' || name == "node_modules"):
			return fs.SkipDir
		}
		return nil
	})
	return files
}

// parsePackageDirectory returns the directory of the package that Kotlin source declares.
func parsePackageDirectory(source string) string {
	for line := range strings.Lines(source) {
		if tokens := strings.Fields(line); len(tokens) > 1 && tokens[0] == "package" {
			return strings.NewReplacer(".", "/", "`", "", ";", "").Replace(tokens[1])
		}
	}
	return "."
}
