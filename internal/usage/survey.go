// Package usage records which APIs many applications use.
//
// A Survey is the in-memory model. Package scan builds one from class files, and legacy from a TASS 0.4.1 file. Package
// store persists it in SQLite, report aggregates it against a platform, and viewer displays the report in a browser.
package usage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// MaxApplications is the maximum number of applications in a survey.
const MaxApplications = 1_000_000

// CheckApplicationCount returns an error if applications exceeds MaxApplications.
func CheckApplicationCount(applications int) error {
	if applications > MaxApplications {
		return fmt.Errorf("%d applications exceed the limit: a survey holds at most %d", applications, MaxApplications)
	}
	return nil
}

// Survey records which applications refer to which symbols.
type Survey struct {
	Applications []Application
	// Users maps each symbol to the indexes in Applications of its users.
	Users map[Symbol]Set
}

// Application is one surveyed program.
type Application struct {
	Name string
	// Digest is the hash of the class files, in hex. It is empty for a run of TASS 0.4.1.
	Digest string
	// Prefixes are the sorted prefixes of the surveyed class names. The empty prefix denotes a whole platform.
	Prefixes []string

	// ID is the application's primary key in the database that it was read from.
	ID int
	// Label is Name with a suffix that makes it unique, and SymbolCount is the number of symbols that the application
	// refers to. Sort sets both.
	Label       string
	SymbolCount int
}

// NewSurvey returns an empty survey.
func NewSurvey() *Survey { return &Survey{Users: map[Symbol]Set{}} }

// Add appends an application and the symbols that it refers to.
func (s *Survey) Add(app Application, symbols []Symbol) {
	for _, symbol := range symbols {
		s.Users[symbol] = s.Users[symbol].With(len(s.Applications))
	}
	s.Applications = append(s.Applications, app)
}

// Append adds all applications of other, including duplicates.
func (s *Survey) Append(other *Survey) {
	for symbol, users := range other.Users {
		all := s.Users[symbol]
		for user := range users.All() {
			all = all.With(len(s.Applications) + user)
		}
		s.Users[symbol] = all
	}
	s.Applications = append(s.Applications, other.Applications...)
}

// Sort puts the applications in a canonical order, independent of insertion order, and assigns their labels.
func (s *Survey) Sort() {
	apps := s.Applications
	// Runs without a digest may share a name, so break ties by a hash of their symbols.
	fingerprints, counts := make([]uint64, len(apps)), make([]int, len(apps))
	for symbol, users := range s.Users {
		hash := xxh3.HashString(symbol.String())
		for user := range users.All() {
			fingerprints[user] += hash
			counts[user]++
		}
	}
	order := make([]int, len(apps))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(strings.Compare(apps[a].Name, apps[b].Name),
			strings.Compare(apps[a].Digest, apps[b].Digest), cmp.Compare(fingerprints[a], fingerprints[b]))
	})
	s.Applications = make([]Application, len(apps))
	newIndexes := make([]int, len(apps))
	for to, from := range order {
		newIndexes[from] = to
		s.Applications[to] = apps[from]
		s.Applications[to].SymbolCount = counts[from]
	}
	s.Users = RenumberSets(s.Users, newIndexes)
	s.assignLabels()
}

// ShortDigestLength is the number of hex digits in an abbreviated digest.
const ShortDigestLength = 12

// assignLabels disambiguates applications with the same name by their digest or, without one, by a number.
func (s *Survey) assignLabels() {
	nameCounts, seen := map[string]int{}, map[string]int{}
	for _, app := range s.Applications {
		nameCounts[app.Name]++
	}
	for i := range s.Applications {
		app := &s.Applications[i]
		app.Label = app.Name
		if nameCounts[app.Name] > 1 && app.Digest != "" {
			app.Label = fmt.Sprintf("%s@%.*s", app.Name, ShortDigestLength, app.Digest)
		}
		// A number is also appended if the label equals the name of another application.
		for base := app.Label; nameCounts[app.Label] > 1 || app.Label != app.Name && nameCounts[app.Label] > 0; {
			seen[base]++
			app.Label = fmt.Sprintf("%s@%d", base, seen[base])
		}
	}
}
