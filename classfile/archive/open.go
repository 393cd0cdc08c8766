package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sourcegraph/conc/iter"
)

// Purpose is the role in which an archive is opened, which determines the nested archives that are read.
type Purpose uint8

// The purposes.
const (
	// Input is code to check, with all the archives within.
	Input Purpose = iota
	// Library is an entry of a class path. As for the JVM, the jars within a plain jar or a
	// class directory are not part of it.
	Library
	// Referenced is named by a manifest's Class-Path, so only the JVM's rules apply: it has no
	// nested archives, and its classes are at its root.
	Referenced
)

// Open opens a directory, an archive or a class file as an Input. Its error is a ReadError.
func Open(path string) (*Archive, error) { return opener{ctx: context.Background()}.openPath(path) }

// OpenAll opens paths in parallel, until ctx is cancelled. The results keep their order.
func (p Purpose) OpenAll(ctx context.Context, paths []string) ([]*Archive, []ReadError) {
	return openEach(paths, func(path *string) (*Archive, error) { return opener{ctx: ctx, purpose: p}.openPath(*path) })
}

// OpenFiles opens a directory or zip, with all of its files in Entries.
func OpenFiles(path string) (*Archive, error) {
	a := &Archive{Name: path}
	return a.closeOnError((&opener{ctx: context.Background()}).listEntries(a))
}

// closeOnError returns the archive, or closes it if err is not nil.
func (a *Archive) closeOnError(err error) (*Archive, error) {
	if err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func openEach[T any](items []T, open func(*T) (*Archive, error)) (opened []*Archive, readErrs []ReadError) {
	archives, errs := make([]*Archive, len(items)), make([]error, len(items))
	iter.ForEachIdx(items, func(i int, item *T) { archives[i], errs[i] = open(item) })
	for i, err := range errs {
		if readErr, failed := errors.AsType[ReadError](err); failed {
			readErrs = append(readErrs, readErr)
		} else {
			opened = append(opened, archives[i])
		}
	}
	return opened, readErrs
}

// opener holds the state of the recursion into one file.
type opener struct {
	ctx          context.Context
	purpose      Purpose
	inflateLimit *inflateLimit
	depth        int
}

func (o opener) openPath(path string) (*Archive, error) {
	a := &Archive{Name: path}
	if err := o.listEntries(a); err != nil {
		return a.closeOnError(err)
	}
	err := o.classifyEntries(a)
	if limitErr := o.inflateLimit.checkLimit(); limitErr != nil {
		err = a.wrapError(limitErr) // which nested archive detects it depends on scheduling
	}
	return a.closeOnError(err)
}

// listEntries fills a.Entries with all files at the archive's path, and sets o.inflateLimit.
func (o *opener) listEntries(a *Archive) (err error) {
	if err := o.ctx.Err(); err != nil {
		return a.wrapError(err)
	}
	if a.initialInfo, err = os.Stat(a.Name); err != nil {
		return a.wrapError(err)
	}
	o.inflateLimit = newInflateLimit(a.initialInfo.Size())
	switch {
	case a.initialInfo.IsDir() && o.purpose == Referenced && !os.IsPathSeparator(a.Name[len(a.Name)-1]):
		return a.wrapError(fs.ErrNotExist) // without a slash, the URL is that of a jar
	case a.initialInfo.IsDir():
		return o.listDirectory(a)
	case !a.initialInfo.Mode().IsRegular():
		return a.wrapError(errors.New("not a regular file"))
	case strings.EqualFold(filepath.Ext(a.Name), classSuffix):
		return a.listClassFile()
	}
	a.file = &pooledFile{a.Name, a.initialInfo}
	return o.listFile(a, io.NewSectionReader(a.file, 0, a.initialInfo.Size()))
}

// openNested opens some of an archive's entries as archives.
func (o opener) openNested(a *Archive, entries []Entry, purpose Purpose) ([]*Archive, []ReadError) {
	o.purpose = max(o.purpose, purpose)
	return openEach(entries, func(e *Entry) (*Archive, error) {
		nested, err := o.openEntry(a, e)
		if err == nil {
			nested.entryPath = e.Path
		}
		return nested, err
	})
}

func (o opener) openEntry(a *Archive, e *Entry) (*Archive, error) {
	if a.IsDirectory() {
		return o.openPath(a.getNestedName(e.Path))
	}
	nested := &Archive{Name: a.getNestedName(e.Path)}
	if err := errors.Join(o.ctx.Err(), o.inflateLimit.checkLimit()); err != nil {
		return nil, nested.wrapError(err)
	}
	content, err := a.openSection(e)
	if err != nil {
		return nil, nested.wrapError(err)
	}
	if err := o.listFile(nested, content); err != nil {
		return nil, err
	}
	if strings.HasPrefix(e.Path, "BOOT-INF/lib/") && !a.IsFileTree() {
		nested.Rejection = Rejection{} // Spring Boot's own zip reader does not validate the directory
	}
	o.depth++
	return nested.closeOnError(o.classifyEntries(nested))
}

// openSection returns a random-access reader for an entry, without copying a stored one.
func (a *Archive) openSection(e *Entry) (*io.SectionReader, error) {
	r := readerPool.Get().(*Reader)
	defer readerPool.Put(r)
	if e.method == stored && !a.isTar {
		start, err := r.readDataOffset(a, e)
		return io.NewSectionReader(a.zip, start, int64(e.compressedSize)), err
	}
	r.data = nil
	data, err := r.readEntry(a, e, MaxNestedSize)
	r.data = nil // the caller keeps it
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}
