// Package othertools runs the tools that tass is compared with: Animal Sniffer,
// from Debian's package, each JDK's own jdeps, and missinglink.
package othertools

import (
	"embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

//go:embed Sniffer.java
var sources embed.FS

const (
	snifferPackage = "libanimal-sniffer-java"
	snifferJar     = "/usr/share/java/animal-sniffer.jar"
	// snifferRelease is the Java that Animal Sniffer runs on, whatever the target.
	snifferRelease = 17
)

// Sniffer is Animal Sniffer, ready to run.
type Sniffer struct {
	// ReadsAllClasses makes it read classes from after Java 8 too, at some cost in time.
	ReadsAllClasses bool

	jdk       conformance.JDK
	classpath string
}

// InstallSniffer installs Animal Sniffer if necessary, and compiles its driver into dir.
func InstallSniffer(dir string) (*Sniffer, error) {
	if err := conformance.InstallDebian(snifferPackage, snifferJar); err != nil {
		return nil, err
	}
	jdk, err := conformance.InstallJDK(snifferRelease)
	if err != nil {
		return nil, err
	}
	s := &Sniffer{jdk: jdk, classpath: conformance.JoinClasspath(dir, snifferJar, conformance.ASM)}
	return s, jdk.Compile(sources, dir, snifferJar, conformance.ASM)
}

// NewCommand prepares a check of inputs against a release and libraries.
func (s *Sniffer) NewCommand(release int, inputs, libraries []string) (*exec.Cmd, error) {
	signature, err := s.buildSignature(release)
	mode := "check"
	if s.ReadsAllClasses {
		mode = "check-all"
	}
	inputPaths := conformance.JoinClasspath(inputs...)
	libraryPaths := conformance.JoinClasspath(libraries...)
	return s.newJavaCommand(mode, signature, inputPaths, libraryPaths), err
}

func (s *Sniffer) newJavaCommand(args ...string) *exec.Cmd {
	return s.jdk.NewCommand("java", append([]string{"-cp", s.classpath, "Sniffer"}, args...)...)
}

// buildSignature returns the path of a release's signature file. It is made from
// that JDK once, and kept.
func (s *Sniffer) buildSignature(release int) (string, error) {
	return toolchain.BuildOnce(fmt.Sprintf("java%d.signature", release), func(path string) error {
		jdk, err := conformance.InstallJDK(release)
		if err != nil {
			return err
		}
		classes := filepath.Join(string(jdk), "jre", "lib")
		if release > 8 {
			classes = filepath.Join(filepath.Dir(path), "image")
			image := filepath.Join(string(jdk), "lib", "modules")
			extract := jdk.NewCommand("jimage", "extract", "--dir", classes, image)
			if _, err := conformance.RunCommand(extract); err != nil {
				return err
			}
		}
		_, err = conformance.RunCommand(s.newJavaCommand("sign", path, classes))
		return err
	})
}

// NewJdepsCommand prepares a search by a release's jdeps for classes that inputs need
// and that neither the release nor libraries have. Each is a line of its
// output that ends in "not found".
func NewJdepsCommand(release int, inputs, libraries []string) (*exec.Cmd, error) {
	jdk, err := conformance.InstallJDK(release)
	args := []string{"--multi-release", strconv.Itoa(release), "--missing-deps"}
	if release == 8 {
		args = []string{"-verbose:class"}
	}
	if len(libraries) > 0 {
		args = append(append(args, "-cp", conformance.JoinClasspath(libraries...)), inputs...)
	} else {
		// As arguments, modular jars would be resolved as modules, which fails.
		args = append(args, "-cp", conformance.JoinClasspath(inputs...), "-include", ".*")
	}
	return jdk.NewCommand("jdeps", args...), err
}
