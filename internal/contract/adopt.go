package contract

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/archive"
	"tass/internal/outputdir"
)

// adoptFiles records what tass wrote without a manifest: a woven jar that was the
// only output of its run, or a whole directory from a release that kept none.
func (w *writer) adoptFiles(directory *outputdir.Directory, files []outputdir.File) error {
	recorded := directory.GetSources()
	var adopted []outputdir.File
	for _, file := range files {
		_, isRecorded := recorded[file.Path]
		switch {
		case isRecorded:
		case archive.IsArchiveName(file.Path) && isWoven(filepath.Join(directory.Path, file.Path)):
			adopted = append(adopted, file)
		case !directory.IsComplete() && isRuntimeMarker(file.Path):
			adopted = append(adopted, listRuntimeClasses(directory.Path, path.Dir(file.Path))...)
		}
	}
	if len(adopted) > 0 && !directory.IsComplete() {
		adopted = append(adopted, files...)
		w.warnOfUnknownClasses(directory.Path, adopted)
	}
	directory.MarkComplete()
	for _, file := range adopted {
		if err := directory.AdoptFile("", file.Path, file.Source); err != nil {
			return err
		}
	}
	return nil
}

// listRuntimeClasses returns the class files in packagePath below root, if a marker class is among them.
// They may be of another release, and so have other names than the current runtime's.
func listRuntimeClasses(root, packagePath string) (files []outputdir.File) {
	entries, _ := os.ReadDir(filepath.Join(root, packagePath)) // a missing directory has no classes
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".class") {
			files = append(files, outputdir.File{Path: path.Join(packagePath, entry.Name())})
		}
	}
	if !slices.ContainsFunc(files, func(file outputdir.File) bool { return isRuntimeMarker(file.Path) }) {
		return nil
	}
	return files
}

// warnOfUnknownClasses names the class files that may be stale, and may equally be the user's.
func (w *writer) warnOfUnknownClasses(directory string, files []outputdir.File) {
	listing, err := archive.OpenFiles(directory)
	if err != nil {
		return // the update reports what it cannot access
	}
	defer listing.Close()
	generated := map[string]bool{}
	for _, file := range files {
		generated[file.Path] = true
	}
	for _, entry := range listing.Entries {
		if strings.HasSuffix(entry.Path, ".class") && !generated[entry.Path] {
			w.addWarning(filepath.Join(directory, entry.Path) +
				" is in no input, and tass has no record of writing it; delete it if it is stale")
		}
	}
}
