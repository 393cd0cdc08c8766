package contract

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/testenv"
)

func TestVerdicts(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/verdicts")
	w.compileSources(8)
	w.weaveClasses()
	for _, launchMode := range launchModes {
		w.assertMarkedViolations(17, "Verdicts", launchMode...)
	}
}

func TestAgentChecksEveryCallerOfTheJDK(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/platform")
	w.compileSources(8)
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
	for _, release := range []int{8, 17, 25} {
		w.assertMarkedViolations(release, "Callers", "-Xverify:all", "-javaagent:agent.jar", "-cp", "classes")
	}
}

func TestMockitoAndJaCoCo(t *testing.T) {
	w := newTestFixture(t)
	var libraries []string
	for name := range strings.FieldsSeq(
		"mockito-core byte-buddy byte-buddy-agent objenesis org.jacoco.core asm-all org.jacoco.agent") {
		libraries = append(libraries, "/usr/share/java/"+name+".jar")
		testenv.RequireFile(t, libraries[len(libraries)-1])
	}
	jdk := conformance.JDK(testenv.RequireJDK(t, 8))
	w.runCommand(0, jdk.NewCommand("jar", "xf", libraries[len(libraries)-1], "jacocoagent.jar"))
	classpath := conformance.JoinClasspath(append(libraries, "jacocoagent.jar", "classes")...)
	w.copyDirectory("testdata/tools")
	w.compileSources(8, "-cp", classpath)
	w.runTass(0, "agent", "--contracts", "contracts.toml", "--output", "agent.jar")
	const tass, jacoco = "-javaagent:agent.jar", "-javaagent:jacocoagent.jar=includes=Tools*"
	for _, agents := range [][]string{{tass, jacoco}, {jacoco, tass}} {
		w.assertContains(w.assertMarkedViolations(17, "Tools", append(agents, "-cp", classpath)...), "covered: 5")
	}
}

func TestCallsThroughAbsentTypes(t *testing.T) {
	w := newTestFixture(t)
	w.writeFile("Main.java", `class Worker extends Thread {}
		public class Main { public static void main(String[] args) throws Exception {
			new Worker().start(); // violates false
			Worker.sleep(0);
			Runnable starter = (Runnable & java.io.Serializable) new Thread()::start;
		} }`)
	w.writeFile("contracts.toml", "[[contract]]\nclass = 'java.lang.Thread'\n"+
		"method.start.requires = 'false'\nmethod.'sleep(long millis)'.requires = 'millis > 0'")
	w.compileSources(8)
	w.requireNoError(os.Mkdir(w.resolvePath("library"), 0o777))
	w.requireNoError(os.Rename(w.resolvePath("classes/Worker.class"), w.resolvePath("library/Worker.class")))
	w.assertContains(w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes"),
		"warning: cannot check the call of Worker.sleep(long) at Main.main(Main.java:4): Worker is in neither",
		"cannot check the call of java.lang.Thread.start() at ", "a serializable method reference")
	w.assertMarkedViolations(17, "Main", "-cp", conformance.JoinClasspath("woven.jar", "library"))
}

func TestWovenModulesShareTheRuntime(t *testing.T) {
	w := newTestFixture(t)
	w.writeFile("src/lib/module-info.java", "module lib { exports lib; }")
	w.writeFile("src/lib/lib/Source.java", `package lib; public class Source {
		static class Hidden { private static int limit = 1; }
		public static void advance(java.util.Iterator<?> it) { it.hasNext(); } }`)
	w.writeFile("src/app/module-info.java", "module app { requires lib; }")
	w.writeFile("src/app/app/Main.java", `package app; public class Main { public static void main(String[] args) {
		java.util.Iterator<?> it = java.util.List.of(1, 2).iterator();
		lib.Source.advance(it); it.next();
		it.next(); } }`)
	w.writeFile("contracts.toml", "[[contract]]\nclass = 'java.util.Iterator'\n"+
		"events.more = 'return hasNext()'\nmethod.next.requires-past = 'Y more'\n"+
		"[[contract]]\nclass = 'lib.Source'\nmethod.advance.requires = 'Hidden.limit == 1'")
	w.compileSources(17, "--module-source-path", "src")
	w.assertContains(w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven", "classes/lib",
		"classes/app"), runtimeModuleFile)
	for _, args := range [][]string{
		{"-p", "woven", "-m", "app/app.Main"}, {"-cp", conformance.JoinClasspath("woven/app", "woven/lib"), "app.Main"},
	} {
		w.assertContains(w.runJava(17, 1, args...), "Y more is false", "app.Main.main(Main.java:4)")
	}
}

func TestRedactionAndRateLimit(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/secrets")
	w.compileSources(8)
	w.weaveClasses()
	output, records := w.runWithLog(17, "-Dtass.secret-names=nickName", "-cp", "woven.jar", "Accounts")
	if text := output + fmt.Sprint(records); strings.Contains(text, "hunter2") || strings.Contains(text, "'h'") {
		t.Error("a secret is in the output:", text)
	}
	w.assertContains(output, `user = "ada"`, "password = <redacted>", `line = "ada <redacted>"`,
		`value = ["visible", <redacted>]`, "https://ada:<redacted>@localhost/?page=1&access_token=<redacted>",
		"threw java.lang.NumberFormatException", "(12345 times so far at Accounts.main(")
	var counts []int
	for _, r := range records {
		if r.Clause == "remaining >= 0" {
			counts = append(counts, r.Count)
		}
	}
	if expected := "[0 0 0 0 0 0 0 0 0 0 90 900 9000 2345]"; fmt.Sprint(counts) != expected {
		t.Errorf("the records have the counts %v, expected %s", counts, expected)
	}
	output, _ = w.runWithLog(17, "-Dtass.show-secrets=true", "-cp", "woven.jar", "Accounts")
	w.assertContains(output, `password = "hunter2"`)
}
