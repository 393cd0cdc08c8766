package conformance

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tass/internal/devtools/toolchain"
)

// JDK is the home of a JDK.
type JDK string

// InstallJDK returns a release's JDK, installing it if necessary.
func InstallJDK(release int) (JDK, error) {
	home, err := toolchain.InstallJDK(release)
	return JDK(home), err
}

// ASM is the library with which the Java helpers edit class files.
const ASM = "/usr/share/java/asm-all.jar"

// InstallASM installs [ASM] if necessary.
func InstallASM() error { return InstallDebian("libasm-java", ASM) }

// InstallDebian installs a Debian package, unless file exists.
func InstallDebian(name, file string) error {
	if _, err := os.Stat(file); err == nil {
		return nil
	}
	if _, err := RunCommand(exec.Command("apt-get", "install", "--yes", "--no-install-recommends", name)); err != nil {
		return fmt.Errorf("install Debian's %s, as root and after apt-get update: %w", name, err)
	}
	return nil
}

// NewCommand prepares to run one of the JDK's programs.
func (j JDK) NewCommand(program string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(string(j), "bin", program), args...)
}

//go:embed Linker.java
var sharedJava embed.FS

// Compile unpacks the Java files of sources, and Linker.java, into dir and
// compiles them there against libraries. Any warning is an error.
func (j JDK) Compile(sources fs.FS, dir string, libraries ...string) error {
	if err := errors.Join(os.CopyFS(dir, sources), os.CopyFS(dir, sharedJava)); err != nil {
		return err
	}
	files, err := findFiles(dir, ".java")
	if err != nil {
		return err
	}
	flags := []string{"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-Xlint:all", "-Werror", "-d", dir}
	flags = append(flags, "-cp", JoinClasspath(append(libraries, dir)...))
	_, err = RunCommand(j.NewCommand("javac", append(flags, files...)...))
	return err
}

// NewJVMCommand prepares to run a JVM, tuned for short runs, in which Linker.java works.
func (j JDK) NewJVMCommand(args ...string) *exec.Cmd {
	return j.NewCommand("java", append([]string{
		"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		// This is the default, but the environment could say otherwise.
		"-Xverify:remote",
		// Java 8 has no modules to open.
		"-XX:+IgnoreUnrecognizedVMOptions", "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
	}, args...)...)
}

// JoinClasspath joins paths as java -cp takes them.
func JoinClasspath(paths ...string) string { return strings.Join(paths, string(os.PathListSeparator)) }
