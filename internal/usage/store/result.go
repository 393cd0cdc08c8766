package store

import (
	"fmt"
	"strings"

	"tass/internal/textutil"
	"tass/internal/usage"
)

// WriteResult summarizes an Add or Merge.
type WriteResult struct {
	// Added counts the new applications, WithoutDigest those of them that have no digest, and Total all applications in
	// the database.
	Added, WithoutDigest, Total int
	// Duplicates lists the applications whose digest was already in the database.
	Duplicates []Duplicate
	// AmbiguousNames lists the names that a new application shares with another.
	AmbiguousNames []string
}

// Duplicate is an application that has the same content as another.
type Duplicate struct{ Name, ExistingName string }

func (result *WriteResult) recordAdded(app usage.Application, isNameTaken bool) {
	result.Added++
	if app.Digest == "" {
		result.WithoutDigest++
	} else if isNameTaken {
		result.AmbiguousNames = append(result.AmbiguousNames, app.Name)
	}
}

// String returns the summary for the user.
func (result WriteResult) String() string {
	const maxShown = 5
	var text strings.Builder
	fmt.Fprintf(&text, "added %s; it now has %s",
		textutil.Pluralize(result.Added, "application"), textutil.Pluralize(result.Total, "application"))
	for _, r := range result.Duplicates[:min(maxShown, len(result.Duplicates))] {
		if r.Name == r.ExistingName {
			fmt.Fprintf(&text, "\n\t%q is already present, and counts once", r.Name)
		} else {
			fmt.Fprintf(&text, "\n\t%q has the same classes as %q, and they count once", r.Name, r.ExistingName)
		}
	}
	if len(result.Duplicates) > maxShown {
		fmt.Fprintf(&text, "\n\tand %s", textutil.Pluralize(len(result.Duplicates)-maxShown, "more duplicate"))
	}
	if len(result.AmbiguousNames) > 0 {
		fmt.Fprintf(&text, "\n\t%q now names more than one application; 'tass db list' shows their labels",
			result.AmbiguousNames[0])
	}
	if result.WithoutDigest > 0 {
		fmt.Fprintf(&text, "\n\t%d came from TASS 0.4.1 without a digest, and would count again if merged again",
			result.WithoutDigest)
	}
	return text.String()
}
