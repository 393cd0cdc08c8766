package platform

import (
	"path/filepath"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
)

// stubPlatform is a platform, or a part of one, of which only the classes are known: from a
// jar, a directory or a signature.
type stubPlatform struct {
	versionView
	packages map[string]bool
}

func newStubPlatform(path string, classes timeline.Source) *stubPlatform {
	s := &stubPlatform{
		versionView{Info{Name: filepath.Base(filepath.Clean(path))}, classes, 1}, collectPackages(classes),
	}
	if s.packages["javax/swing"] {
		// Java SE has only a few classes of these. Libraries supply the rest.
		delete(s.packages, "javax/annotation")
		delete(s.packages, "javax/transaction")
	}
	return s
}

func collectPackages(classes timeline.Source) map[string]bool {
	packages := map[string]bool{}
	for name := range classes.ListNames() {
		packages[classfile.GetPackage(name)] = true
	}
	return packages
}

func (*stubPlatform) OwnsPackage(pkg string) bool       { return isReservedPackage(pkg) }
func (*stubPlatform) GetHistory(_, _, _ string) History { return History{} }

func (s *stubPlatform) GetProvider(class string) Provider {
	if pkg := classfile.GetPackage(class); isReservedPackage(pkg) || s.packages[pkg] {
		return PlatformOnly
	}
	return ThirdParty
}
