package main

import (
	"archive/zip"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/devtools/conformance"
)

// measureBuiltinRules runs two test suites and a Maven build with the rule sets collections and streams. It needs mvn.
func measureBuiltinRules(b *bench) *table {
	jdk := must(conformance.InstallJDK(17))
	agent := b.newTempPath("agent.jar")
	b.runCommand(b.newBuiltinCommand("agent", agent))
	agentFlags := []string{"-javaagent:" + agent, "-Dtass.on-violation=log"}

	t := &table{header: []string{"Wall time, on Java 17", "Uninstrumented", "Under the agent", "Ratio"}}
	var worst ratio
	compare := func(name string, newCommand func(jvmFlags []string) command) {
		plain, checked := b.measureBoth(newCommand(nil), newCommand(agentFlags))
		t.addRow(name, plain.wall, checked.wall, computeRatio(checked.wall, plain.wall))
		worst = max(worst, computeRatio(checked.wall, plain.wall))
	}
	for _, library := range []string{"commons-collections4:4.4", "commons-csv:1.10.0"} {
		compare("The tests of "+library, b.prepareTestSuite(jdk, library))
	}
	compare("`mvn package` on tass's runtime", b.prepareMavenBuild())
	requireAtMost(t, "Under the agent, against uninstrumented", worst, 1.15)
	return t
}

// prepareTestSuite downloads the published tests of an Apache Commons library, given as ARTIFACT:VERSION.
func (b *bench) prepareTestSuite(jdk conformance.JDK, library string) func(jvmFlags []string) command {
	directory := b.createTempDir()
	abortOnError(conformance.CopyArtifacts(directory, []string{
		"org.apache.commons:" + library, "org.apache.commons:" + library + ":test-jar",
		"org.apache.commons:commons-lang3:3.12.0", "commons-io:commons-io:2.13.0", "org.easymock:easymock:4.0.2",
		"org.objenesis:objenesis:3.0.1", "org.junit.platform:junit-platform-console-standalone:1.9.3",
	}, false))
	tests := filepath.Join(directory, strings.ReplaceAll(library, ":", "-")+"-tests.jar")
	jar := must(zip.OpenReader(tests))
	abortOnError(cmp.Or(os.CopyFS(filepath.Join(directory, "src", "test", "resources"), jar), jar.Close()))
	classpath := conformance.JoinClasspath(must(filepath.Glob(filepath.Join(directory, "*.jar")))...)
	return func(jvmFlags []string) command {
		args := slices.Concat(jvmFlags, []string{
			"--add-opens=java.base/java.util=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED",
			"-cp", classpath, "org.junit.platform.console.ConsoleLauncher", "--scan-classpath", tests,
			"--exclude-classname=.*(Performance|Bulk)Test", "--details=summary",
		})
		// A few tests fail outside their own build, with or without the agent.
		return command{
			args: jdk.NewCommand("java", args...).Args, dir: directory, cacheDirectory: directory, maxStatus: 1,
		}
	}
}

func (b *bench) prepareMavenBuild() func(jvmFlags []string) command {
	directory := b.createTempDir()
	sources := os.DirFS(getRepositoryPath("internal/jvmruntime/java"))
	abortOnError(os.CopyFS(filepath.Join(directory, "src", "main", "java"), sources))
	var plugins strings.Builder
	for _, plugin := range []string{"compiler:3.13.0", "resources:3.3.1", "surefire:3.2.5", "jar:3.4.2"} {
		name, version, _ := strings.Cut(plugin, ":")
		fmt.Fprintf(&plugins, "<plugin><artifactId>maven-%s-plugin</artifactId><version>%s</version></plugin>",
			name, version)
	}
	pom := "<project><modelVersion>4.0.0</modelVersion>" +
		"<groupId>tass</groupId><artifactId>runtime</artifactId><version>1</version>" +
		"<build><plugins>" + plugins.String() + "</plugins></build></project>"
	abortOnError(os.WriteFile(filepath.Join(directory, "pom.xml"), []byte(pom), 0o644))
	abortOnError(conformance.RunMaven(directory, "package")) // downloads the plugins
	return func(jvmFlags []string) command {
		return command{
			args: []string{
				"env",
				"MAVEN_OPTS=" + strings.Join(jvmFlags, " "),
				"mvn",
				"--offline",
				"--quiet",
				"package",
			},
			dir:            directory,
			cacheDirectory: directory,
			setUp:          func() { abortOnError(os.RemoveAll(filepath.Join(directory, "target"))) },
		}
	}
}
