package archive

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func (a *Archive) listClassFile() error {
	file, err := os.Open(a.Name)
	if err != nil {
		return a.wrapError(err)
	}
	a.dir = filepath.Dir(a.Name)
	if name := filepath.Base(a.Name); name != moduleInfo { // which a shell's *.class includes
		a.Entries = []Entry{{Path: name}}
	}
	return file.Close()
}

// directory is a directory to visit: the prefix of its entries' paths, and its canonical path.
type directory struct{ prefix, canonicalPath string }

// walker lists the files below a directory. It follows symbolic links, as the JVM does, but
// visits no directory twice and no ancestor of a link.
type walker struct {
	opener
	archive *Archive
	visited map[string]bool
	// queue defers the targets of links, so that files keep their real paths.
	queue []directory
}

func (o opener) listDirectory(a *Archive) error {
	a.dir = a.Name
	root, err := canonicalizePath(a.dir)
	w := walker{o, a, map[string]bool{}, []directory{{"", root}}}
	for i := 0; i < len(w.queue) && err == nil; i++ {
		err = w.visitDirectory(w.queue[i])
	}
	if err != nil {
		return a.wrapError(err)
	}
	return nil
}

func canonicalizePath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (w *walker) visitDirectory(f directory) error {
	if err := w.ctx.Err(); err != nil || w.visited[f.canonicalPath] {
		return err
	}
	w.visited[f.canonicalPath] = true
	children, err := os.ReadDir(filepath.Join(w.archive.dir, f.prefix))
	if err != nil && w.purpose == Referenced && !IsFatal(err) {
		return nil // "Class-Path: ." includes unrelated directories
	}
	for _, child := range children {
		path, kind := f.prefix+child.Name(), child.Type()
		if kind&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // ModeIrregular is a junction on Windows
			var linkErr error
			if kind, linkErr = w.followLink(f, child.Name()); IsFatal(linkErr) {
				return linkErr
			} else if kind.IsDir() {
				continue
			}
		}
		if kind.IsRegular() {
			w.archive.Entries = append(w.archive.Entries, Entry{Path: path})
		} else if kind.IsDir() {
			subdirectory := directory{path + "/", filepath.Join(f.canonicalPath, child.Name())}
			if err := w.visitDirectory(subdirectory); err != nil {
				return err
			}
		}
	}
	return err
}

// followLink returns the file type of a link's target, and enqueues a target that is a directory.
func (w *walker) followLink(in directory, name string) (fs.FileMode, error) {
	link := filepath.Join(in.canonicalPath, name)
	info, err := os.Stat(link)
	if err != nil {
		return 0, err // a broken link is reported if it is ever read
	}
	if !info.IsDir() {
		return info.Mode().Type(), nil
	}
	const separator = string(filepath.Separator)
	target, err := canonicalizePath(link)
	if err == nil && !strings.HasPrefix(link, strings.TrimSuffix(target, separator)+separator) {
		w.queue = append(w.queue, directory{in.prefix + name + "/", target})
	}
	return fs.ModeDir, err
}
