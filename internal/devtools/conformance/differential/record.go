package main

import (
	"os"
	"slices"
	"strings"
)

// executionRecord is the JVM's record of one run. A location in it is a class's binary name or a site,
// "CLASS:LINE".
type executionRecord struct {
	changes  []change
	failures []failure
	// linked holds the classes that load and verify.
	linked set
	// completedSites completed normally. resolvedSites resolved their reference and then threw on a
	// null receiver.
	completedSites, resolvedSites set
	// objects holds the classes of which an instance was made, and the sites
	// of the lambdas. Each probe was run with each of them.
	objects set
	// allocationSites holds the sites that instantiate each class, whether or not they ran.
	allocationSites map[string][]string
}

type set = map[string]bool

// change is one change to the library.
type change struct{ kind, detail string }

// failure is an error that the JVM threw.
type failure struct {
	// origin is the JVM's task: link an "app" or a "library" class, run a "probe", or run a "replica"
	// (or a probe on an object that only replicas created).
	origin string
	// throwables names the error and its causes.
	throwables []string
	message    string
	// stack holds the sites that were running, innermost first, or else the class being linked.
	stack []string
	// failedClasses are the classes whose linkage error caused this failure.
	failedClasses []string
	// receivers are the objects for which a probe fails, unless it fails for any.
	receivers []string
}

// isApplicationFailure reports whether the application itself fails. A failure in a library class or a
// replica may be unreachable from the application.
func (f failure) isApplicationFailure() bool { return f.origin == "app" || f.origin == "probe" }

func (f failure) hasThrowable(name string) bool { return slices.Contains(f.throwables, name) }

func (f failure) String() string {
	return strings.Join(f.stack, " < ") + ": " + f.throwables[0] + ": " + f.message
}

func readRecord(path string) (*executionRecord, error) {
	text, err := os.ReadFile(path)
	o := &executionRecord{
		linked: set{}, completedSites: set{}, resolvedSites: set{}, objects: set{},
		allocationSites: map[string][]string{},
	}
	sets := map[string]set{
		"linked": o.linked, "completed": o.completedSites, "resolved": o.resolvedSites, "object": o.objects,
	}
	for line := range strings.Lines(string(text)) {
		switch f := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); f[0] {
		case "change":
			o.changes = append(o.changes, change{f[1], f[2]})
		case "created":
			o.allocationSites[f[1]] = strings.Fields(f[2])
		case "threw":
			o.failures = append(o.failures, failure{
				origin:        f[1],
				throwables:    strings.Fields(f[2]),
				message:       f[3],
				stack:         strings.Fields(f[4]),
				failedClasses: strings.Fields(f[5]),
				receivers:     strings.Fields(f[6]),
			})
		default:
			sets[f[0]][f[1]] = true
		}
	}
	return o, err
}
