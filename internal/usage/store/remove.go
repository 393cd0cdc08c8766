package store

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"tass/internal/usage"
)

// Remove atomically deletes the applications with the given labels.
func Remove(ctx context.Context, path string, labels []string) (removed, remaining int, err error) {
	defer wrapWithPath(path, &err)
	_, statErr := os.Stat(path)
	if err := cmp.Or(statErr, checkWritable(path)); err != nil {
		return 0, 0, err
	}
	err = runTransaction(ctx, path, modeWrite, func(t *transaction) error {
		apps := t.readSurvey().Applications
		for _, label := range labels {
			app, err := findApplication(apps, label)
			if err != nil {
				return err
			}
			t.exec("DELETE FROM applications WHERE id = ?", app.ID)
		}
		t.exec("DELETE FROM symbols WHERE id NOT IN (SELECT symbol FROM blocks)")
		remaining = t.checkLimits()
		removed = len(apps) - remaining
		return nil
	})
	return removed, remaining, err
}

func findApplication(apps []usage.Application, label string) (usage.Application, error) {
	var candidates []string
	for _, app := range apps {
		if app.Label == label {
			return app, nil
		}
		if app.Name == label {
			candidates = append(candidates, fmt.Sprintf("%q", app.Label))
		}
	}
	if len(candidates) > 0 {
		return usage.Application{}, fmt.Errorf("%d applications are named %q; specify one of %s",
			len(candidates), label, strings.Join(candidates, ", "))
	}
	return usage.Application{}, fmt.Errorf("no application is named %q; 'tass db list' shows the names", label)
}
