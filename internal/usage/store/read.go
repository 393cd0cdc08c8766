package store

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/ncruces/go-sqlite3"

	"tass/internal/usage"
	"tass/internal/usage/legacy"
)

// Read returns the sorted survey in the SQLite database or TASS 0.4.1 file at path.
func Read(ctx context.Context, path string) (survey *usage.Survey, err error) {
	defer wrapWithPath(path, &err)
	switch format, err := detectFormat(path); {
	case err != nil:
		return nil, err
	case format == formatEmpty:
		return nil, errors.New("the file is empty")
	case format == formatLegacy:
		return readLegacyFile(path)
	}
	err = runTransaction(ctx, path, modeRead, func(t *transaction) error {
		survey = t.readSurvey()
		return nil
	})
	return survey, err
}

func readLegacyFile(path string) (*usage.Survey, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	survey, err := legacy.Parse(filepath.Base(path), data)
	if err == nil {
		survey.Sort()
	}
	return survey, err
}

var errDangling = errors.New("corrupt database: table blocks refers to a nonexistent symbol or application")

func (t *transaction) readSurvey() *usage.Survey {
	survey := usage.NewSurvey()
	t.checkLimits()
	indexes := map[int]int{}
	t.query("SELECT id, name, digest FROM applications ORDER BY id", func(row *sqlite3.Stmt) {
		indexes[row.ColumnInt(0)] = len(survey.Applications)
		survey.Add(usage.Application{ID: row.ColumnInt(0), Name: row.ColumnText(1), Digest: row.ColumnText(2)}, nil)
	})
	t.query("SELECT application, prefix FROM prefixes ORDER BY application, prefix", func(row *sqlite3.Stmt) {
		if index, ok := indexes[row.ColumnInt(0)]; ok {
			app := &survey.Applications[index]
			app.Prefixes = append(app.Prefixes, row.ColumnText(1))
		}
	})
	users := t.readBlocks(indexes)
	t.query("SELECT id, class, member, descriptor FROM symbols", func(row *sqlite3.Stmt) {
		if id := row.ColumnInt(0); users[id] != nil {
			symbol := usage.Symbol{Class: row.ColumnText(1), Member: row.ColumnText(2), Descriptor: row.ColumnText(3)}
			survey.Users[symbol] = users[id]
			users[id] = nil
		}
	})
	if slices.ContainsFunc(users, func(set usage.Set) bool { return set != nil }) {
		t.err = cmp.Or(t.err, errDangling)
	}
	survey.Sort()
	return survey
}

// readBlocks returns the users of each symbol, indexed by symbol id. indexes maps application ids, which are not
// contiguous after a removal, to indexes in the same order.
func (t *transaction) readBlocks(indexes map[int]int) []usage.Set {
	users := make([]usage.Set, t.getMaxID("symbols")+1)
	var currentBlock int
	var validBits uint64 // the bits of the current block that correspond to an application
	var indexByBit [usage.BlockSize]int
	t.query("SELECT block, symbol, bits FROM blocks WHERE bits != 0 ORDER BY block", func(row *sqlite3.Stmt) {
		block, symbol, bits := row.ColumnInt(0), row.ColumnInt(1), uint64(row.ColumnInt64(2))
		if block != currentBlock || validBits == 0 {
			currentBlock = block
			validBits = 0
			for i := range indexByBit {
				if index, ok := indexes[block*usage.BlockSize+i]; ok {
					indexByBit[i] = index
					validBits |= 1 << i
				}
			}
		}
		if bits&^validBits != 0 || symbol < 0 || symbol >= len(users) {
			t.err = errDangling
			return
		}
		set := users[symbol]
		for i := range (usage.Set{{Bits: bits}}).All() {
			set = set.With(indexByBit[i])
		}
		users[symbol] = set
	})
	return users
}
