package driver

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// target is a platform with the part of a module that is checked against it.
type target struct {
	platform.Platform
	// override is the one whose classes the target is for, or nil for the rest.
	override *config.Override
	// ignoresOverrides makes the target apply to all classes, as tass range needs.
	ignoresOverrides bool
	// versioned, if set, limits it to the classes under META-INF/versions/N.
	versioned int
	// maxClassRelease, if set, limits it to the input classes compiled for that release or an older one.
	maxClassRelease int
	// minSDK, if set, limits it to the input classes of the aars that declare that level.
	minSDK int
}

// oldestInferred is the lowest release that is inferred from a class version
// outside a [[module]], where the inputs may be old third-party jars.
const oldestInferred = 8

// platformCache opens each distinct target once, since modules mostly share them.
type platformCache map[string]func() ([]platform.Platform, error)

// openTargets returns a copy of template for each platform of t.
func (cache platformCache) openTargets(t config.Target, template target) (targets []target, err error) {
	key := fmt.Sprintf("%#v", t)
	if cache[key] == nil {
		cache[key] = sync.OnceValues(func() ([]platform.Platform, error) { return platform.Open(t) })
	}
	platforms, err := cache[key]()
	for _, template.Platform = range platforms {
		targets = append(targets, template)
	}
	return targets, err
}

// openConfigured opens the platforms that do not depend on the inputs.
func (cache platformCache) openConfigured(cfg *config.Config) error {
	var configured []config.Target
	for _, module := range cfg.ResolveModules() {
		configured = append(configured, module.Target)
	}
	for _, o := range cfg.Overrides {
		configured = append(configured, o.Target)
	}
	for _, t := range configured {
		if !t.HasPlatform() {
			continue
		}
		// The inputs may declare the API level.
		if _, err := cache.openTargets(t, target{}); err != nil && !errors.Is(err, platform.ErrNoMinAPI) {
			return err
		}
	}
	return nil
}

// listTargets returns the targets of a module whose inputs are loaded.
func (cache platformCache) listTargets(m *module) (targets []target, err error) {
	add := func(t config.Target, template target) {
		if err == nil {
			var opened []target
			opened, err = cache.openTargets(t, template)
			targets = append(targets, opened...)
		}
	}
	base := m.config.Target
	if !base.HasPlatform() {
		// The module needs the newest of its class versions. Its older classes
		// are also checked against their own, so that a guess never raises the release.
		for _, release := range m.inferReleases() {
			if len(base.Releases) > 0 {
				add(base, target{maxClassRelease: base.Releases[0]})
			}
			base.Releases = []int{release}
		}
	}
	add(base, target{})
	if levels := m.listDeclaredAPILevels(); errors.Is(err, platform.ErrNoMinAPI) && len(levels) > 0 {
		// As with releases, the module needs the highest level, and each other aar is also checked against its own.
		err = nil
		for _, base.MinAPI = range levels[:len(levels)-1] {
			add(base, target{minSDK: base.MinAPI})
		}
		base.MinAPI = slices.Max(levels)
		add(base, target{})
	}
	for i := range m.config.Overrides {
		switch o := &m.config.Overrides[i]; {
		case o.Target.HasPlatform():
			add(o.Target, target{override: o})
		case !o.Target.IsZero(): // it sets only a detail such as max-class-version, and keeps the platform
			add(o.Target.WithDefaults(base), target{override: o})
		}
	}
	if len(base.Releases) < 2 || len(base.Platform) > 0 || len(m.config.Entry) > 0 {
		return targets, err
	}
	// Several releases denote a range, in which each versioned class of a
	// multi-release jar is first used on its own release.
	for _, release := range classpath.ListVersionedReleases(m.inputs) {
		if release > slices.Min(base.Releases) && release <= platform.Newest &&
			!slices.Contains(base.Releases, release) {
			add(config.Target{Releases: []int{release}}, target{versioned: release})
		}
	}
	return targets, err
}

// inferReleases returns the releases, ascending and at least one, that the
// class versions of the module's inputs select.
func (m *module) inferReleases() []int {
	releases := classpath.ListClassReleases(m.inputs)
	if m.config.ModuleName == "" || len(releases) == 0 {
		releases = []int{slices.Max(append(releases, oldestInferred))}
	}
	for i, release := range releases {
		releases[i] = min(max(release, platform.Oldest), platform.Newest)
	}
	return slices.Compact(releases)
}

// listDeclaredAPILevels returns the minSdkVersion of each input, ascending, or nil if one with classes has none.
func (m *module) listDeclaredAPILevels() (levels []int) {
	for _, a := range m.inputs {
		if a.MinSDK > 0 {
			levels = append(levels, a.MinSDK)
		} else if len(a.Entries) > 0 {
			return nil
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(levels)))
}

// isListed reports whether the summary names the target.
func (t target) isListed() bool { return t.versioned == 0 }

// includesAll reports whether no class is excluded by its version.
func (t target) includesAll() bool {
	return t.versioned == 0 && t.maxClassRelease == 0 && t.minSDK == 0
}

// isOnTarget reports whether the code at location is checked against the target of p.
// The last override that sets a target for it applies.
func (p *programRun) isOnTarget(location *finding.Location) bool {
	if p.target.ignoresOverrides {
		return true
	}
	var last *config.Override
	for _, i := range p.check.overrides.FindCandidates(location.Class) {
		if o := &p.config.Overrides[i]; !o.Target.IsZero() && o.Match(location.Class, location.Member) {
			last = o
		}
	}
	return p.target.override == last
}

// restrictClassPath returns the class path to check on the target. For versioned classes,
// only the platform is checked, so their own jars suffice.
func (t target) restrictClassPath(path *classpath.ClassPath) *classpath.ClassPath {
	if t.versioned == 0 {
		return path
	}
	lacksRelease := func(a *summary.Archive) bool {
		return !slices.ContainsFunc(a.Entries, func(e archive.Entry) bool { return int(e.Release) == t.versioned })
	}
	inputs := slices.DeleteFunc(slices.Clone(path.Inputs), lacksRelease)
	return &classpath.ClassPath{ModuleIndex: path.ModuleIndex, Inputs: inputs, AddExports: path.AddExports}
}

// includesClass reports whether a class is one that the target is for.
func (t target) includesClass(c *graph.Class) bool {
	switch {
	case t.includesAll():
		return true
	case c == nil || c.Origin != graph.Input:
		return false
	case t.minSDK != 0:
		return c.Batch.Archive.MinSDK == t.minSDK
	case t.versioned != 0:
		return int(c.GetArchiveEntry().GetEntry().Release) == t.versioned
	}
	return c.GetVersion().GetRelease() <= t.maxClassRelease
}
