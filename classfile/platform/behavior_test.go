package platform

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/internal/devtools/testenv"
)

func TestListedMethodsThrowOnRealJVMs(t *testing.T) {
	classes := t.TempDir()
	runJDKTool(t, testenv.RequireJDK(t, 8), "", "javac", "-d", classes, "testdata/Invoke.java")
	proven := map[Method]bool{}
	runOnEachJDK(t, func(t *testing.T, release int, home string) {
		var input strings.Builder
		var methods []Method
		var expected []string
		for behavior, exception := range map[MethodBehavior]string{
			ThrowsUnsupportedOperation: "java.lang.UnsupportedOperationException",
			ThrowsAccessControl:        "java.security.AccessControlException",
		} {
			for _, m := range ListMethodsWith(behavior, release) {
				fmt.Fprintln(&input, m.Class, m.Name, m.Descriptor)
				methods, expected = append(methods, m), append(expected, exception)
			}
		}
		actual := strings.Fields(runJDKTool(t, home, input.String(), "java", "-XX:TieredStopAtLevel=1",
			"-cp", classes, "Invoke"))
		for i, m := range methods {
			proven[m] = actual[i] == expected[i]
			if !proven[m] {
				t.Errorf("%v throws %s, expected %s", m, actual[i], expected[i])
			}
		}
	})
	for release := Oldest; release <= Newest; release++ {
		for _, m := range slices.Concat(
			ListMethodsWith(ThrowsUnsupportedOperation, release), ListMethodsWith(ThrowsAccessControl, release)) {
			if !proven[m] {
				t.Errorf("no JVM proves that %v throws, as listed for Java %d", m, release)
			}
		}
	}
}

func TestOptionSupportAgreesWithRealJVMs(t *testing.T) {
	runOnEachJDK(t, func(t *testing.T, release int, home string) {
		for key, option := range map[string]string{
			"-XX:MaxPermSize": "-XX:MaxPermSize=64m", "-XX:UseConcMarkSweepGC": "-XX:+UseConcMarkSweepGC",
			"-XX:UseBiasedLocking": "-XX:-UseBiasedLocking", "-XX:UseEpsilonGC": "-XX:+UseEpsilonGC",
			"--enable-native-access": "--enable-native-access=ALL-UNNAMED", "-Djava.ext.dirs": "-Djava.ext.dirs=.",
		} {
			err := exec.CommandContext(t.Context(), filepath.Join(home, "bin", "java"), option, "-version").Run()
			if support, _ := GetOptionSupport(key, release); (support == AcceptedOption) != (err == nil) {
				t.Errorf("GetOptionSupport(%q) = %q, but the result of java %s is %v", key, support, option, err)
			}
		}
	})
}
