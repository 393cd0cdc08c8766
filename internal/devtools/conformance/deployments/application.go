package main

import (
	"archive/zip"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

//go:embed jvm oldversions service.txtar
var resources embed.FS

const release = 17

// application is a real application, packed as one zip file.
type application struct {
	name, fileName string
	// build writes the zip file.
	build func(path string) error
	// prepareRun returns the arguments of java that run the zip file at path. It may write into directory.
	prepareRun func(path, directory string) ([]string, error)
	// A server succeeds if its response to requestPath has expectedText. A command has neither, and an exit status.
	requestPath, expectedText string
	// containerJars is the class path of the application's container, and checkFlags has the flags of tass check.
	containerJars, checkFlags []string
	// ownCode is the entry of the zip file from which missinglink starts.
	ownCode string
}

var applications = []*application{
	{
		name: "maven", fileName: "maven.zip", build: packMaven, prepareRun: prepareMaven,
		ownCode:    "lib/maven-embedder-3.9.16.jar",
		checkFlags: []string{"--complete", "--entry", "org.apache.maven.cli.MavenCli.main"},
	},
	{
		name: "war", fileName: "hawtio.war", build: downloadWar, prepareRun: prepareTomcat,
		requestPath: "/jolokia/version", expectedText: `"status":200`, ownCode: "WEB-INF/lib/hawtio-system-4.2.0.jar",
		// The war has no classes of its own, so without an entry all its libraries are checked in full.
		containerJars: tomcatJars, checkFlags: []string{"--entry", "io.hawt.HawtioContextListener"},
	},
	{
		name: "boot", fileName: "service.jar", build: buildService,
		prepareRun:  func(path, _ string) ([]string, error) { return []string{"-jar", path}, nil },
		requestPath: "/items/first", expectedText: `"name":"first"`, ownCode: "BOOT-INF/classes",
	},
}

var tomcatJars = conformance.ListTomcatJars()

// buildOnce caches a file of the application beside the tools.
func (a *application) buildOnce(name string, create func(path string) error) (string, error) {
	return toolchain.BuildOnce(filepath.Join("deployments", a.name, name), create)
}

// listTassArguments returns the arguments that tass check and tass modules share, for the zip file at path.
func (a *application) listTassArguments(path string) []string {
	arguments := []string{"--release", strconv.Itoa(release)}
	if a.containerJars != nil {
		arguments = append(arguments, "--classpath", conformance.JoinClasspath(a.containerJars...))
	}
	return append(arguments, path)
}

func packMaven(path string) error {
	home, err := conformance.Maven.Install()
	if err != nil {
		return err
	}
	return writeZip(path, func(w *zip.Writer) error { return w.AddFS(os.DirFS(home)) })
}

// prepareMaven returns what bin/mvn passes to java, for a project without sources.
func prepareMaven(path, directory string) ([]string, error) {
	const pom = "<project><modelVersion>4.0.0</modelVersion>" +
		"<groupId>tass</groupId><artifactId>empty</artifactId><version>1</version></project>"
	home := filepath.Join(directory, "maven")
	err := errors.Join(extractZip(path, home), os.WriteFile(filepath.Join(directory, "pom.xml"), []byte(pom), 0o644))
	return []string{
		"-cp", filepath.Join(home, "boot", "*"), "-Dclassworlds.conf=" + filepath.Join(home, "bin", "m2.conf"),
		"-Dmaven.home=" + home, "-Dlibrary.jansi.path=" + filepath.Join(home, "lib", "jansi-native"),
		"-Dmaven.multiModuleProjectDirectory=" + directory, "-Duser.home=" + directory,
		"org.codehaus.plexus.classworlds.launcher.Launcher", "--offline", "--errors", "validate",
	}, err
}

func downloadWar(path string) error {
	directory := filepath.Dir(path)
	if err := conformance.CopyArtifacts(directory, []string{"io.hawt:hawtio-war:4.2.0:war"}, false); err != nil {
		return err
	}
	return os.Rename(filepath.Join(directory, "hawtio-war-4.2.0.war"), path)
}

func prepareTomcat(path, directory string) ([]string, error) {
	classes, err := toolchain.BuildOnce(filepath.Join("deployments", "server"), func(path string) error {
		return compileHelper("jvm", path, tomcatJars)
	})
	return []string{
		"-cp", conformance.JoinClasspath(append([]string{classes}, tomcatJars...)...),
		"-Dhawtio.authenticationEnabled=false", "-Dhawtio.localAddressProbing=false", "WarServer", directory, path,
	}, err
}

// compileHelper compiles the Java sources in the resource directory name into outputDirectory.
func compileHelper(name, outputDirectory string, libraries []string) error {
	jdk, err := conformance.InstallJDK(release)
	if err != nil {
		return err
	}
	sources, err := fs.Sub(resources, name)
	if err != nil {
		return err
	}
	return jdk.Compile(sources, outputDirectory, libraries...)
}

func buildService(path string) error {
	files, err := txtar.FS(txtar.Parse([]byte(readResource("service.txtar"))))
	if err != nil {
		return err
	}
	directory := filepath.Dir(path)
	if err := os.CopyFS(directory, files); err != nil {
		return err
	}
	if err := conformance.RunMaven(directory, "package"); err != nil {
		return err
	}
	return os.Rename(filepath.Join(directory, "target", "service-1.jar"), path)
}

func readResource(name string) string {
	text, err := resources.ReadFile(name)
	if err != nil {
		panic(err) // the resource is not embedded
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
