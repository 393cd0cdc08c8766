// Command genmodules writes the table of the built-in releases' system modules. It installs the pinned JDKs
// that it needs, and its output is reproducible.
//
//	go generate ./classfile/platform
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/platform/internal/index"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/moduletable"
	"tass/internal/atomicfile"
	"tass/internal/devtools/toolchain"
)

// imageReleases lists the releases that are read from a JDK. Each other release has its descriptors from
// ct.sym, and the providers of the next of these.
var imageReleases = []int{11, 17, 21, index.Newest}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: genmodules FILE")
	}
	releases := map[int]moduletable.Release{}
	for release := index.Newest; release >= jdk.FirstModular; release-- {
		r, err := readRelease(release, releases[release+1])
		if err != nil {
			log.Fatal(err)
		}
		releases[release] = r
	}
	for release, r := range releases {
		if next, hasImage := slices.BinarySearch(imageReleases, release); !hasImage && next > 0 {
			addUnlistedModules(r, releases[imageReleases[next-1]], releases[imageReleases[next]])
		}
	}
	err := atomicfile.Write(os.Args[1], func(w io.Writer) error {
		_, err := w.Write(moduletable.Encode(releases))
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}

// addUnlistedModules adds to r the modules that ct.sym omits, and that both adjacent images have.
func addUnlistedModules(r, before, after moduletable.Release) {
	for name, m := range after.Descriptors {
		if r.Descriptors[name].Name == "" && before.Descriptors[name].Name != "" {
			r.Descriptors[name] = m
		}
	}
}

func readRelease(release int, next moduletable.Release) (r moduletable.Release, err error) {
	if slices.Contains(imageReleases, release) {
		return readImage(release)
	}
	home, err := toolchain.InstallJDK(index.Newest)
	if err != nil {
		return r, err
	}
	symbols, err := jdk.OpenSymbolFile(jdk.Home{Dir: home}.GetSymbolFilePath())
	if err != nil {
		return r, err
	}
	library, err := symbols.Open(release)
	if err != nil {
		return r, err
	}
	return moduletable.Release{Descriptors: library.Modules, Providers: next.Providers}, nil
}

func readImage(release int) (r moduletable.Release, err error) {
	home, err := toolchain.InstallJDK(release)
	if err != nil {
		return r, err
	}
	library, err := jdk.OpenImage(filepath.Join(home, "lib", "modules"))
	if err != nil {
		return r, err
	}
	java := filepath.Join(home, "bin", "java")
	output, err := exec.CommandContext(context.Background(), java, "internal/genmodules/Providers.java").Output()
	if err != nil {
		return r, fmt.Errorf("%s: %w", java, err)
	}
	const base = "java.base"
	providers := map[string]string{}
	for line := range strings.Lines(string(output)) {
		if fields := strings.Fields(line); len(fields) == 2 && (providers[fields[0]] == "" || fields[1] == base) {
			providers[fields[0]] = fields[1]
		}
	}
	maps.DeleteFunc(providers, func(_, module string) bool { return module == base })
	return moduletable.Release{Descriptors: library.Modules, Providers: providers}, nil
}
