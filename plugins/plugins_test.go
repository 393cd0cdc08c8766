// Package plugins_test runs the Maven and Gradle plugins in real multi-module builds.
package plugins_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tass/internal/devtools/testenv"
	"tass/internal/scaffold"
)

var (
	full    = flag.Bool("full", false, "run all of each script with every version of the build tools")
	android = flag.Bool("android", false, "also download the Android Gradle plugin, and test with it")
)

// buildRun is one script of testdata with one version of a build tool.
type buildRun struct {
	name, script string
	jdk          int
	// bin is the directory of the tool's command.
	bin string
	// isComplete is false if the script stops after the main scenarios, unless -full is set.
	isComplete bool
}

// Each script starts in a directory whose name has spaces and non-ASCII characters, with the files of
// testdata/sources.txtar. $REPOSITORY has the plugins, the binary and the libraries of testdata/libraries.txtar.
func TestPlugins(t *testing.T) {
	maven := filepath.Join(testenv.RequireTool(t, "maven-3.9.16"), "bin")
	gradle8 := filepath.Join(testenv.RequireTool(t, "gradle-8.11.1"), "..", "bin")
	gradle9 := filepath.Join(testenv.RequireTool(t, "gradle-9.3.1"), "..", "bin")
	systemMaven := testenv.RequireProgram(t, "mvn")
	repository, maven4 := createRepository(t)
	for _, run := range []buildRun{
		{"gradle-9", "gradle", 17, gradle9, true},
		{"gradle-8", "gradle", 8, gradle8, false},
		{"android", "android", 17, gradle8, true},
		{"maven-3.9", "maven", 8, maven, true},
		{"maven-4", "maven", 17, maven4, false},
		{"maven-system", "maven", 17, filepath.Dir(systemMaven), false},
	} {
		t.Run(run.name, func(t *testing.T) {
			if run.script == "android" && !*android {
				t.Skip("this downloads the Android Gradle plugin, so it runs only with -android")
			}
			t.Parallel()
			run.runScript(t, repository)
		})
	}
}

func (r buildRun) runScript(t *testing.T, repository string) {
	t.Helper()
	jdk := testenv.RequireJDK(t, r.jdk)
	testscript.Run(t, testscript.Params{
		Files: []string{filepath.Join("testdata", r.script+".txtar")},
		Setup: func(env *testscript.Env) error {
			env.Cd = filepath.Join(env.WorkDir, "my prøject 測試")
			if err := os.Rename(filepath.Join(env.WorkDir, "project"), env.Cd); err != nil {
				return err
			}
			path := []string{r.bin, filepath.Join(jdk, "bin"), os.Getenv("PATH")}
			env.Vars = append(env.Vars,
				"PATH="+strings.Join(path, string(os.PathListSeparator)), "JAVA_HOME="+jdk, "LC_ALL=C.UTF-8",
				"JDK8="+testenv.RequireJDK(t, 8), "JDK17="+testenv.RequireJDK(t, 17),
				"TOOL="+r.bin, "SYSTEM_PATH="+os.Getenv("PATH"), "REPOSITORY="+repository, "MAVEN_OPTS="+jvmOptions,
				"GRADLE_OPTS="+jvmOptions, "GRADLE_USER_HOME="+filepath.Join(env.WorkDir, "gradle-home"),
				"TASS_CACHE_DIR="+filepath.Join(env.WorkDir, "cache"))
			if r.script != "maven" {
				stop := exec.Command(filepath.Join(r.bin, "gradle"), "--stop")
				stop.Env = env.Vars
				env.Defer(func() { _ = stop.Run() }) // a daemon that survives exits after its idle timeout
			}
			return extractArchive(t, "sources", env.Cd)
		},
		Condition: func(name string) (bool, error) {
			conditions := map[string]bool{"complete": r.isComplete || *full, r.name: true}
			return conditions[name], nil
		},
	})
}

func TestDocsHaveTheBlocksOfInit(t *testing.T) {
	for buildFile, language := range map[string]string{"pom.xml": "xml", "build.gradle": "kotlin"} {
		directory := t.TempDir()
		requireNoError(t, os.WriteFile(filepath.Join(directory, buildFile), []byte("<project/>"), 0o666))
		draft, err := scaffold.New(directory)
		requireNoError(t, err)
		_, block, _ := strings.Cut(draft.FormatPluginBlocks(scaffold.DevelopmentVersion), "\n")
		for _, page := range []string{"../README.md", "../docs/plugins.md"} {
			if !strings.Contains(testenv.ReadText(t, page), "```"+language+"\n"+block+"```") {
				t.Errorf("%s does not contain\n%s", page, block)
			}
		}
	}
}
