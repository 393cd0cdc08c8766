// Package scaffold generates an initial .tass.toml from the build files of a repository.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/config"
	"tass/internal/scaffold/build"
	"tass/internal/scaffold/gradle"
	"tass/internal/scaffold/maven"
)

// Draft is a configuration file that has yet to be saved.
type Draft struct {
	Text string
	// Summary describes the detected modules, and Notes the required manual steps. Text includes both.
	Summary string
	Notes   []string
	tools   []string
}

// New generates the configuration for the repository in dir.
func New(dir string) (*Draft, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	b := &build.Build{Root: root}
	tools, err := readBuilds(b)
	if err != nil {
		return nil, err
	}
	b.Modules = slices.DeleteFunc(b.Modules, func(m build.Module) bool { return len(m.Classes) == 0 })
	p := newPlan(b)
	summary := p.formatSummary(tools)
	return &Draft{p.renderDocument(summary), summary, b.Notes, tools}, nil
}

// Save creates the file at path, and fails if path exists.
func (d *Draft) Save(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; use tass init --print to print a new configuration", path)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(d.Text)
	if err = cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// readBuilds reads the build in the root or, if there is none, those in its direct subdirectories.
// It returns the names of the build tools.
func readBuilds(b *build.Build) (tools []string, err error) {
	dirs := []string{b.Root}
	if !maven.HasBuild(b.Root) && !gradle.HasBuild(b.Root) {
		dirs = build.Glob(b.Root, "[^.]*")
	}
	for _, dir := range dirs {
		switch {
		case maven.HasBuild(dir) && !prefersGradle(b, dir):
			tools = build.AppendUnique(tools, "Maven")
			if err == nil {
				err = maven.ReadBuild(b, dir)
			}
		case gradle.HasBuild(dir):
			tools = build.AppendUnique(tools, "Gradle")
			gradle.ReadBuild(b, dir)
		}
	}
	if len(tools) == 0 {
		b.Notef("there is no pom.xml and no Gradle script here")
		b.Modules = []build.Module{detectModule(b.Root)}
	}
	return tools, err
}

// prefersGradle selects the tool that has been run or, before any build, the one that has a wrapper.
func prefersGradle(b *build.Build, dir string) bool {
	if !gradle.HasBuild(dir) {
		return false
	}
	hasOutput := func(output string) bool {
		return len(build.Glob(dir, output))+len(build.Glob(dir, "*/"+output)) > 0
	}
	hasOnlyGradleWrapper := build.Exists(filepath.Join(dir, "gradlew")) && !build.Exists(filepath.Join(dir, "mvnw"))
	prefers := !hasOutput("target/classes") && (hasOutput("build/classes") || hasOnlyGradleWrapper)
	tool := "Maven"
	if prefers {
		tool = "Gradle"
	}
	b.Notef("there is both a Maven and a Gradle build; the inputs are those of %s", tool)
	return prefers
}

// detectModule returns a module with the output directories of sbt, Ant, IntelliJ or Eclipse.
func detectModule(dir string) build.Module {
	m := build.Module{
		File:    filepath.Join(dir, config.FileName),
		Release: build.NewUnknownRelease("there is no Maven or Gradle build"),
	}
	const outputPatterns = "target/classes target/scala-*/classes build/classes out/production/* out classes bin"
	for pattern := range strings.FieldsSeq(outputPatterns) {
		m.Classes = slices.DeleteFunc(build.Glob(dir, pattern), func(dir string) bool { return !build.HasClasses(dir) })
		if len(m.Classes) > 0 {
			break
		}
	}
	m.AddSources(build.ListDefaultSourceDirs(dir, "main"))
	return m
}
