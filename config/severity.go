package config

import "slices"

// Severity is the level of a finding. The zero value means not set.
type Severity uint8

// The severities, in ascending order.
const (
	Note Severity = iota + 1
	Warning
	Error
)

var severityNames = []string{Note: "note", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText returns the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText parses a severity's name.
func (s *Severity) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSeverity(string(text))
	return err
}

// ParseSeverity parses a severity's name, in any letter case.
func ParseSeverity(name string) (Severity, error) {
	i := slices.Index(severityNames, normalizeName(name))
	if i < int(Note) {
		return 0, NewUnknownNameError("severity", name, severityNames[Note:])
	}
	return Severity(i), nil
}

// Never is the threshold that no severity reaches.
const Never = Error + 1

// ParseThreshold parses the lowest severity that fails a run, or "never".
func ParseThreshold(name string) (Severity, error) {
	if normalizeName(name) == "never" || normalizeName(name) == "none" {
		return Never, nil
	}
	if severity, err := ParseSeverity(name); err == nil {
		return severity, nil
	}
	return 0, NewUnknownNameError("severity", name, append(slices.Clone(severityNames[Note:]), "never"))
}
