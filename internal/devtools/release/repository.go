package main

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"tass/internal/atomicfile"
)

// repository is a directory with Maven's layout. All artifacts have the group tass and one version.
type repository struct{ directory, version string }

const pomFormat = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>tass</groupId>
  <artifactId>%s</artifactId>
  <version>%s</version>
  %s
</project>
`

// writeRepository adds the plugins, and the binary of each target, to the Maven repository in directory.
func writeRepository(directory, version string, targets []target) error {
	r := repository{directory, version}
	for _, p := range plugins {
		jar, err := p.buildJar(version)
		if err != nil {
			return err
		}
		if err := r.writeFile("tass-"+p.name+"-plugin", ".jar", jar); err != nil {
			return err
		}
	}
	for _, t := range targets {
		binary, err := t.buildBinary(version)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.goos, t.goarch, err)
		}
		if err := r.writeFile("tass", "-"+t.getClassifier()+".exe", binary.data); err != nil {
			return err
		}
	}
	const pomPackaging = "<packaging>pom</packaging>"
	// Gradle finds the jar of a plugin id through this marker.
	marker := pomPackaging + "<dependencies><dependency><groupId>tass</groupId>" +
		"<artifactId>tass-gradle-plugin</artifactId><version>" + version + "</version></dependency></dependencies>"
	err := cmp.Or(
		r.writePOM("tass", pomPackaging),
		r.writePOM("tass-maven-plugin", "<packaging>maven-plugin</packaging>"),
		r.writePOM("tass-gradle-plugin", "<packaging>jar</packaging>"),
		r.writePOM("tass.gradle.plugin", marker),
	)
	if err == nil {
		fmt.Printf("wrote version %s to %s\n", version, filepath.Join(directory, "tass"))
	}
	return err
}

// getClassifier returns what Binary.getClassifier in plugins/common does on the target.
func (t target) getClassifier() string {
	return strings.NewReplacer("darwin", "osx", "amd64", "x86_64", "arm64", "aarch_64").Replace(t.goos + "-" + t.goarch)
}

func (r repository) writePOM(artifact, elements string) error {
	return r.writeFile(artifact, ".pom", fmt.Appendf(nil, pomFormat, artifact, r.version, elements))
}

// writeFile also writes the checksum that Maven expects from a remote repository.
func (r repository) writeFile(artifact, suffix string, data []byte) error {
	path := filepath.Join(r.directory, "tass", artifact, r.version, artifact+"-"+r.version+suffix)
	return cmp.Or(writeBytes(path, data), writeBytes(path+".sha1", fmt.Appendf(nil, "%x", sha1.Sum(data))))
}

func writeBytes(path string, data []byte) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
