package config

import (
	"fmt"
	"slices"

	"tass/classfile/symbol"
)

const (
	// All selects every analyzer in an enable or disable list.
	All = "all"
	// UnusedSuppression is the pseudo-analyzer that reports suppressions that match no finding.
	UnusedSuppression = "suppression"
	// FixedEntry is the pseudo-analyzer that reports baseline entries that match no finding.
	FixedEntry = "baseline"
)

// IsEnabled reports whether analyzer is enabled, ignoring overrides. Setting its severity enables it.
func (c *Config) IsEnabled(analyzer string, byDefault bool) bool {
	return c.Analyzers.IsEnabled(analyzer, byDefault || c.Analyzers.Severity[analyzer] != 0)
}

// IsEnabledAnywhere reports whether analyzer is enabled globally or by an override.
func (c *Config) IsEnabledAnywhere(analyzer string, byDefault bool) bool {
	return c.IsEnabled(analyzer, byDefault) ||
		slices.ContainsFunc(c.Overrides, func(o Override) bool { return o.Analyzers.IsEnabled(analyzer, false) })
}

// ResetSeverities removes all configured severities, so that each analyzer's default applies.
func (c *Config) ResetSeverities() {
	c.Analyzers.Severity = nil
	for i := range c.Overrides {
		c.Overrides[i].Analyzers.Severity = nil
	}
}

// IndexOverrides returns the patterns of the overrides, each under the index of its override.
func (c *Config) IndexOverrides() *symbol.Index {
	index := new(symbol.Index)
	for i := range c.Overrides {
		for _, pattern := range c.Overrides[i].In {
			index.Add(pattern, i)
		}
	}
	return index
}

// Match reports whether the override applies to a member of a class, or to the
// class itself if member is empty.
func (o *Override) Match(class, member string) bool {
	return slices.ContainsFunc(o.In, func(p symbol.Pattern) bool { return p.MatchMember(class, member) })
}

// IsEnabled reports whether analyzer is enabled, or returns byDefault if neither list selects it.
// An analyzer name takes precedence over All.
func (a *Analyzers) IsEnabled(analyzer string, byDefault bool) bool {
	for _, name := range [...]string{analyzer, All} {
		if slices.Contains(a.Disable, name) {
			return false
		}
		if slices.Contains(a.Enable, name) {
			return true
		}
	}
	return byDefault
}

// ApplyFlags merges the --enable and --disable flags into a. The flags take precedence.
func (a *Analyzers) ApplyFlags(enable, disable, known []string) error {
	var flags Analyzers
	var err error
	if flags.Enable, err = parseFlag("enable", enable, newSelectionParser(known)); err != nil {
		return err
	}
	if flags.Disable, err = parseFlag("disable", disable, newSelectionParser(known)); err != nil {
		return err
	}
	if err := flags.checkConflicts(); err != nil {
		return err
	}
	isSetByFlag := func(name string) bool { return flags.IsEnabled(name, true) == flags.IsEnabled(name, false) }
	a.Enable = append(slices.DeleteFunc(a.Enable, isSetByFlag), flags.Enable...)
	a.Disable = append(slices.DeleteFunc(a.Disable, isSetByFlag), flags.Disable...)
	return nil
}

func (a *Analyzers) checkConflicts() error {
	for _, name := range a.Enable {
		if slices.Contains(a.Disable, name) {
			return fmt.Errorf("analyzer %q is both enabled and disabled", name)
		}
	}
	return nil
}

// ParseAnalyzer returns the element of known that equals name, ignoring case.
func ParseAnalyzer(name string, known []string) (string, error) {
	i := slices.IndexFunc(known, func(k string) bool { return normalizeName(k) == normalizeName(name) })
	if i < 0 {
		return "", NewUnknownNameError("analyzer", name, known)
	}
	return known[i], nil
}

// listConfigurableNames returns the known analyzers and the pseudo-analyzers.
func listConfigurableNames(known []string) []string {
	return append(slices.Clip(known), UnusedSuppression, FixedEntry)
}

func newSelectionParser(known []string) func(string) (string, error) {
	choices := append(listConfigurableNames(known), All)
	return func(name string) (string, error) { return ParseAnalyzer(name, choices) }
}
