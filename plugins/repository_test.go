package plugins_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/zeebo/xxh3"
	"golang.org/x/tools/txtar"

	"tass/internal/devtools/testenv"
	"tass/internal/devtools/toolchain"
)

const jvmOptions = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:auto"

// createRepository returns a Maven repository with all that the scripts need, so that they run offline,
// and the directory of Maven 4's command.
func createRepository(t *testing.T) (repository, maven4 string) {
	t.Helper()
	jdk := testenv.RequireJDK(t, 17)
	repository = t.TempDir()
	requireNoError(t, os.CopyFS(repository, os.DirFS(downloadArtifacts(t))))
	runCommand(t, "", "go", "run", "tass/internal/devtools/release", "-repository", repository, "1.2.3",
		runtime.GOOS+"/"+runtime.GOARCH)

	// Each library is ARTIFACT/VERSION, with its POM and its sources.
	libraries := filepath.Join(repository, "demo")
	requireNoError(t, extractArchive(t, "libraries", libraries))
	runCommand(t, libraries, filepath.Join(jdk, "bin", "java"), "-XX:TieredStopAtLevel=1", "Packager.java")

	home := t.TempDir()
	archives, _ := filepath.Glob(filepath.Join(repository, "org/apache/maven/apache-maven/*/*.tar.gz"))
	runCommand(t, home, testenv.RequireProgram(t, "tar"), "--strip-components=1", "-xf", archives[0])
	return repository, filepath.Join(home, "bin")
}

// downloadArtifacts returns a local repository in which testdata/downloads.txtar has been built. It
// uses the system's Maven and JDK, which have the machine's proxy and certificates.
func downloadArtifacts(t *testing.T) string {
	t.Helper()
	name := fmt.Sprintf("maven-repository-%x", xxh3.HashString(testenv.ReadText(t, "testdata/downloads.txtar")))
	repository, err := toolchain.BuildOnce(name, func(path string) error {
		project := t.TempDir()
		requireNoError(t, extractArchive(t, "downloads", project))
		runCommand(t, project, "mvn", "--batch-mode", "--quiet", "-Dmaven.repo.local="+path, "package")
		return nil
	})
	requireNoError(t, err)
	return repository
}

func extractArchive(t *testing.T, name, directory string) error {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(testenv.ReadText(t, filepath.Join("testdata", name+".txtar")))))
	if err != nil {
		return err
	}
	return os.CopyFS(directory, files)
}

func runCommand(t *testing.T, directory, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = directory
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
