package classformat

import (
	"fmt"

	"tass/driver/finding"
)

// The frozen identities in package finding depend on the order of these fields.
type fileError struct {
	Archive string `identity:"-"`
	Entry   string
	Reason  string `identity:"-"`
	// IsAtLinking means that the class loads.
	IsAtLinking bool `identity:"-"`
}

type rejection struct {
	Archive    string `identity:"-"`
	MinRelease int
	Reason     string `identity:"-"`
}

var (
	malformedClass = finding.NewKind("malformed-class", func(e fileError, _ finding.Context) string {
		if e.IsAtLinking {
			return fmt.Sprintf("%s in %s fails verification: %s", e.Entry, e.Archive, e.Reason)
		}
		return fmt.Sprintf("%s in %s is malformed: %s", e.Entry, e.Archive, e.Reason)
	})
	nameMismatch = finding.NewKind("class-name-mismatch", func(path string, c finding.Context) string {
		return fmt.Sprintf("class %s is stored as %s, where no class loader searches for it", c.Symbol, path)
	})
	nameMismatches = finding.NewKind("class-name-mismatches", func(archive string, _ finding.Context) string {
		return archive + " has classes whose paths do not match their names"
	})
	rejectedJar = finding.NewKind("rejected-jar", func(r rejection, _ finding.Context) string {
		return fmt.Sprintf("Java %d and later load no class from %s: %s", r.MinRelease, r.Archive, r.Reason)
	})
	unreadableLibrary = finding.NewKind("unreadable-library", func(e fileError, _ finding.Context) string {
		return fmt.Sprintf("the class path has an entry that cannot be read: %s: %s", e.Archive, e.Reason)
	})
	unreadableServiceFile = finding.NewKind("unreadable-service-file", func(e fileError, _ finding.Context) string {
		return fmt.Sprintf(
			"%s in %s cannot be read, so its providers are not checked: %s",
			e.Entry,
			e.Archive,
			e.Reason,
		)
	})
)
