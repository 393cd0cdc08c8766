package platform

import (
	_ "embed"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/platform/internal/index"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/moduletable"
	"tass/classfile/platform/internal/timeline"
	"tass/internal/memo"
)

// The releases in the built-in index.
const (
	Oldest = index.Oldest
	Newest = index.Newest
)

//go:generate go run ./internal/genindex java.index
//go:embed java.index
var indexData string

var getBuiltinIndex = sync.OnceValue(func() *index.Index { return index.Open(indexData) })

// getCachedIndex returns the index for GetHistory, which findings call for the same few classes.
var getCachedIndex = sync.OnceValue(func() *cachingSource { return &cachingSource{Source: getBuiltinIndex()} })

type cachingSource struct {
	timeline.Source
	classes memo.Map[string, *timeline.Class]
}

func (r *cachingSource) FindClass(name string) *timeline.Class {
	return r.classes.Get(strings.Clone(name), func() *timeline.Class { return r.Source.FindClass(name) })
}

// OpenJava returns a release from the built-in index.
func OpenJava(release int) (Platform, error) {
	if release < Oldest || release > Newest {
		return nil, fmt.Errorf("tass has Java %d to %d built in; for Java %d, pass the home of its JDK as --platform",
			Oldest, Newest, release)
	}
	return &javaPlatform{versionView: newJavaView(release, getBuiltinIndex())}, nil
}

// ListJavaClasses yields the name of every class that any built-in release has.
func ListJavaClasses() iter.Seq[string] { return getBuiltinIndex().ListNames() }

// javaPlatform is a release of Java SE, from the built-in index or an installed JDK. In both
// cases the index describes the other releases.
type javaPlatform struct {
	versionView
	installed *jdk.Library
}

func newJavaView(release int, classes timeline.Source) versionView {
	info := Info{Name: "Java " + strconv.Itoa(release), Release: release, MaxVersion: classfile.GetVersion(release)}
	return versionView{info, classes, release}
}

func newInstalledJava(l *jdk.Library) *javaPlatform {
	j := &javaPlatform{newJavaView(l.Release, &l.Classes), l}
	for name := range moduletable.GetRelease(min(l.Release, Newest)).Descriptors {
		j.info.HasOmittedModules = j.info.HasOmittedModules || j.GetModules().IsOmitted(name)
	}
	return j
}

// findPackage returns the module and export status of a package in this release.
func (j *javaPlatform) findPackage(name string) (timeline.Package, bool) {
	if j.installed != nil {
		p, ok := j.installed.Packages[name]
		return p, ok
	}
	return timeline.FindPackage(getBuiltinIndex().FindPackage(name), j.version)
}

func (j *javaPlatform) FindClass(name string) *Class {
	c := j.versionView.FindClass(name)
	if c != nil {
		p, _ := j.findPackage(classfile.GetPackage(name))
		c.Module, c.ExportStatus = p.Module, ExportStatus(p.ExportStatus)
	}
	return c
}

func (j *javaPlatform) OwnsPackage(pkg string) bool {
	if isReservedPackage(pkg) {
		return true
	}
	p, ok := j.findPackage(pkg)
	return ok && p.Module != "" && p.ExportStatus != timeline.OptIn
}

// isReservedPackage reports whether only the platform may define classes in pkg.
func isReservedPackage(pkg string) bool { return pkg == "java" || strings.HasPrefix(pkg, "java/") }

func (j *javaPlatform) GetHistory(class, name, descriptor string) History {
	known := timeline.NewVersionsFrom(Oldest) &^ timeline.NewVersionsFrom(Newest+1)
	h := computeHistory(getCachedIndex(), known, min(j.version, Newest), class, name, descriptor)
	if j.installed != nil && h.Added+h.Removed > 0 && j.isVisible(class, name, descriptor) {
		h = History{} // the installed JDK overrides the index
	}
	p, ok := j.findPackage(classfile.GetPackage(class))
	h.OptIn = p.ExportStatus == timeline.OptIn
	if !ok || p.Module == "" {
		p = findNearestModule(getBuiltinIndex().FindPackage(classfile.GetPackage(class)), j.version)
	}
	h.Module = p.Module
	h.IsModuleOmitted = j.info.HasOmittedModules && h.Added+h.Removed == 0 && j.GetModules().IsOmitted(h.Module)
	// A module that became opt-in counts as removed only once the JDK no longer includes it.
	for _, q := range getBuiltinIndex().FindPackage(classfile.GetPackage(class)) {
		removedIn := q.Versions.GetLast() + 1
		if q.ExportStatus == timeline.OptIn && q.Versions.GetFirst() == h.Removed && removedIn <= j.version {
			h.Removed = removedIn
		}
	}
	return h
}

func (*javaPlatform) ListInheritableMembers(class string) []Member {
	return listInheritableMembers(getCachedIndex(), class)
}

// isVisible reports whether other packages can use a class or member in this release.
func (j *javaPlatform) isVisible(class, name, descriptor string) bool {
	if name != "" {
		return timeline.ComputeMemberSpan(j.classes, class, name, descriptor).Visible.Has(j.version)
	}
	h := j.classes.FindClass(class).FindHeader(j.version)
	return h != nil && h.Flags.HasAny(timeline.VisibleFlags)
}

// findNearestModule returns the package's record for the last module that contained it up to
// release, or else for the first.
func findNearestModule(facts []timeline.Package, release int) (nearest timeline.Package) {
	for _, p := range facts {
		if p.Module != "" && (nearest.Module == "" || p.Versions.GetFirst() <= release) {
			nearest = p
		}
	}
	return nearest
}
