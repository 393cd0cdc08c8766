package build

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// SDKPlatform identifies a directory in "platforms" of the Android SDK. The zero value is unknown.
type SDKPlatform struct{ Major, Minor, Extension int }

// ParseSDKPlatform parses a name such as android-36, android-36.1 or android-34-ext12. Other parts are zero.
func ParseSDKPlatform(name string) (p SDKPlatform) {
	level, extension, _ := strings.Cut(strings.TrimPrefix(name, "android-"), "-ext")
	major, minor, _ := strings.Cut(level, ".")
	p.Major, _ = strconv.Atoi(major)
	p.Minor, _ = strconv.Atoi(minor)
	p.Extension, _ = strconv.Atoi(extension)
	return p
}

// Compare orders platforms from oldest to newest.
func (p SDKPlatform) Compare(other SDKPlatform) int {
	return cmp.Or(p.Major-other.Major, p.Minor-other.Minor, p.Extension-other.Extension)
}

// String returns the name of the directory.
func (p SDKPlatform) String() string {
	const firstDottedLevel = 37
	name := fmt.Sprint("android-", p.Major)
	if p.Minor != 0 || p.Major >= firstDottedLevel {
		name += fmt.Sprint(".", p.Minor)
	}
	if p.Extension != 0 {
		name += fmt.Sprint("-ext", p.Extension)
	}
	return name
}
