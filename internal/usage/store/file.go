// Package store persists a survey in one SQLite file, with the schema in schema.sql.
//
// Each change is one transaction with a rollback journal. It begins only after all input has been read, so that a
// writer holds the lock briefly.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"tass/classfile/archive"
	"tass/internal/usage/legacy"
)

// fileFormat is the format that a file's header indicates.
type fileFormat int

const (
	formatEmpty fileFormat = iota
	formatSQLite
	formatLegacy
)

const (
	sqliteMagic = "SQLite format 3\x00"
	// applicationID is SQLite's application_id field, which ends at offset headerSize.
	applicationID = "TASS"
	headerSize    = 72
)

// detectFormat reads the header without SQLite, which might modify a foreign file merely by opening it.
func detectFormat(path string) (fileFormat, error) {
	if info, err := os.Stat(path); err != nil {
		return formatEmpty, err
	} else if !info.Mode().IsRegular() {
		return formatEmpty, errors.New("not a usage database, which is one regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return formatEmpty, err
	}
	defer file.Close()
	header, err := io.ReadAll(io.LimitReader(file, headerSize))
	switch {
	case err != nil || len(header) == 0:
		return formatEmpty, err
	case bytes.HasPrefix(header, []byte(legacy.Magic)):
		return formatLegacy, nil
	case bytes.Equal(header, make([]byte, headerSize)):
		return formatSQLite, nil // possibly being created; SQLite waits, rolls back or fails
	case !bytes.HasPrefix(header, []byte(sqliteMagic)):
		return formatEmpty, errors.New("not a usage database")
	case len(header) < headerSize || !bytes.HasSuffix(header, []byte(applicationID)):
		return formatEmpty, errors.New("an SQLite file, but not a usage database")
	}
	return formatSQLite, nil
}

// CheckWritable returns an error for a path that Add would reject, so that a command can fail before it reads its
// inputs.
func CheckWritable(path string) (err error) {
	defer wrapWithPath(path, &err)
	if info, _ := os.Stat(path); archive.IsArchiveName(path) || info != nil && info.IsDir() {
		return errors.New("not a usage database; the database comes first, as in 'tass db add survey.tdb app.jar'")
	}
	return checkWritable(path)
}

func checkWritable(path string) error {
	switch format, err := detectFormat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case format == formatLegacy:
		return fmt.Errorf("a TASS 0.4.1 file, which tass only reads; convert it with 'tass db merge NEW.tdb %s'", path)
	default:
		return err
	}
}

// wrapWithPath prefixes a non-nil *err with path, without repeating the path of a PathError.
func wrapWithPath(path string, err *error) {
	if pathErr, ok := (*err).(*fs.PathError); ok { //nolint:errorlint // a wrapped one has context to keep
		*err = pathErr.Err
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %w", path, *err)
	}
}

// IsDatabase reports whether the file at path has the header of a usage database.
func IsDatabase(path string) bool {
	format, err := detectFormat(path)
	return err == nil && format != formatEmpty
}
