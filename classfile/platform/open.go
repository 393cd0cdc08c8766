package platform

import (
	"errors"
	"fmt"
	"slices"

	"tass/classfile"
	"tass/config"
)

// Open returns the platforms that t names: one for each of its releases or, if it has none,
// the one that its files describe.
//
// Earlier files take precedence over later ones and over the release. If one of them is a JDK,
// the release comes from it and not from the built-in index.
func Open(t config.Target) ([]Platform, error) {
	paths, err := t.ExpandPlatform()
	if err != nil {
		return nil, err
	}
	sources := make([]platformFactory, len(paths))
	for i, path := range paths {
		if sources[i], err = openPath(path, t); err != nil {
			return nil, err
		}
	}
	listed, err := ReadPackages(t.PlatformPackages)
	if err != nil {
		return nil, err
	}
	releases := t.Releases
	if len(releases) == 0 {
		releases = []int{0}
	}
	platforms := make([]Platform, len(releases))
	for i, release := range releases {
		stack, err := openLayers(sources, release)
		if err != nil {
			return nil, err
		}
		platforms[i] = stack[0]
		maxVersion := classfile.Version(t.MaxClassVersion)
		if len(stack) > 1 || listed != nil || maxVersion.Major != 0 {
			platforms[i] = newLayeredPlatform(stack, listed, maxVersion)
		}
		if err := validatePlatform(platforms[i], t); err != nil {
			return nil, err
		}
	}
	return platforms, nil
}

// openLayers returns the layers for a release, which may be zero.
func openLayers(sources []platformFactory, release int) (stack []Platform, err error) {
	if len(sources) == 0 && release == 0 {
		return nil, errors.New("no platform specified; pass --release or --platform")
	}
	for _, source := range sources {
		p, err := source(release)
		if err != nil {
			return nil, err
		}
		if isComplete(p) && slices.ContainsFunc(stack, isComplete) {
			return nil, newConflictError(stack[slices.IndexFunc(stack, isComplete)].GetInfo().Name, p.GetInfo().Name)
		}
		stack = append(stack, p)
	}
	switch i := slices.IndexFunc(stack, isComplete); {
	case release == 0:
	case i < 0:
		if completeIndex := slices.IndexFunc(stack, hasObject); completeIndex >= 0 {
			return nil, newConflictError(stack[completeIndex].GetInfo().Name, fmt.Sprint("Java ", release))
		}
		base, err := OpenJava(release)
		return append(stack, base), err
	case stack[i].GetInfo().Release != release:
		return nil, newConflictError(stack[i].GetInfo().Name, fmt.Sprint("Java ", release))
	}
	return stack, nil
}

// isComplete reports whether p is known to be a complete platform.
func isComplete(p Platform) bool {
	_, isStubs := p.(*stubPlatform)
	return !isStubs
}

func hasObject(p Platform) bool { return p.FindClass(classfile.Object) != nil }

func newConflictError(a, b string) error {
	return fmt.Errorf("conflicting platforms %q and %q: both are complete platforms; "+
		"pass only one with --platform or --release", a, b)
}

// validatePlatform rejects a platform that lacks java.lang.Object or does not match t.MinAPI.
func validatePlatform(p Platform, t config.Target) error {
	switch name := p.GetInfo().Name; {
	case !hasObject(p) && p.Err() == nil:
		return fmt.Errorf("%s has no java.lang.Object, so it is only a part of a platform; "+
			"add --release N to put it on top of Java N, or the core classes as another --platform", name)
	case t.MinAPI != 0 && p.GetInfo().APILevel == 0:
		return fmt.Errorf("--min-api is for Android, and the platform is %s; "+
			"pass the SDK's android.jar or api-versions.xml as --platform", name)
	case t.DesugarConfig != "" && p.GetInfo().APILevel == 0:
		return fmt.Errorf("--desugar-config is for Android, and the platform is %s", name)
	}
	return p.Err()
}
