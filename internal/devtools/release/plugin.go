package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"

	"tass/internal/devtools/toolchain"
)

// plugin is a directory of plugins/, with the tool whose API it is compiled against.
type plugin struct {
	name, tool string
	// libraries are globs, relative to the tool.
	libraries []string
}

// Gradle is the older of the supported major versions, so that a newer API does not compile.
var plugins = []plugin{
	{"maven", "maven-3.9.16", []string{"lib/*.jar"}},
	{"gradle", "gradle-8.11.1", []string{"*.jar", "plugins/gradle-*.jar"}},
}

// buildJar compiles the plugin with plugins/common, for the oldest JDK that either build tool runs on.
func (p plugin) buildJar(version string) ([]byte, error) {
	output, err := os.MkdirTemp("", "tass-plugin")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(output) }()
	root, err := toolchain.FindRoot()
	if err != nil {
		return nil, err
	}
	directory := filepath.Join(root, "plugins", p.name)
	if err := p.compileSources(directory, output, version); err != nil {
		return nil, err
	}
	entries, err := readEntries([]fileSet{
		{output, "", "tass/plugin/*.class", 0o644}, {output, "", "tass/plugin/*/*.class", 0o644},
		{directory, "", "META-INF/*/*", 0o644},
	})
	if err != nil {
		return nil, err
	}
	for i := range entries {
		if err := expandTemplate(&entries[i], version); err != nil {
			return nil, err
		}
	}
	var jar bytes.Buffer
	err = writeZip(&jar, entries)
	return jar.Bytes(), err
}

func (p plugin) compileSources(directory, output, version string) error {
	jdk, err := toolchain.InstallJDK(17)
	if err != nil {
		return err
	}
	tool, err := toolchain.Install(p.tool)
	if err != nil {
		return err
	}
	versionFile := filepath.Join(output, "Version.java")
	const versionSource = "package tass.plugin; public interface Version { String VALUE = %q; }"
	if err := os.WriteFile(versionFile, fmt.Appendf(nil, versionSource, version), 0o666); err != nil {
		return err
	}
	classpath := strings.Join(listFiles(tool, p.libraries...), string(os.PathListSeparator))
	javac := exec.Command(filepath.Join(jdk, "bin", "javac"), "-J-XX:TieredStopAtLevel=1", "--release", "8",
		"-encoding", "UTF-8", "-g", "-proc:none", "-Xlint:all", "-Werror", "-cp", classpath, "-d", output, versionFile)
	javac.Args = append(javac.Args, listFiles(filepath.Dir(directory), "common/tass/plugin/*.java")...)
	javac.Args = append(javac.Args, listFiles(directory, "tass/plugin/*/*.java")...)
	if out, err := javac.CombinedOutput(); err != nil {
		return fmt.Errorf("compiling the %s plugin: %w\n%s", p.name, err, out)
	}
	return nil
}

func listFiles(directory string, patterns ...string) (files []string) {
	for _, pattern := range patterns {
		names, _ := fs.Glob(os.DirFS(directory), pattern) // the patterns are well-formed
		for _, name := range names {
			files = append(files, filepath.Join(directory, name))
		}
	}
	return files
}

// expandTemplate replaces an entry NAME.tmpl with NAME. The template's data is version.
func expandTemplate(entry *archiveEntry, version string) error {
	name, isTemplate := strings.CutSuffix(entry.name, ".tmpl")
	if !isTemplate {
		return nil
	}
	formatParameter := func(name, javaType, description string) string {
		return fmt.Sprintf("<parameter><name>%s</name><type>%s</type><description>%s</description></parameter>",
			name, javaType, description)
	}
	parsed, err := template.New(name).Funcs(template.FuncMap{"parameter": formatParameter}).Parse(string(entry.data))
	if err != nil {
		return err
	}
	var expanded bytes.Buffer
	err = parsed.Execute(&expanded, version)
	entry.name, entry.data = name, expanded.Bytes()
	return err
}
