package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tass/internal/devtools/conformance"
)

// mutation removes or replaces one jar of an application. The zero value leaves it intact.
type mutation struct {
	// jar is an entry of the application's zip file, and replacement the path of its old version, or "".
	jar, replacement string
}

var versionSuffix = regexp.MustCompile(`-\d.*`)

func getArtifactID(jar string) string { return versionSuffix.ReplaceAllString(filepath.Base(jar), "") }

func (m mutation) String() string {
	switch {
	case m.jar == "":
		return "intact"
	case m.replacement == "":
		return "remove-" + getArtifactID(m.jar)
	}
	return "replace-" + strings.TrimSuffix(filepath.Base(m.replacement), ".jar")
}

// listMutations returns the zero mutation, the removal of each jar of the zip file at intactPath, and its replacement
// by the version in oldversions.
func (a *application) listMutations(intactPath string) ([]mutation, error) {
	directory, err := a.buildOnce("oldversions", func(path string) error {
		return conformance.CopyArtifacts(path, strings.Fields(readResource("oldversions/"+a.name+".txt")), false)
	})
	if err != nil {
		return nil, err
	}
	replacements, err := conformance.ListJars(directory)
	if err != nil {
		return nil, err
	}
	jars, err := listJarEntries(intactPath)
	mutations := []mutation{{}}
	for _, jar := range jars {
		mutations = append(mutations, mutation{jar: jar})
	}
	for _, replacement := range replacements {
		index := slices.IndexFunc(
			jars,
			func(jar string) bool { return getArtifactID(jar) == getArtifactID(replacement) },
		)
		if index < 0 {
			return nil, errors.Join(err, fmt.Errorf("%s has no version of %s", intactPath, filepath.Base(replacement)))
		}
		mutations = append(mutations, mutation{jars[index], replacement})
	}
	return mutations, err
}

func listJarEntries(zipPath string) (names []string, err error) {
	reader, err := zip.OpenReader(zipPath)
	if err != nil {
		return nil, err
	}
	for _, file := range reader.File {
		if path.Ext(file.Name) == ".jar" {
			names = append(names, file.Name)
		}
	}
	return names, reader.Close()
}

// writeMutant writes the mutated copy of the zip file at intactPath to mutantPath.
func (m mutation) writeMutant(intactPath, mutantPath string) error {
	reader, err := zip.OpenReader(intactPath)
	if err != nil {
		return err
	}
	defer reader.Close()
	return writeZip(mutantPath, func(w *zip.Writer) (err error) {
		for _, file := range reader.File {
			switch {
			case file.Mode().IsDir(): // Copy rejects a compressed directory entry
				_, createErr := w.Create(file.Name)
				err = errors.Join(err, createErr)
			case file.Name != m.jar:
				err = errors.Join(err, w.Copy(file))
			case m.replacement != "":
				err = errors.Join(err, m.writeReplacement(w))
			}
		}
		return err
	})
}

// writeReplacement does not compress the jar, as Spring Boot's launcher requires.
func (m mutation) writeReplacement(w *zip.Writer) error {
	data, err := os.ReadFile(m.replacement)
	if err != nil {
		return err
	}
	entry, err := w.CreateHeader(&zip.FileHeader{Name: path.Join(path.Dir(m.jar), filepath.Base(m.replacement))})
	if err != nil {
		return err
	}
	_, err = entry.Write(data)
	return err
}

func writeZip(zipPath string, addEntries func(*zip.Writer) error) error {
	file, err := os.Create(zipPath)
	if err != nil {
		return err
	}
	writer := zip.NewWriter(file)
	return errors.Join(addEntries(writer), writer.Close(), file.Close())
}

func extractZip(zipPath, directory string) error {
	reader, err := zip.OpenReader(zipPath)
	if err != nil {
		return err
	}
	return errors.Join(os.CopyFS(directory, reader), reader.Close())
}
