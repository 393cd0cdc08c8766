package timeline

import "math/bits"

// Versions is a set of versions, one bit for each.
type Versions uint64

const (
	// MaxVersion stands for itself and for all later versions.
	MaxVersion = 63
	// AllVersions is for a source that describes only one version.
	AllVersions = ^Versions(0)
)

// NewSingleVersion returns the set of one version.
func NewSingleVersion(version int) Versions { return 1 << min(version, MaxVersion) }

// NewVersionsFrom returns the set of a version and all later ones.
func NewVersionsFrom(version int) Versions { return AllVersions << min(version, MaxVersion) }

// Has reports whether the set holds a version.
func (v Versions) Has(version int) bool { return v&NewSingleVersion(version) != 0 }

// GetFirst returns the lowest version in the set, or zero if it is empty.
func (v Versions) GetFirst() int { return bits.TrailingZeros64(uint64(v)) % 64 }

// GetLast returns the highest version in the set, or zero if it is empty.
func (v Versions) GetLast() int { return max(0, bits.Len64(uint64(v))-1) }
