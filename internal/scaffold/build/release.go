package build

import (
	"fmt"
	"slices"
)

// Release is the Java release that a module is compiled for, or the reason why
// the build files do not determine it. Exactly one field is set.
type Release struct {
	Number int
	Reason string
}

// NewUnknownRelease returns a Release with a formatted reason.
func NewUnknownRelease(format string, args ...any) Release {
	return Release{Reason: fmt.Sprintf(format, args...)}
}

// MergeReleases returns the release that all of a module's settings agree on.
// Which of two different settings takes precedence depends on the versions of
// the JDK and the plugins, and on evaluation order.
func MergeReleases(settings []Release) Release {
	if len(settings) == 0 {
		return NewUnknownRelease("the build sets no release or target")
	}
	for _, setting := range settings {
		if setting.Number == 0 {
			return setting
		}
		if setting != settings[0] {
			return NewUnknownRelease("the build sets both %d and %d", settings[0].Number, setting.Number)
		}
	}
	return settings[0]
}

// RestrictToJava returns r unless languages has one besides Java, whose
// compiler has a target of its own.
func (r Release) RestrictToJava(languages []string) Release {
	if i := slices.IndexFunc(languages, func(language string) bool { return language != "java" }); i >= 0 {
		return NewUnknownRelease("the %s compiler has its own target", languages[i])
	}
	return r
}
