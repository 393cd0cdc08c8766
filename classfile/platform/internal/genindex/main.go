// Command genindex writes the built-in index of Java releases. It installs the
// pinned JDKs that it needs, and its output is reproducible.
//
//	go generate ./classfile/platform
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/index"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/timeline"
	"tass/internal/atomicfile"
	"tass/internal/devtools/toolchain"
)

// imageReleases lists the releases of which conda-forge has a JDK.
var imageReleases = []int{7, 8, 9, 10, 11, 17, 20, 21, 22, 23, 24, 25}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: genindex FILE")
	}
	java, err := buildReleaseSet(imageReleases)
	if err == nil {
		err = atomicfile.Write(os.Args[1], func(w io.Writer) error {
			_, err := w.Write(index.Encode(java.classes, java.packages, isCommonClass))
			return err
		})
	}
	if err != nil {
		log.Fatal(err)
	}
}

// buildReleaseSet reads the run-time images of some releases, and infers the others.
func buildReleaseSet(releases []int) (*releaseSet, error) {
	java, api := newReleaseSet(), newReleaseSet()
	for release := index.Oldest; release <= index.Newest; release++ {
		if err := api.readRelease(release, openAPI); err != nil {
			return nil, err
		}
	}
	for _, release := range releases {
		if err := java.readRelease(release, openImage); err != nil {
			return nil, err
		}
	}
	for release := index.Oldest; release <= index.Newest; release++ {
		if next, found := slices.BinarySearch(releases, release); !found {
			inference{java, api, release, releases[max(next-1, 0)], releases[min(next, len(releases)-1)]}.inferRelease()
		}
	}
	return java, nil
}

func findJDK(release int) (jdk.Home, error) {
	dir, err := toolchain.InstallJDK(release)
	home, ok := jdk.FindHome(dir)
	if err == nil && !ok {
		err = fmt.Errorf("%s: not a JDK", dir)
	}
	return home, err
}

func openImage(release int) (*jdk.Library, error) {
	home, err := findJDK(release)
	if err != nil {
		return nil, err
	}
	return home.Open()
}

func openAPI(release int) (*jdk.Library, error) {
	compiler := index.Newest
	if release < 8 {
		compiler = 11 // the last with --release 6
	}
	home, err := findJDK(compiler)
	if err != nil {
		return nil, err
	}
	symbols, err := jdk.OpenSymbolFile(home.GetSymbolFilePath())
	if err != nil {
		return nil, err
	}
	return symbols.Open(release)
}

// releaseSet merges the class libraries of several releases.
type releaseSet struct {
	classes  timeline.Map
	packages map[string][]timeline.Package
}

func newReleaseSet() *releaseSet { return &releaseSet{timeline.Map{}, map[string][]timeline.Package{}} }

func (h *releaseSet) readRelease(release int, open func(int) (*jdk.Library, error)) error {
	l, err := open(release)
	if err != nil {
		return err
	}
	if l.Release != release {
		return fmt.Errorf("the JDK for Java %d is Java %d", release, l.Release)
	}
	for name := range l.Classes.ListNames() {
		if c := l.Classes.FindClass(name); c != nil && !isVendorSpecific(name) {
			h.getOrAddClass(name).Merge(c, timeline.NewSingleVersion(release))
		}
	}
	for name, p := range l.Packages {
		if !isVendorSpecific(name) {
			h.addPackage(name, p, release)
		}
	}
	return l.Classes.Err()
}

// isVendorSpecific reports whether a name was added by Azul, which built the oldest of the JDKs.
func isVendorSpecific(name string) bool { return strings.HasPrefix(name, "com/azul") }

func (h *releaseSet) getOrAddClass(name string) *timeline.Class {
	if h.classes[name] == nil {
		h.classes[name] = new(timeline.Class)
	}
	return h.classes[name]
}

// addPackage keeps the facts about a package in the order of their first release.
func (h *releaseSet) addPackage(name string, p timeline.Package, release int) {
	facts := h.packages[name]
	i := slices.IndexFunc(facts, func(q timeline.Package) bool {
		return q.Module == p.Module && q.ExportStatus == p.ExportStatus
	})
	if i < 0 {
		i = len(facts)
		facts = append(facts, timeline.Package{Module: p.Module, ExportStatus: p.ExportStatus})
	}
	facts[i].Versions |= timeline.NewSingleVersion(release)
	slices.SortFunc(facts, func(a, b timeline.Package) int { return a.Versions.GetFirst() - b.Versions.GetFirst() })
	h.packages[name] = facts
}

// isCommonClass reports whether nearly every program uses a class, or one that extends it.
func isCommonClass(name string, c *timeline.Class) bool {
	switch classfile.GetPackage(name) {
	case "java/io", "java/lang", "java/lang/annotation", "java/lang/constant", "java/lang/invoke", "java/lang/ref",
		"java/lang/reflect", "java/lang/runtime", "java/math", "java/net", "java/nio", "java/nio/channels",
		"java/nio/charset", "java/nio/file", "java/security", "java/text", "java/time", "java/util",
		"java/util/concurrent", "java/util/concurrent/atomic", "java/util/concurrent/locks", "java/util/function",
		"java/util/logging", "java/util/regex", "java/util/stream":
		return c.GetSpan().Visible != 0 || name == "java/lang/AbstractStringBuilder"
	}
	return false
}
