package classfile

import (
	"errors"
	"slices"
)

// ModuleInfo is the file name of a module descriptor.
const ModuleInfo = "module-info.class"

// Module is what a module-info.class declares (JVMS 4.7.25 to 4.7.27). Packages and classes are in
// internal form.
type Module struct {
	Name           string
	IsOpen         bool
	Requires       []ModuleDependence
	Exports, Opens []PackageGrant
	Uses           []string
	Provides       []ServiceProvision
	// Packages is nil if there is no ModulePackages attribute.
	Packages  []string
	MainClass string
	// OptIn means that the JDK does not resolve the module unless --add-modules names it.
	OptIn bool
}

// ModuleDependence is a requires directive.
type ModuleDependence struct {
	Name                   string
	IsTransitive, IsStatic bool
}

// PackageGrant is an exports or opens directive. It is unqualified if Targets is empty.
type PackageGrant struct {
	Package string
	Targets []string
}

// ServiceProvision is a provides directive.
type ServiceProvision struct {
	Service   string
	Providers []string
}

// HasAPI reports whether the module has an unqualified export.
func (m *Module) HasAPI() bool {
	return slices.ContainsFunc(m.Exports, func(g PackageGrant) bool { return len(g.Targets) == 0 })
}

const (
	moduleOpen            = 0x0020
	requiresTransitive    = 0x0020
	requiresStatic        = 0x0040
	doNotResolveByDefault = 0x0001
)

// ReadModule returns the module that the file declares, if it is a module-info.class.
func (f *File) ReadModule() (Module, bool) {
	pool := &f.Pool
	c := &Cursor{Data: f.Attributes.Find(pool, "Module")}
	readModule := func() string { return pool.ReadNamedConstant(c.ReadIndex(), TagModule) }
	readPackage := func() string { return pool.ReadNamedConstant(c.ReadIndex(), TagPackage) }
	readClass := func() string { return pool.ReadClassName(c.ReadIndex()) }
	readGrant := func() PackageGrant {
		name := readPackage()
		c.ReadU2() // flags
		return PackageGrant{name, readList(c, readModule)}
	}

	m := Module{Name: readModule(), IsOpen: c.ReadU2()&moduleOpen != 0}
	c.ReadIndex() // version
	m.Requires = readList(c, func() ModuleDependence {
		name, flags := readModule(), c.ReadU2()
		c.ReadIndex() // version
		return ModuleDependence{name, flags&requiresTransitive != 0, flags&requiresStatic != 0}
	})
	m.Exports = readList(c, readGrant)
	m.Opens = readList(c, readGrant)
	m.Uses = readList(c, readClass)
	m.Provides = readList(c, func() ServiceProvision { return ServiceProvision{readClass(), readList(c, readClass)} })
	isValid := !c.Failed && m.Name != ""

	*c = Cursor{Data: f.Attributes.Find(pool, "ModulePackages")}
	m.Packages = readList(c, readPackage)
	*c = Cursor{Data: f.Attributes.Find(pool, "ModuleMainClass")}
	if len(c.Data) > 0 {
		m.MainClass = readClass()
	}
	*c = Cursor{Data: f.Attributes.Find(pool, "ModuleResolution")}
	m.OptIn = c.ReadU2()&doNotResolveByDefault != 0
	return m, isValid
}

// readList reads a count and that many elements.
func readList[T any](c *Cursor, readElement func() T) (list []T) {
	for n := c.ReadU2(); n > 0 && !c.Failed; n-- {
		list = append(list, readElement())
	}
	return list
}

// ParseModule parses a module-info.class, and returns its class version too.
func ParseModule(data []byte) (Module, Version, error) {
	f, err := Parse(data)
	if err != nil {
		return Module{}, Version{}, err
	}
	m, ok := f.ReadModule()
	if !ok {
		return m, f.Version, errors.New(ModuleInfo + " has no valid Module attribute")
	}
	return m, f.Version, nil
}
