// Release builds the archives of a release of tass with their checksums, or its Maven artifacts: the
// plugins and a binary for each target.
//
//	go run ./internal/devtools/release [-o DIR] VERSION [OS/ARCH...]
//	go run ./internal/devtools/release -repository DIR VERSION [OS/ARCH...]
//	go run ./internal/devtools/release -install
//
// One commit and one version of Go give the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"tass/internal/atomicfile"
	"tass/internal/scaffold"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

var errUsage = errors.New("usage: go run ./internal/devtools/release [-o DIR | -repository DIR] VERSION " +
	"[OS/ARCH...], with a version such as 1.2.3, or go run ./internal/devtools/release -install")

func main() {
	dir := flag.String("o", "dist", "the directory for the archives")
	repository := flag.String("repository", "", "write the Maven artifacts to this repository, and no archives")
	install := flag.Bool("install", false, "write this machine's Maven artifacts to ~/.m2/repository")
	flag.Parse()
	var err error
	switch {
	case *install:
		err = installPlugins(flag.Args())
	case *repository != "":
		err = buildRepository(*repository, flag.Args())
	default:
		err = buildRelease(*dir, flag.Args())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func parseArguments(args []string) (version string, targets []target, err error) {
	if len(args) == 0 || !regexp.MustCompile(`^v?\d[\w.+-]*$`).MatchString(args[0]) {
		return "", nil, errUsage
	}
	names := args[1:]
	if len(names) == 0 {
		names = strings.Fields(allTargets)
	}
	for _, name := range names {
		goos, goarch, _ := strings.Cut(name, "/")
		targets = append(targets, target{goos, goarch})
	}
	return strings.TrimPrefix(args[0], "v"), targets, nil
}

func installPlugins(args []string) error {
	if len(args) > 0 {
		return errUsage
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	directory := filepath.Join(home, ".m2", "repository")
	return writeRepository(directory, scaffold.DevelopmentVersion, []target{{runtime.GOOS, runtime.GOARCH}})
}

func buildRepository(directory string, args []string) error {
	version, targets, err := parseArguments(args)
	if err != nil {
		return err
	}
	return writeRepository(directory, version, targets)
}

func buildRelease(dir string, args []string) error {
	version, targets, err := parseArguments(args)
	if err != nil {
		return err
	}
	var sums strings.Builder
	for _, t := range targets {
		files, err := t.buildEntries(version)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.goos, t.goarch, err)
		}
		extension, writeArchive := t.getArchiveFormat()
		archive := "tass_" + version + "_" + t.goos + "_" + t.goarch + extension
		hash := sha256.New()
		write := func(w io.Writer) error { return writeArchive(io.MultiWriter(w, hash), files) }
		if err := atomicfile.Write(filepath.Join(dir, archive), write); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", hash.Sum(nil), archive)
		fmt.Println(filepath.Join(dir, archive))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), []byte(sums.String()), 0o666)
}
