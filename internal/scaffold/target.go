package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tass/classfile/platform"
	"tass/config"
	"tass/internal/scaffold/build"
)

// target is the platform of a module. If it is unknown, reason explains why, and the class version applies.
type target struct {
	release, minAPI  int
	platform, reason string
}

func (t target) isKnown() bool { return t.release != 0 || t.platform != "" }

func (t target) String() string {
	switch {
	case t.minAPI != 0:
		return fmt.Sprint("Android ", t.minAPI)
	case t.platform != "":
		return filepath.Base(t.platform)
	}
	return fmt.Sprint("Java ", t.release)
}

// selectTarget prefers the platform that the code must run on to the release that it is compiled for.
func (p *plan) selectTarget(m build.Module) target {
	if m.Android != nil {
		return p.selectAndroidTarget(m)
	}
	release := m.Release.Number
	if m.Sniffer != nil {
		t := p.selectSnifferTarget(m.Sniffer.Signatures)
		if t.platform != "" || t.release != 0 && (release == 0 || t.release < release) {
			return t
		}
	}
	switch {
	case release == 0:
		return target{reason: m.Release.Reason}
	case release > platform.Newest:
		return target{reason: fmt.Sprintf("Java %d is not built into tass", release)}
	case release < platform.Oldest:
		p.Notef(`Java %d is not built into tass; replace release = %d by platform = "HOME OF ITS JDK"`,
			release, platform.Oldest)
	}
	return target{release: max(release, platform.Oldest)}
}

// toPortablePath replaces a prefix of path with the first of variables whose value is that prefix.
func (p *plan) toPortablePath(path string, variables ...string) string {
	for _, name := range variables {
		if rest, err := filepath.Rel(os.Getenv(name), path); err == nil && filepath.IsLocal(rest) {
			return "${" + name + "}/" + filepath.ToSlash(rest)
		}
	}
	p.Notef("the platform path is specific to this machine; start it with a variable, such as ${%s}", variables[0])
	return filepath.ToSlash(path)
}

// selectSnifferTarget selects one of the signatures, since a target is one
// platform: the first that is not a Java release, or else the lowest release.
func (p *plan) selectSnifferTarget(signatures []string) target {
	var targets []target
	for _, coordinates := range signatures {
		if t := p.resolveSignature(coordinates); t.isKnown() {
			targets = build.AppendUnique(targets, t)
		} else {
			p.Notef("cannot resolve Animal Sniffer's signature %s; set the module's release or platform", coordinates)
		}
	}
	if len(targets) == 0 {
		return target{}
	}
	slices.SortStableFunc(targets, func(a, b target) int { return a.release - b.release })
	for _, t := range targets[1:] {
		p.Notef("a module has several signatures; check against %s in a second run, with --release or --platform", t)
	}
	return targets[0]
}

// getLiteralCoordinatesPattern matches group:artifact, with an optional version.
var getLiteralCoordinatesPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\w.-]+):([\w.-]+)(?::([\w.-]*))?`)
})

func (p *plan) resolveSignature(coordinates string) target {
	match := getLiteralCoordinatesPattern().FindStringSubmatch(coordinates)
	if match == nil {
		return target{}
	}
	group, artifact, version := match[1], match[2], match[3]
	// java18 is Java 1.8, and java16-sun has Sun's internals too.
	name, _, _ := strings.Cut(artifact, "-")
	if number, ok := strings.CutPrefix(name, "java1"); ok {
		if release, err := config.ParseRelease(number); err == nil && platform.Oldest <= release && release <= 8 {
			return target{release: release}
		}
	}
	home, _ := os.UserHomeDir()
	mavenDir := filepath.Join(home, ".m2", "repository", strings.ReplaceAll(group, ".", "/"), artifact, version)
	gradleDir := filepath.Join(home, ".gradle", "caches", "modules-2", "files-2.1", group, artifact, version)
	for _, file := range slices.Concat(build.Glob(mavenDir, "*.signature"), build.Glob(gradleDir, "*/*.signature")) {
		p.Notef("copy %s into the repository, since only Animal Sniffer downloads it",
			filepath.Base(file))
		return target{platform: p.toPortablePath(file, "HOME", "USERPROFILE")}
	}
	for _, prefix := range []string{"android-api-level-", "gummy-bears-api-"} {
		if level, err := strconv.Atoi(strings.TrimPrefix(artifact, prefix)); err == nil && level > 0 {
			if path := p.findAndroidPlatform(); path != "" {
				return target{platform: path, minAPI: level}
			}
		}
	}
	// The platform names a missing file, so that tass check fails instead of checking against a larger API.
	if version == "" {
		p.Notef("copy the signature %s to %s.signature before tass check", coordinates, artifact)
		return target{platform: artifact + ".signature"}
	}
	p.Notef("download the signature before tass check: mvn dependency:get -Dartifact=%s:signature", match[0])
	file := filepath.Join(mavenDir, artifact+"-"+version+".signature")
	return target{platform: p.toPortablePath(file, "HOME", "USERPROFILE")}
}
