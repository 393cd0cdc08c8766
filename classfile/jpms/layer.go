package jpms

import (
	"cmp"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/platform"
)

// Layer is the boot layer of a JVM. It is safe for concurrent use.
type Layer struct {
	// Modules lists the resolved modules of the module path, in its order.
	Modules []*Module
	Errors  []Error

	system *platform.Modules
	// observable holds the first module with each name, and resolved those of them that are in the layer.
	observable, resolved map[string]*Module
	// byPackage and byArchive index Modules. unresolvedByPackage indexes the rest of the module path.
	byPackage, unresolvedByPackage map[string]*Module
	byArchive                      map[*archive.Archive]*Module
}

// FindOwner returns the resolved module that contains pkg, or nil. The JVM searches nowhere else for its
// classes. l may be nil.
func (l *Layer) FindOwner(pkg string) *Module {
	if l == nil {
		return nil
	}
	if m := l.resolved[l.findSystemOwner(pkg)]; m != nil && m.Archive == nil {
		return m
	}
	return l.byPackage[pkg]
}

// FindUnresolvedOwner returns a module that contains pkg, if no resolved one does. l may be nil.
func (l *Layer) FindUnresolvedOwner(pkg string) *Module {
	if l == nil || l.FindOwner(pkg) != nil {
		return nil
	}
	return cmp.Or(l.unresolvedByPackage[pkg], l.observable[l.findSystemOwner(pkg)])
}

func (l *Layer) findSystemOwner(pkg string) string {
	if l.system == nil {
		return ""
	}
	return l.system.FindOwner(pkg)
}

// FindModule returns the resolved module that an archive defines, or nil. l may be nil.
func (l *Layer) FindModule(a *archive.Archive) *Module {
	if l == nil {
		return nil
	}
	return l.byArchive[a]
}

// IsResolved reports whether the layer has a module of the given name.
func (l *Layer) IsResolved(name string) bool { return l.resolved[name] != nil }

// IsHidden reports whether the JVM ignores the classes that a has in pkg, since it searches for pkg elsewhere.
func (l *Layer) IsHidden(a *archive.Archive, pkg string) bool {
	m, owner := l.FindModule(a), l.FindOwner(pkg)
	// A package that is split between modules is an error of the layer already.
	return m == nil && owner != nil || m != nil && owner == nil
}

// ReadServices returns the service providers that ServiceLoader finds in an archive. l may be nil.
func (l *Layer) ReadServices(a *archive.Archive) (services []archive.Service) {
	m := l.FindModule(a)
	if !m.IsExplicit() {
		return a.ReadServices()
	}
	for _, p := range m.Provides {
		services = append(services,
			archive.Service{Path: m.DescriptorPath, Interface: p.Service, Providers: p.Providers})
	}
	return services
}

// RestrictPlatform returns target without the system modules that are not in the layer.
func (l *Layer) RestrictPlatform(target platform.Platform) platform.Platform {
	if l.system == nil {
		return target
	}
	return restrictedPlatform{target, l}
}

type restrictedPlatform struct {
	platform.Platform
	layer *Layer
}

func (p restrictedPlatform) isUnresolved(pkg string) bool {
	name := p.layer.findSystemOwner(pkg)
	return name != "" && !p.layer.IsResolved(name)
}

func (p restrictedPlatform) FindClass(name string) *platform.Class {
	if p.isUnresolved(classfile.GetPackage(name)) {
		return nil
	}
	return p.Platform.FindClass(name)
}

func (p restrictedPlatform) OwnsPackage(pkg string) bool {
	return !p.isUnresolved(pkg) && p.Platform.OwnsPackage(pkg)
}

// IsUndescribed reports whether pkg is in a resolved system module whose classes the platform does not list.
// l may be nil.
func (l *Layer) IsUndescribed(pkg string) bool {
	m := l.FindOwner(pkg)
	return m != nil && m.Archive == nil && !l.system.IsDescribed(pkg)
}
