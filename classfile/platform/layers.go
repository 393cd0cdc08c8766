package platform

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"tass/classfile"
)

// layeredPlatform combines several platforms. The first that has a class supplies it.
type layeredPlatform struct {
	sources []Platform
	info    Info
	// prefixes holds the name prefixes of the platform's classes, if the user specified them.
	prefixes []string
}

func newLayeredPlatform(sources []Platform, listed []string, maxVersion classfile.Version) *layeredPlatform {
	l := &layeredPlatform{sources, Info{MaxVersion: maxVersion}, listed}
	var names []string
	for _, source := range sources {
		t := source.GetInfo()
		names = append(names, t.Name)
		l.info.Release = cmp.Or(l.info.Release, t.Release)
		l.info.APILevel = cmp.Or(l.info.APILevel, t.APILevel)
		l.info.LastLevel = cmp.Or(l.info.LastLevel, t.LastLevel)
		l.info.HasOmittedModules = l.info.HasOmittedModules || t.HasOmittedModules
		l.info.MaxVersion = cmp.Or(l.info.MaxVersion, t.MaxVersion)
	}
	if len(names) > 3 { // the name appears in every message
		names = []string{names[0], "...", names[len(names)-1]}
	}
	l.info.Name = strings.Join(names, " + ")
	return l
}

// findFirstNonZero returns the first result of query on the sources that is not zero.
func findFirstNonZero[T comparable](l *layeredPlatform, query func(Platform) T) (none T) {
	for _, source := range l.sources {
		if result := query(source); result != none {
			return result
		}
	}
	return none
}

func (l *layeredPlatform) GetInfo() Info { return l.info }
func (l *layeredPlatform) Err() error    { return findFirstNonZero(l, Platform.Err) }

func (l *layeredPlatform) GetModules() *Modules { return findFirstNonZero(l, Platform.GetModules) }

func (l *layeredPlatform) FindClass(name string) *Class {
	return findFirstNonZero(l, func(p Platform) *Class { return p.FindClass(name) })
}

func (l *layeredPlatform) OwnsPackage(pkg string) bool {
	return findFirstNonZero(l, func(p Platform) bool { return p.OwnsPackage(pkg) })
}

func (l *layeredPlatform) IsDesugared(class, name, descriptor string) bool {
	return findFirstNonZero(l, func(p Platform) bool { return p.IsDesugared(class, name, descriptor) })
}

func (l *layeredPlatform) GetHistory(class, name, descriptor string) History {
	// A class that stubs supply has no history, even if Java has or had one of that name.
	i := slices.IndexFunc(l.sources, func(p Platform) bool { return p.FindClass(class) != nil })
	if i >= 0 {
		return l.sources[i].GetHistory(class, name, descriptor)
	}
	return findFirstNonZero(l, func(p Platform) History { return p.GetHistory(class, name, descriptor) })
}

func (l *layeredPlatform) ListInheritableMembers(class string) (members []Member) {
	for _, source := range l.sources {
		members = append(members, source.ListInheritableMembers(class)...)
	}
	return members
}

func (l *layeredPlatform) GetProvider(class string) Provider {
	if hasAnyPrefix(class, l.prefixes...) {
		return PlatformOnly
	}
	return findFirstNonZero(l, func(p Platform) Provider {
		if _, isStubs := p.(*stubPlatform); isStubs && l.prefixes != nil {
			return ThirdParty
		}
		return p.GetProvider(class)
	})
}

func (l *layeredPlatform) ListClasses() iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := map[string]bool{}
		for _, source := range l.sources {
			for name := range source.ListClasses() {
				if !seen[name] && !yield(name) {
					return
				}
				seen[name] = true
			}
		}
	}
}
