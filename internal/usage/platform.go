package usage

import (
	"fmt"
	"slices"

	"tass/classfile/platform"
	"tass/config"
)

// OpenPlatform returns the platform that a survey is compared with, or nil if target specifies none. If target has
// several releases, it selects the oldest and calls notify.
func OpenPlatform(target config.Target, notify func(string)) (platform.Platform, error) {
	if len(target.Releases)+len(target.Platform) == 0 {
		return nil, nil
	}
	if len(target.Releases) > 1 {
		target.Releases = []int{slices.Min(target.Releases)}
		notify(fmt.Sprintf("a survey has one platform: using Java %d; select another with --release",
			target.Releases[0]))
	}
	platforms, err := platform.Open(target)
	if err != nil {
		return nil, err
	}
	return platforms[0], nil
}
