package store

import (
	"cmp"
	"fmt"

	"tass/internal/usage"
)

// maxID bounds the slices that are indexed by id.
const maxID = 20_000_000

// getMaxID returns the largest id in table, and sets t.err if an id is out of range.
func (t *transaction) getMaxID(table string) int {
	largestID := t.queryInt("SELECT max(id) FROM " + table)
	if largestID > maxID || t.queryInt("SELECT min(id) FROM "+table) < 0 {
		err := fmt.Errorf("corrupt database, or too large: the ids of %s must be from 0 to %d", table, maxID)
		t.err = cmp.Or(t.err, err)
		return 0
	}
	return largestID
}

// checkLimits returns the number of applications, and sets t.err if a limit is exceeded.
func (t *transaction) checkLimits() int {
	t.getMaxID("applications")
	t.getMaxID("symbols")
	n := t.queryInt("SELECT count(*) FROM applications")
	t.err = cmp.Or(t.err, usage.CheckApplicationCount(n))
	return n
}
