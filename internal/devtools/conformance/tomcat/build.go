package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"tass/internal/devtools/conformance"
)

// buildDeployments writes app.war, container.jar and the sources of each deployment into a directory of its
// own, and returns those. Their packages differ, so one run of javac compiles a version of all.
func buildDeployments(jdk conformance.JDK, directory string, deployments []*deployment) ([]string, error) {
	for _, v := range []version{current, old} {
		if err := compileVersion(jdk, filepath.Join(directory, string(v)), deployments, v); err != nil {
			return nil, err
		}
	}
	var directories []string
	for _, d := range deployments {
		files, err := d.createFiles(directory)
		if err != nil {
			return nil, err
		}
		directories = append(directories, filepath.Join(directory, d.name))
		if err := os.CopyFS(filepath.Join(directory, d.name), files); err != nil {
			return nil, err
		}
	}
	return directories, nil
}

func compileVersion(jdk conformance.JDK, directory string, deployments []*deployment, v version) error {
	sources := fstest.MapFS{}
	for _, d := range deployments {
		for name, text := range d.sources[v] {
			sources[toPath(name)+".java"] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	sources["sources.txt"] = &fstest.MapFile{Data: []byte(strings.Join(slices.Sorted(maps.Keys(sources)), "\n"))}
	if err := os.CopyFS(directory, sources); err != nil {
		return err
	}
	javac := jdk.NewCommand("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none",
		"-cp", conformance.ServletAPI, "@sources.txt")
	javac.Dir = directory
	_, err := conformance.RunCommand(javac)
	return err
}

func toPath(className string) string { return strings.ReplaceAll(className, ".", "/") }

// createFiles packs d from the classes that were compiled into directory.
func (d *deployment) createFiles(directory string) (fstest.MapFS, error) {
	contents := map[location]fstest.MapFS{warClasses: {}, warLibrary: {}, container: {}}
	for _, c := range d.classFiles {
		data, err := os.ReadFile(filepath.Join(directory, string(c.version), toPath(c.name)+".class"))
		if err != nil {
			return nil, err
		}
		contents[c.location][toPath(c.name)+".class"] = &fstest.MapFile{Data: data}
	}
	for _, r := range d.resources {
		contents[r.location][r.path] = &fstest.MapFile{Data: []byte(r.text)}
	}
	libraryJar, libraryErr := createZip(contents[warLibrary])
	containerJar, containerErr := createZip(contents[container])
	warFiles := fstest.MapFS{"WEB-INF/lib/library.jar": libraryJar, "WEB-INF/web.xml": {Data: []byte(d.webXML)}}
	for path, file := range contents[warClasses] {
		warFiles["WEB-INF/classes/"+path] = file
	}
	war, warErr := createZip(warFiles)
	files := fstest.MapFS{"app.war": war, "container.jar": containerJar}
	for name, text := range d.sources[current] {
		files[fmt.Sprintf("src/%s.java", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return files, errors.Join(libraryErr, containerErr, warErr)
}

func createZip(files fstest.MapFS) (*fstest.MapFile, error) {
	var buffer bytes.Buffer
	writer := zip.NewWriter(&buffer)
	err := errors.Join(writer.AddFS(files), writer.Close())
	return &fstest.MapFile{Data: buffer.Bytes()}, err
}
