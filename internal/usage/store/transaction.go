package store

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/ncruces/go-sqlite3"
)

//go:embed schema.sql
var schema string

// schemaVersion is SQLite's user_version.
const schemaVersion = 1

// lockTimeout is how long one process waits for another's transaction.
const lockTimeout = 10 * time.Minute

// transaction records its first error, after which its methods do nothing.
type transaction struct {
	conn       *sqlite3.Conn
	statements map[string]*sqlite3.Stmt
	err        error
}

type accessMode int

const (
	modeRead accessMode = iota
	modeWrite
	modeCreate // modeWrite, and create the file if it is absent
)

// runTransaction runs work in one transaction on the database at path, and rolls back if it fails.
func runTransaction(ctx context.Context, path string, mode accessMode, work func(*transaction) error) error {
	err := tryTransaction(ctx, path, mode, work)
	switch {
	case errors.Is(err, sqlite3.BUSY):
		return fmt.Errorf("another program has kept the database locked for %v minutes", lockTimeout.Minutes())
	case errors.Is(err, sqlite3.CORRUPT):
		return fmt.Errorf("corrupt database: %w", err)
	case mode == modeRead && errors.Is(err, sqlite3.READONLY_ROLLBACK):
		return errors.New("an interrupted write must be rolled back, which needs write permission; " +
			"copy the file and its -journal to a writable directory")
	case mode != modeRead && (errors.Is(err, sqlite3.FULL) || errors.Is(err, sqlite3.IOERR)):
		// SQLite leaves the rollback to the next reader. Trigger it now, to free the disk space.
		_ = tryTransaction(ctx, path, modeRead, func(*transaction) error { return nil })
		return fmt.Errorf("nothing was changed, because writing failed; is the disk full? (%w)", err)
	}
	return err
}

func tryTransaction(ctx context.Context, path string, mode accessMode, work func(*transaction) error) error {
	conn, err := openConnection(path, mode)
	if err != nil {
		return err
	}
	conn.SetInterrupt(ctx)
	t := &transaction{conn: conn, statements: map[string]*sqlite3.Stmt{}, err: conn.BusyTimeout(lockTimeout)}
	defer t.close()
	t.exec("PRAGMA foreign_keys = OFF") // they only document the schema; checks slow a merge by half
	if mode == modeCreate {
		t.createSchema()
	}
	if mode == modeRead {
		t.exec("BEGIN")
	} else {
		t.exec("BEGIN IMMEDIATE")
	}
	switch version := t.queryInt("PRAGMA user_version"); {
	case t.err != nil:
		return t.err
	case version > schemaVersion:
		return fmt.Errorf("unsupported schema version %d, expected %d; use a newer tass", version, schemaVersion)
	case version < schemaVersion:
		return errors.New("not a usage database")
	}
	if err := work(t); err != nil {
		return cmp.Or(t.err, err)
	}
	t.exec("COMMIT")
	return t.err
}

func openConnection(path string, mode accessMode) (*sqlite3.Conn, error) {
	// An absolute path cannot be interpreted as :memory: or a URI.
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Even a reader may write: it rolls back the journal of a killed writer.
	flags := sqlite3.OPEN_READWRITE
	if mode == modeCreate {
		flags |= sqlite3.OPEN_CREATE
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
	}
	conn, err := sqlite3.OpenFlags(path, flags)
	if mode == modeRead && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
		return sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	}
	return conn, err
}

// createSchema creates the schema in an empty file. It uses a separate transaction, because a large one writes the file
// header last, and detectFormat needs the header.
func (t *transaction) createSchema() {
	t.exec("BEGIN IMMEDIATE")
	if t.queryInt("SELECT count(*) FROM sqlite_schema") == 0 && t.queryInt("PRAGMA user_version") == 0 && t.err == nil {
		t.err = t.conn.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
			binary.BigEndian.Uint32([]byte(applicationID)), schemaVersion, schema))
	}
	t.exec("COMMIT")
}

// close rolls back uncommitted changes. If that fails, the journal remains and the next connection rolls back.
func (t *transaction) close() {
	for _, statement := range t.statements {
		_ = statement.Close()
	}
	_ = t.conn.Close()
}

// query calls row for each result of a statement, whose arguments are ints and strings.
func (t *transaction) query(sql string, row func(*sqlite3.Stmt), arguments ...any) {
	statement := t.statements[sql]
	if statement == nil && t.err == nil {
		statement, _, t.err = t.conn.Prepare(sql)
		t.statements[sql] = statement
	}
	for i := 0; i < len(arguments) && t.err == nil; i++ {
		switch argument := arguments[i].(type) {
		case int:
			t.err = statement.BindInt(i+1, argument)
		case int64:
			t.err = statement.BindInt64(i+1, argument)
		default:
			t.err = statement.BindText(i+1, argument.(string))
		}
	}
	if t.err != nil {
		return
	}
	for t.err == nil && statement.Step() {
		row(statement)
	}
	t.err = cmp.Or(t.err, statement.Err(), statement.Reset())
}

func (t *transaction) exec(sql string, arguments ...any) {
	t.query(sql, func(*sqlite3.Stmt) {}, arguments...)
}

// queryInt returns the integer result of a query, or zero if it has no row.
func (t *transaction) queryInt(sql string, arguments ...any) (n int) {
	t.query(sql, func(row *sqlite3.Stmt) { n = row.ColumnInt(0) }, arguments...)
	return n
}
