package platform

import (
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/moduletable"
	"tass/classfile/platform/internal/timeline"
)

//go:generate go run ./internal/genmodules internal/moduletable/modules.txt

// Modules describes the system modules of a Java release or of a run-time image.
type Modules struct {
	// Descriptors is keyed by name. The caller must not change it.
	Descriptors map[string]classfile.Module

	java *javaPlatform
}

func (j *javaPlatform) GetModules() *Modules {
	switch {
	case j.version < jdk.FirstModular:
		return nil
	case j.installed != nil:
		return &Modules{j.installed.Modules, j}
	}
	return &Modules{moduletable.GetRelease(j.version).Descriptors, j}
}

// FindOwner returns the name of the module that contains a package, or "".
func (m *Modules) FindOwner(pkg string) string {
	p, _ := m.java.findPackage(pkg)
	return p.Module
}

// IsDescribed reports whether FindClass has the classes of a package. It lacks those of the modules
// that are not resolved by default.
func (m *Modules) IsDescribed(pkg string) bool {
	p, exists := m.java.findPackage(pkg)
	return exists && p.ExportStatus != timeline.OptIn
}

// IsInRelease reports whether a complete JDK of the release has a module.
func (m *Modules) IsInRelease(module string) bool {
	_, exists := moduletable.GetRelease(min(m.java.version, Newest)).Descriptors[module]
	return exists
}

// IsOmitted reports whether the platform is a run-time image that lacks a module of its release.
func (m *Modules) IsOmitted(module string) bool {
	_, isInImage := m.Descriptors[module]
	return !isInImage && m.java.installed != nil && !m.java.installed.Classes.Partial && m.IsInRelease(module)
}

// FindProviderModule returns the module, other than java.base, in which the release has the provider of a
// name, or "". kind is "Charset", "FileSystem" for a URI scheme, or a security service such as "Signature".
func (m *Modules) FindProviderModule(kind, name string) string {
	return moduletable.GetRelease(min(m.java.version, Newest)).Providers[kind+"/"+strings.ToLower(name)]
}
