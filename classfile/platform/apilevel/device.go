package apilevel

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// Extensions lists versions of SDK extensions as "ID:VERSION" pairs, separated by commas. It is a string so that the
// types that contain it are comparable.
type Extensions string

// These limit the devices that lack an API. Real versions are below 30, and real lists have under 10 pairs.
const (
	maxExtensionVersion = 250
	maxExtensionCount   = 100
)

// ParseExtensions parses the sdks attribute of api-versions.xml. It omits the ID 0, which is the platform itself.
func ParseExtensions(text string) (Extensions, error) {
	var extensions Extensions
	for i, pair := range strings.Split(text, ",") {
		idText, versionText, _ := strings.Cut(strings.TrimSpace(pair), ":")
		id, idErr := strconv.Atoi(idText)
		version, versionErr := strconv.Atoi(versionText)
		switch {
		case idText == "0", idText == "":
		case idErr != nil || versionErr != nil || id < 0 || version < 0:
			return "", fmt.Errorf("%.40q is not an SDK extension and its version", pair)
		case i >= maxExtensionCount:
			return "", fmt.Errorf("the sdks attribute exceeds the limit of %d extensions", maxExtensionCount)
		case version <= maxExtensionVersion: // an unreleased API has a placeholder, such as 2147483647
			extensions = extensions.appendVersion(id, version)
		}
	}
	return extensions, nil
}

func (e Extensions) appendVersion(id, version int) Extensions {
	return Extensions(strings.TrimPrefix(fmt.Sprintf("%s,%d:%d", e, id, version), ","))
}

// ListVersions yields the ID and the version of each extension.
func (e Extensions) ListVersions() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for pair := range strings.FieldsFuncSeq(string(e), func(r rune) bool { return r == ',' }) {
			idText, versionText, _ := strings.Cut(pair, ":")
			id, _ := strconv.Atoi(idText) // appendVersion has formatted both
			version, _ := strconv.Atoi(versionText)
			if !yield(id, version) {
				return
			}
		}
	}
}

// Requirement states which devices have an API: those that have Level, or any one of Extensions.
type Requirement struct {
	Level      Level
	Extensions Extensions
}

// NewRequirement returns the requirement of a version of the SDK extension id, where 0 is the platform itself.
func NewRequirement(id, version int) Requirement {
	if id == 0 {
		return Requirement{Level: Decode(version)}
	}
	return Requirement{Extensions: Extensions("").appendVersion(id, version)}
}

// String names the level or, without one, the first extension.
func (r Requirement) String() string {
	for id, version := range r.Extensions.ListVersions() {
		if r.Level == 0 {
			return fmt.Sprintf("version %d of SDK extension %d", version, id)
		}
	}
	return "API level " + r.Level.String()
}

// Device is a released version of Android. The versions of the extensions that it does not list are unknown.
type Device struct {
	Level      Level
	Extensions Extensions
}

const (
	// firstExtensionLevel is the first level with SDK extensions. An ID below firstIndependentID is the level that
	// introduced the extension.
	firstExtensionLevel = 30
	firstIndependentID  = 1_000_000
	// firstMinorLevel is the first level with minor versions, which are released at most quarterly.
	firstMinorLevel = 36
	maxMinorVersion = 3
)

// GetExtensionVersion returns the result of SdkExtensions.getExtensionVersion(id), and whether it is known.
func (d Device) GetExtensionVersion(id int) (int, bool) {
	if major := d.Level.GetMajor(); major < firstExtensionLevel || major < id && id < firstIndependentID {
		return 0, true
	}
	for listedID, version := range d.Extensions.ListVersions() {
		if listedID == id {
			return version, true
		}
	}
	return 0, false
}

// Lacks reports whether d is certain not to meet r. It is false for the zero Requirement.
func (d Device) Lacks(r Requirement) bool {
	for id, required := range r.Extensions.ListVersions() {
		if version, isKnown := d.GetExtensionVersion(id); !isKnown || version >= required {
			return false
		}
	}
	return d.Level < r.Level || r.Level == 0 && r.Extensions != ""
}

// ListLackingDevices returns the devices from the level minMajor on that lack r, newest first. The versions of the
// extensions of r rise together, as they do in system updates.
func (r Requirement) ListLackingDevices(minMajor int) (devices []Device) {
	for major := r.Level.GetMajor(); major >= minMajor; major-- {
		lastMinor := 0
		if major == r.Level.GetMajor() {
			lastMinor = r.Level.GetMinor() - 1
		} else if major >= firstMinorLevel {
			lastMinor = maxMinorVersion
		}
		for minor := lastMinor; minor >= 0; minor-- {
			devices = append(devices, r.listLackingDevicesAt(New(major, minor))...)
		}
	}
	return devices
}

func (r Requirement) listLackingDevicesAt(level Level) (devices []Device) {
	for deficit := 1; ; deficit++ {
		d, hasOlderVersion := Device{Level: level}, false
		for id, required := range r.Extensions.ListVersions() {
			if _, isAbsent := (Device{Level: level}).GetExtensionVersion(id); !isAbsent {
				d.Extensions = d.Extensions.appendVersion(id, max(required-deficit, 0))
				hasOlderVersion = hasOlderVersion || required > deficit
			}
		}
		if devices = append(devices, d); !hasOlderVersion {
			return devices
		}
	}
}
