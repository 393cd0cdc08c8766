package scaffold

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"
)

// releaseCase is a build with one module. expected is a part of its release
// key, or of the comment that replaces the key.
type releaseCase struct{ name, buildFile, expected string }

// runReleaseCases writes each buildFile, which may continue as a txtar archive, to fileName.
func runReleaseCases(t *testing.T, fileName, sourceFile string, cases []releaseCase) {
	t.Helper()
	releaseLine := regexp.MustCompile(`(?m)^(release =|# No release:).*`)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			archive := txtar.Parse([]byte(c.buildFile))
			files := fstest.MapFS{fileName: {Data: archive.Comment}, sourceFile: {}}
			for _, file := range archive.Files {
				files[file.Name] = &fstest.MapFile{Data: file.Data}
			}
			dir := filepath.Join(t.TempDir(), "repository")
			requireNoError(t, os.CopyFS(dir, files))
			lines := releaseLine.FindAllString(generateDraft(t, dir).Text, -1)
			if len(lines) != 1 || !strings.Contains(lines[0], c.expected) {
				t.Errorf("got %q, expected one line with %q", lines, c.expected)
			}
		})
	}
}

func TestMavenRelease(t *testing.T) {
	formatPOM := func(parts ...string) string { return "<project>" + strings.Join(parts, "") + "</project>\n" }
	formatProperty := func(name, value string) string {
		return "<properties><" + name + ">" + value + "</" + name + "></properties>"
	}
	formatPlugin := func(artifact, body string) string {
		return "<build><plugins><plugin><artifactId>" + artifact + "</artifactId>" + body +
			"</plugin></plugins></build>"
	}
	formatProfile := func(activation, body string) string {
		return "<profiles><profile><id>p</id><activation>" + activation + "</activation>" + body +
			"</profile></profiles>"
	}
	formatSniffer := func(artifact string) string {
		return formatPlugin("animal-sniffer-maven-plugin",
			"<configuration><signature>org.codehaus.mojo.signature:"+artifact+":1.0</signature></configuration>")
	}
	formatCompiler := func(body string) string { return formatPlugin("maven-compiler-plugin", body) }
	target8, target17 := formatProperty("maven.compiler.target", "1.8"), formatProperty("maven.compiler.target", "17")
	toManaged := strings.NewReplacer("<build>", "<build><pluginManagement>", "</build>", "</pluginManagement></build>")
	toExecution := strings.NewReplacer("<configuration>", "<executions><execution><configuration>",
		"</configuration>", "</configuration></execution></executions>")
	absentParent := "<parent><artifactId>absent</artifactId></parent>"
	runReleaseCases(t, "pom.xml", "src/main/java/A.java", []releaseCase{
		{"target", formatPOM(target8), "release = 8"},
		{"maven.config",
			formatPOM(target17) + "-- .mvn/maven.config --\n--define maven.compiler.target=8", "release = 8"},
		{"profile with the same release",
			formatPOM(target8, formatProfile("<jdk>[9,)</jdk>", formatProperty("maven.compiler.release", "8"))),
			"release = 8"},
		{"absent parent", formatPOM(absentParent, target17), "parent POM absent"},
		{"parent with another version",
			formatPOM("<parent><artifactId>a</artifactId><version>1</version><relativePath>a</relativePath></parent>") +
				"-- a/pom.xml --\n" + formatPOM("<artifactId>a</artifactId><version>2</version>", target17),
			"parent POM a"},
		{"JDK profile", formatPOM(formatProfile("<jdk>17</jdk>", target17)), "profile p"},
		{"explicit profile", formatPOM(target17, formatProfile("", target8)), "profile p"},
		{"default profile",
			formatPOM(target8, formatProfile("<activeByDefault>true</activeByDefault>", target17)), "profile p"},
		{"second execution",
			formatPOM(target17, formatCompiler(
				"<executions><execution><id>base</id><goals><goal>compile</goal></goals></execution></executions>")),
			"second compile execution"},
		{"compiler argument",
			formatPOM(target17, formatCompiler("<configuration><compilerArgs><arg>--release</arg><arg>8</arg>"+
				"</compilerArgs></configuration>")),
			"compiler arguments"},
		{"release and target",
			formatPOM(target8, formatCompiler("<configuration><release>17</release></configuration>")),
			"both 17 and 8"},
		{"source only", formatPOM(formatProperty("maven.compiler.source", "17")), "no release or target"},
		{"java.version", formatPOM(formatProperty("java.version", "17")), "no release or target"},
		{"unresolved property", formatPOM(formatProperty("maven.compiler.release", "${x}")), "cannot resolve ${x}"},
		{"Kotlin", formatPOM(target17) + "-- src/main/kotlin/B.kt --\n", "kotlin compiler"},
		{"lower signature", formatPOM(target17, formatSniffer("java18")), "release = 8"},
		{"signature with an absent parent", formatPOM(absentParent, formatSniffer("java17")), "release = 7"},
		{"higher signature",
			formatPOM(formatProperty("maven.compiler.target", "7"), formatSniffer("java18")), "release = 7"},
		{"managed signature", formatPOM(target8, toManaged.Replace(formatSniffer("java16"))), "release = 8"},
		{"managed execution",
			formatPOM(target8, toManaged.Replace(toExecution.Replace(formatSniffer("java16")))), "release = 6"},
	})
}

func TestGradleRelease(t *testing.T) {
	const target17 = "java { targetCompatibility = JavaVersion.VERSION_17 }\n"
	runReleaseCases(t, "build.gradle", "src/main/java/A.java", []releaseCase{
		{"extension", "plugins { id 'java' }\n" + target17, "release = 17"},
		{"source only", "apply plugin: 'java-library'\nsourceCompatibility = '1.8'", "release = 8"},
		{"all tasks", "tasks.withType<JavaCompile>().configureEach { options.release.set(11) }", "release = 11"},
		{"test task", target17 + "compileTestJava { options.release = 21 }", "release = 17"},
		{"toolchain", "java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }", "no release or target"},
		{"different settings", target17 + "compileJava.options.release = 8", "both 17 and 8"},
		{"source of a task", target17 + "compileJava { sourceCompatibility = 8 }", "may depend"},
		{"second task", target17 + "tasks.register('old', JavaCompile) { options.release = 8 }", "may depend"},
		{"if block", "if (modern) {\n" + target17 + "}", "may depend"},
		{"if without braces", "if (isModern())\n  targetCompatibility = 17", "may depend"},
		{"else without braces", "if (a) b()\nelse\n  targetCompatibility = 17", "may depend"},
		{"brace on the next line", "if (modern)\n{\n" + target17 + "}", "may depend"},
		{"conditional expression", "targetCompatibility = modern ? 17 : 8", "may depend"},
		{"variable", "def v = 17\ntargetCompatibility = v", "may depend"},
		{"early return", "allprojects {\nif (old) return\n" + target17 + "}", "may depend"},
		{"afterEvaluate", target17 + "afterEvaluate { compileJava.options.setRelease(8) }", "may depend"},
		{"options block", target17 + "compileJava { options.with { release = 8 } }", "may depend"},
		{"compiler argument", target17 + "compileJava.options.compilerArgs += ['--release', '8']", "may depend"},
		{"external plugin", "plugins { id 'com.acme.java' version '1' }\n" + target17, "com.acme.java"},
		{"plugin alias", "plugins { alias(libs.plugins.acme) }\n" + target17, "libs.plugins.acme"},
		{"missing script", target17 + "apply from: 'absent.gradle'", "absent.gradle"},
		{"applied script", "apply from: 'a.gradle'\n-- a.gradle --\n" + target17, "release = 17"},
		{"buildSrc", target17 + "-- buildSrc/build.gradle --\n", "convention plugin"},
		{"settings",
			target17 + "-- settings.gradle --\ngradle.afterProject { it.targetCompatibility = 8 }", "may depend"},
		{"Groovy", target17 + "-- src/main/groovy/B.groovy --\n", "groovy compiler"},
	})
}

func TestGradleSubprojectRelease(t *testing.T) {
	const subproject = "\n-- settings.gradle --\ninclude 'a:b'\n-- a/b/build.gradle --\ntargetCompatibility = 17\n"
	runReleaseCases(t, "build.gradle", "a/b/src/main/java/A.java", []releaseCase{
		{"setting of the root only", "targetCompatibility = 8" + subproject, "release = 17"},
		{"subprojects", "subprojects { compileJava.options.release = 8 }" + subproject, "both 8 and 17"},
		{"loop", "subprojects.each { it.compileJava.options.release = 8 }" + subproject, "may depend"},
		{"filter", "configure(javaProjects) { compileJava.options.release = 8 }" + subproject, "may depend"},
		{"enclosing project",
			subproject + "-- a/build.gradle --\nsubprojects { compileJava.options.release = 8 }", "may depend"},
	})
}
