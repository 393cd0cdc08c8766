package store

import (
	"context"
	"maps"
	"os"
	"slices"

	"github.com/ncruces/go-sqlite3"

	"tass/config"
	"tass/internal/usage"
)

// Add adds the applications of survey to the database at path, creating it if necessary. An application whose digest is
// already present keeps its name and counts once.
func Add(ctx context.Context, path string, survey *usage.Survey) (WriteResult, error) {
	return writeSurvey(ctx, path, survey, func(existing, _ string) string { return existing })
}

// Merge adds the applications of the databases or TASS 0.4.1 files that match patterns. Of several names for one digest
// it keeps the smallest, so that the result is independent of merge order.
func Merge(ctx context.Context, path string, patterns []string, progress func(done, total int)) (WriteResult, error) {
	if err := CheckWritable(path); err != nil {
		return WriteResult{}, err
	}
	var sources []string
	for _, pattern := range patterns {
		// Expand each pattern separately, because a file that is passed twice is merged twice.
		matches, err := (&config.Config{Inputs: []string{pattern}}).ExpandInputs()
		if err != nil {
			return WriteResult{}, err
		}
		sources = append(sources, matches...)
	}
	all := usage.NewSurvey()
	for i, source := range sources {
		progress(i, len(sources)+1)
		if isSameFile(source, path) {
			continue // as in "merge all.tdb *.tdb", the second time
		}
		survey, err := Read(ctx, source)
		if err != nil {
			return WriteResult{}, err
		}
		all.Append(survey)
	}
	progress(len(sources), len(sources)+1)
	return writeSurvey(ctx, path, all, func(existing, other string) string { return min(existing, other) })
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func writeSurvey(
	ctx context.Context, path string, survey *usage.Survey, chooseName func(existing, other string) string,
) (result WriteResult, err error) {
	defer wrapWithPath(path, &err)
	if err := checkWritable(path); err != nil {
		return result, err
	}
	err = runTransaction(ctx, path, modeCreate, func(t *transaction) error {
		names := map[string]bool{}
		t.query("SELECT name FROM applications", func(row *sqlite3.Stmt) { names[row.ColumnText(0)] = true })
		ids := make([]int, len(survey.Applications))
		for i, app := range survey.Applications {
			if id, name, found := t.findByDigest(app.Digest); found {
				t.exec("UPDATE applications SET name = ? WHERE id = ?", chooseName(name, app.Name), id)
				ids[i] = id
				result.Duplicates = append(result.Duplicates, Duplicate{app.Name, name})
			} else {
				ids[i] = t.insertApplication(app)
				result.recordAdded(app, names[app.Name])
				names[app.Name] = true
			}
			for _, prefix := range app.Prefixes {
				t.exec("INSERT OR IGNORE INTO prefixes VALUES (?, ?)", ids[i], prefix)
			}
		}
		result.Total = t.checkLimits()
		if t.err == nil {
			t.writeUsers(usage.RenumberSets(survey.Users, ids))
		}
		t.checkLimits()
		return nil
	})
	return result, err
}

func (t *transaction) findByDigest(digest string) (id int, name string, found bool) {
	t.query("SELECT id, name FROM applications WHERE digest = ?", func(row *sqlite3.Stmt) {
		id, name, found = row.ColumnInt(0), row.ColumnText(1), true
	}, digest)
	return id, name, found
}

func (t *transaction) insertApplication(app usage.Application) (id int) {
	t.exec("INSERT INTO applications (name, digest) VALUES (?, nullif(?, ''))", app.Name, app.Digest)
	return int(t.conn.LastInsertRowID())
}

// writeUsers inserts into table blocks in primary key order, which keeps its B-tree pages full.
func (t *transaction) writeUsers(users map[usage.Symbol]usage.Set) {
	type row struct {
		symbol int
		bits   int64
	}
	blocks := map[int][]row{}
	for _, symbol := range slices.SortedFunc(maps.Keys(users), usage.Symbol.Compare) {
		id := t.internSymbol(symbol)
		for _, block := range users[symbol] {
			blocks[block.Index] = append(blocks[block.Index], row{id, int64(block.Bits)})
		}
	}
	for _, blockIndex := range slices.Sorted(maps.Keys(blocks)) {
		slices.SortFunc(blocks[blockIndex], func(a, b row) int { return a.symbol - b.symbol })
		for _, r := range blocks[blockIndex] {
			t.exec("INSERT INTO blocks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET bits = bits | excluded.bits",
				blockIndex, r.symbol, r.bits)
		}
	}
}

func (t *transaction) internSymbol(s usage.Symbol) (id int) {
	id = t.queryInt("SELECT id FROM symbols WHERE class = ? AND member = ? AND descriptor = ?",
		s.Class, s.Member, s.Descriptor)
	if id != 0 {
		return id
	}
	t.exec("INSERT INTO symbols (class, member, descriptor) VALUES (?, ?, ?)", s.Class, s.Member, s.Descriptor)
	return int(t.conn.LastInsertRowID())
}
