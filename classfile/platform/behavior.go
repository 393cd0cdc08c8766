package platform

import (
	_ "embed"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run ./internal/genbehavior
var (
	//go:embed methods.txt
	methodTable string
	//go:embed options.txt
	optionTable string
)

// SecurityManagerDisabledIn is the first release that cannot have a security manager (JEP 486).
const SecurityManagerDisabledIn = 24

// listRows yields the key of each row of a generated table, with its state in each of getTableReleases.
func listRows(table string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		_, rows, _ := strings.Cut(table, "\n")
		for row := range strings.Lines(rows) {
			if states, key, _ := strings.Cut(strings.TrimSpace(row), " "); !yield(key, states) {
				return
			}
		}
	}
}

var getTableReleases = sync.OnceValue(func() (releases []int) {
	header, _, _ := strings.Cut(methodTable, "\n")
	for field := range strings.FieldsSeq(header) {
		if release, err := strconv.Atoi(field); err == nil {
			releases = append(releases, release)
		}
	}
	return releases
})

// getAdjacentStates returns the states in the nearest measured releases up to release, and from release on.
func getAdjacentStates(states string, release int) (earlier, later byte) {
	column, isMeasured := slices.BinarySearch(getTableReleases(), release)
	later = states[min(column, len(states)-1)]
	if isMeasured {
		return later, later
	}
	return states[max(column-1, 0)], later
}

// MethodBehavior is a property of a method that its declaration does not show.
type MethodBehavior byte

// The behaviors.
const (
	ThrowsUnsupportedOperation MethodBehavior = 'U'
	ThrowsAccessControl        MethodBehavior = 'A'
	// Restricted is a method that needs native access (JEP 472).
	Restricted MethodBehavior = 'r'
	// AccessesMemory is a memory-access method of sun.misc.Unsafe (JEP 471).
	AccessesMemory MethodBehavior = 'm'
)

// Method is a method of Java SE.
type Method struct {
	Class, Name, Descriptor string
	// Since is the first release with the behavior that was queried.
	Since int
}

// ListMethodsWith returns the methods that have behavior in a Java release, whatever the JVM's options.
func ListMethodsWith(behavior MethodBehavior, release int) (methods []Method) {
	for key, states := range listRows(methodTable) {
		column := strings.IndexByte(states, byte(behavior))
		if column < 0 {
			continue
		}
		fields := strings.Fields(key)
		m := Method{fields[0], fields[1], fields[2], getTableReleases()[column]}
		if m.Class == "java/lang/ThreadGroup" {
			m.Since = 19 // not measured: ThreadGroup.java throws in the source of Java 19, and not of 18
		}
		if _, later := getAdjacentStates(states, release); release >= m.Since && later == byte(behavior) {
			methods = append(methods, m)
		}
	}
	return methods
}

// OptionSupport is the reaction of a JVM to an option.
type OptionSupport byte

// The reactions. A diagnostic or experimental flag is accepted only after the option that unlocks it.
const (
	UnknownOption      OptionSupport = 0
	AcceptedOption     OptionSupport = '+'
	RejectedOption     OptionSupport = '-'
	DiagnosticOption   OptionSupport = 'd'
	ExperimentalOption OptionSupport = 'e'
)

// GetOptionSupport returns the reaction of OpenJDK on Linux to an option, in the nearest measured releases up to
// release and from release on. key is the option up to its first "=" or ":", or "-XX:" and the name of a flag.
func GetOptionSupport(key string, release int) (earlier, later OptionSupport) {
	for rowKey, states := range listRows(optionTable) {
		if rowKey == key && release >= getTableReleases()[0] {
			earlierState, laterState := getAdjacentStates(states, release)
			return OptionSupport(earlierState), OptionSupport(laterState)
		}
	}
	return UnknownOption, UnknownOption
}
