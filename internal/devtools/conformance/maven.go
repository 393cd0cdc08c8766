package conformance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// RunMaven runs the mvn on the PATH for the project in directory.
func RunMaven(directory string, args ...string) error {
	maven := exec.Command("mvn", append([]string{"--batch-mode", "--quiet"}, args...)...)
	maven.Dir = directory
	if output, err := RunCommand(maven); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// CopyArtifacts has Maven copy into directory each GROUP:ARTIFACT:VERSION[:TYPE] of coordinates and, if
// isTransitive, their run-time dependencies.
func CopyArtifacts(directory string, coordinates []string, isTransitive bool) error {
	if err := os.MkdirAll(directory, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(
		filepath.Join(directory, "pom.xml"),
		formatPOM(coordinates, isTransitive),
		0o644,
	); err != nil {
		return err
	}
	return RunMaven(directory, "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
		"-DincludeScope=runtime", "-DoutputDirectory=.")
}

func formatPOM(coordinates []string, isTransitive bool) []byte {
	pom := []byte("<project><modelVersion>4.0.0</modelVersion>" +
		"<groupId>tass</groupId><artifactId>program</artifactId><version>1</version><dependencies>")
	for _, coordinate := range coordinates {
		pom = append(pom, "<dependency>"...)
		for i, value := range strings.SplitN(coordinate, ":", 4) {
			pom = fmt.Appendf(pom, "<%s>%s</%[1]s>", []string{"groupId", "artifactId", "version", "type"}[i], value)
		}
		if !isTransitive {
			pom = append(pom,
				"<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"...)
		}
		pom = append(pom, "</dependency>"...)
	}
	return append(pom, "</dependencies></project>"...)
}
