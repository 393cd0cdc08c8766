package othertools

import (
	"embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tass/internal/devtools/conformance"
)

//go:embed ConflictCounter.java
var missinglinkSources embed.FS

// NewMissinglinkCommand installs missinglink in directory, and prepares a run on Java 17 that prints the number of
// conflicts of each of classpaths, as ConflictCounter.java describes.
func NewMissinglinkCommand(directory string, classpaths, providedJars []string) (*exec.Cmd, error) {
	// The ASM version that missinglink declares cannot read the classes of Java 17.
	libraries := []string{filepath.Join(directory, "missinglink-core-0.2.2.jar"), conformance.ASM}
	classes, listPath := filepath.Join(directory, "classes"), filepath.Join(directory, "classpaths.txt")
	jdk, err := conformance.InstallJDK(17)
	err = errors.Join(err, conformance.InstallASM(),
		conformance.CopyArtifacts(directory, []string{"com.spotify:missinglink-core:0.2.2"}, false),
		os.WriteFile(listPath, []byte(strings.Join(classpaths, "\n")), 0o644),
		jdk.Compile(missinglinkSources, classes, libraries...))
	return jdk.NewCommand("java", "-cp", conformance.JoinClasspath(append(libraries, classes)...),
		"ConflictCounter", conformance.JoinClasspath(providedJars...), listPath), err
}
