package scan

import (
	"slices"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/config"
	"tass/internal/usage"
)

// scope is the set of classes that form the surveyed API.
type scope struct {
	platform platform.Platform
	prefixes []string
	// internalPrefixes is prefixes in internal form, or nil for the whole platform. unprovidedPrefixes is the subset
	// that matches no platform class; for those, a copy bundled with the application is treated as the library.
	internalPrefixes, unprovidedPrefixes []string
}

func newScope(target config.Target, prefixes []string, notify func(string)) (*scope, error) {
	listed, err := platform.ReadPackages(target.PlatformPackages)
	if err != nil {
		return nil, err
	}
	// Default to the newest release: unlike the inputs' class version, it is the same for every application, and its
	// history includes the symbols of older releases.
	if len(target.Releases)+len(target.Platform) == 0 {
		target.Releases = []int{platform.Newest}
	}
	p, err := usage.OpenPlatform(target, notify)
	if err != nil {
		return nil, err
	}
	s := &scope{platform: &cachingPlatform{Platform: p}, prefixes: []string{""}}
	prefixes = append(convertNames(listed, classfile.ToBinaryName), prefixes...)
	if len(prefixes) > 0 && !slices.Contains(prefixes, "") {
		s.prefixes = prefixes
		s.internalPrefixes = convertNames(prefixes, classfile.ToInternalName)
		s.unprovidedPrefixes = convertNames(usage.FindUnprovidedPrefixes(p, prefixes), classfile.ToInternalName)
	}
	return s, nil
}

func convertNames(names []string, to func(string) string) (converted []string) {
	for _, name := range names {
		converted = append(converted, to(name))
	}
	return converted
}

func (s *scope) containsClass(c *graph.Class) bool {
	switch {
	case c.HasClassFile() || c.Origin == graph.Invalid:
		return usage.HasAnyPrefix(s.unprovidedPrefixes, c.Name)
	case s.internalPrefixes != nil:
		return usage.HasAnyPrefix(s.internalPrefixes, c.Name)
	}
	return c.Origin == graph.Platform || c.Provider != platform.ThirdParty
}

// isUser reports whether the references of input class c are recorded. That includes a copy that another input shadows,
// because the class path order may differ at run time.
func (s *scope) isUser(c *graph.Class) bool {
	return c.Status != graph.NotSelected && c.Status != graph.ShadowedByPlatform && !s.containsClass(c)
}

func (s *scope) formatScope() string {
	if s.internalPrefixes == nil {
		return s.platform.GetInfo().Name
	}
	return "a class that starts with " + strings.Join(s.prefixes, " or ")
}

// cachingPlatform shares decoded platform classes among the graphs of all applications.
type cachingPlatform struct {
	platform.Platform
	classes sync.Map
}

func (p *cachingPlatform) FindClass(name string) *platform.Class {
	if c, ok := p.classes.Load(name); ok {
		return c.(*platform.Class)
	}
	c := p.Platform.FindClass(name)
	if c != nil {
		p.classes.Store(strings.Clone(name), c)
	}
	return c
}
