package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// firstClassVersion is the major version of Java 1.0's class files.
const firstClassVersion = 45

// IsZero reports whether no part of the target is set.
func (t Target) IsZero() bool {
	return len(t.Releases) == 0 && len(t.Platform) == 0 && t.PlatformPackages == "" &&
		t.MaxClassVersion == ClassVersion{} && t.MinAPI == 0 && t.DesugarConfig == ""
}

// HasPlatform reports whether the target names a release or platform files.
func (t Target) HasPlatform() bool { return len(t.Releases)+len(t.Platform) > 0 }

// ParseRelease parses a Java release, written as 17 or as 1.8. Package platform checks whether it is supported.
func ParseRelease(text string) (int, error) {
	release, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(text), "1."))
	if err != nil || release < 1 {
		return 0, fmt.Errorf("%q is not a Java release; expected a value such as 8 or 17", text)
	}
	return release, nil
}

// sortReleases returns releases in ascending order, without duplicates.
func sortReleases(releases []int) []int {
	return slices.Compact(slices.Sorted(slices.Values(releases)))
}

func parseAPILevel(text string) (int, error) {
	level, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || level < 1 {
		return 0, fmt.Errorf("%q is not an Android API level; expected a value such as 21", text)
	}
	return level, nil
}

// ParseClassVersion parses a class-file version, written as 47.0 or as 47.
func ParseClassVersion(text string) (ClassVersion, error) {
	majorText, minorText, hasMinor := strings.Cut(strings.TrimSpace(text), ".")
	if !hasMinor {
		minorText = "0"
	}
	major, majorErr := strconv.ParseUint(majorText, 10, 16)
	minor, minorErr := strconv.ParseUint(minorText, 10, 16)
	if errors.Join(majorErr, minorErr) != nil || major < firstClassVersion {
		return ClassVersion{}, fmt.Errorf("%q is not a class-file version; expected a value such as 52.0", text)
	}
	return ClassVersion{uint16(major), uint16(minor)}, nil
}

func (v ClassVersion) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// WithDefaults returns t with its unset fields taken from base.
func (t Target) WithDefaults(base Target) Target {
	if !t.HasPlatform() {
		t.Releases, t.Platform = base.Releases, base.Platform
	}
	t.PlatformPackages = cmp.Or(t.PlatformPackages, base.PlatformPackages)
	t.MaxClassVersion = cmp.Or(t.MaxClassVersion, base.MaxClassVersion)
	t.MinAPI = cmp.Or(t.MinAPI, base.MinAPI)
	t.DesugarConfig = cmp.Or(t.DesugarConfig, base.DesugarConfig)
	return t
}
