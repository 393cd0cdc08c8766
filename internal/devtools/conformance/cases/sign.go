package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/devtools/conformance"
)

// signJar applies the sign lines of a tree to its jar. unpatched has the entries before the patch lines. The keys are
// in workDirectory.
func (c linkageCase) signJar(workDirectory, jar, tree string, unpatched map[string][]byte) error {
	for _, setting := range c.listTreeSettings("sign", tree) {
		final, err := readJar(jar)
		if err != nil {
			return err
		}
		words := strings.Fields(setting)
		toSign := maps.Clone(final)
		var flags []string
		for _, option := range words[1:] {
			switch option {
			case "before-manifest":
				toSign[manifestPath] = []byte("Manifest-Version: 1.0\r\n\r\n")
			case "before-patch":
				maps.Copy(toSign, unpatched)
			case "sha1":
				flags = []string{"-digestalg", "SHA-1", "-sigalg", "SHA1withRSA"}
			default:
				return fmt.Errorf("sign option is %q, expected before-manifest, before-patch or sha1", option)
			}
		}
		if err := c.writeEntries(jar, toSign); err != nil {
			return err
		}
		if err := c.runJarsigner(workDirectory, jar, words[0], flags); err != nil {
			return err
		}
		signed, err := readJar(jar)
		if err != nil {
			return err
		}
		for name, content := range final {
			if !bytes.Equal(content, toSign[name]) {
				signed[name] = content
			}
		}
		if err := c.writeEntries(jar, signed); err != nil {
			return err
		}
	}
	return nil
}

// runJarsigner generates the key of signer in workDirectory, unless it exists.
func (c linkageCase) runJarsigner(workDirectory, jar, signer string, flags []string) error {
	jdk, err := conformance.InstallJDK(c.release)
	if err != nil {
		return err
	}
	keystore := filepath.Join(workDirectory, signer+".keystore")
	options := append(
		strings.Fields("-J-XX:TieredStopAtLevel=1 -storepass testing -keypass testing -keystore"),
		keystore,
	)
	if _, err := os.Stat(keystore); errors.Is(err, fs.ErrNotExist) {
		key := strings.Fields("-genkeypair -keyalg RSA -validity 36500 -alias " + signer + " -dname CN=" + signer)
		if _, err := conformance.RunCommand(jdk.NewCommand("keytool", slices.Concat(key, options)...)); err != nil {
			return err
		}
	}
	_, err = conformance.RunCommand(
		jdk.NewCommand("jarsigner", slices.Concat(options, flags, []string{jar, signer})...),
	)
	return err
}

func readJar(jar string) (map[string][]byte, error) {
	r, err := zip.OpenReader(jar)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	entries := map[string][]byte{}
	for _, f := range r.File {
		if entries[f.Name], err = fs.ReadFile(r, f.Name); err != nil {
			return nil, err
		}
	}
	return entries, nil
}
