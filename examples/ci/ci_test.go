// Package ci_test runs the recipes of docs/ci.md with the real tools.
package ci_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"tass/internal/devtools/testenv"
)

var full = flag.Bool("full", false, "also test Gradle's Kotlin DSL, which is slow to compile")

func TestDocsContainRecipes(t *testing.T) {
	page := testenv.ReadText(t, "../../docs/ci.md")
	recipes := []string{"build.gradle", "build.gradle.kts", "maven-profile.xml", "github.yml", "gitlab.yml"}
	for _, recipe := range recipes {
		if !strings.Contains(page, "\n"+testenv.ReadText(t, recipe)+"```") {
			t.Errorf("docs/ci.md does not contain %s verbatim", recipe)
		}
	}
}

func TestDocsContainVerifyProfile(t *testing.T) {
	page := testenv.ReadText(t, "../../docs/verify.md")
	if !strings.Contains(page, testenv.ReadText(t, "../verify/maven-profile.xml")) {
		t.Error("docs/verify.md does not contain maven-profile.xml verbatim")
	}
}

func TestWorkflow(t *testing.T) {
	if out, err := exec.Command(testenv.RequireTool(t, "actionlint"), "github.yml").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// Each script in testdata adopts tass in a project with the sources of
// testdata/sources. Besides the commands of testscript, it has:
//
//	join FILE PART...      write the parts to FILE
//	sarif FILE LOCATION... expect exactly these results, each as PATH:LINE
func TestBuilds(t *testing.T) {
	jdk := testenv.RequireJDK(t, 17)
	tools := []string{
		t.TempDir(), filepath.Join(jdk, "bin"), filepath.Join(testenv.RequireTool(t, "gradle-9.3.1"), "..", "bin"),
		filepath.Join(testenv.RequireTool(t, "maven-3.9.16"), "bin"), os.Getenv("PATH"),
	}
	if out, err := exec.Command("go", "build", "-o", tools[0], "tass/cmd/tass").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	sources, err := txtar.FS(txtar.Parse([]byte(testenv.ReadText(t, "testdata/sources"))))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("RECIPES", filepath.Join(testenv.FindRoot(t), "examples", "ci"))
			env.Setenv("PATH", strings.Join(tools, string(os.PathListSeparator)))
			env.Setenv("JAVA_HOME", jdk)
			env.Setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
			env.Setenv("GRADLE_USER_HOME", filepath.Join(env.WorkDir, ".gradle-home"))
			env.Setenv("TASS_CACHE_DIR", filepath.Join(env.WorkDir, ".cache"))
			return os.CopyFS(env.WorkDir, sources)
		},
		Condition: func(name string) (bool, error) {
			_, err := os.Stat("/usr/share/maven-repo/org/codehaus/mojo/exec-maven-plugin")
			return map[string]bool{"full": *full, "ci": os.Getenv("CI") == "true", "plugins": err == nil}[name], nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"join": joinFiles, "sarif": expectResults},
	})
}

func joinFiles(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for _, part := range args[1:] {
		text.WriteString(ts.ReadFile(part))
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o666))
}

func expectResults(ts *testscript.TestScript, _ bool, args []string) {
	var log struct {
		Runs []struct {
			Results []struct {
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine int }
					}
				}
			}
		}
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &log))
	var locations []string
	for _, result := range log.Runs[0].Results {
		location := result.Locations[0].PhysicalLocation
		locations = append(locations, fmt.Sprint(location.ArtifactLocation.URI, ":", location.Region.StartLine))
	}
	if fmt.Sprint(locations) != fmt.Sprint(args[1:]) {
		ts.Fatalf("the results are at %v, expected %v", locations, args[1:])
	}
}
