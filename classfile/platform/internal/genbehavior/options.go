package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"tass/classfile/platform/internal/jdk"
)

// launcherOptions has an example of each option other than -XX that some release rejects. The key of one is its text
// before the first "=" or ":".
var launcherOptions = []string{
	"--add-exports=java.base/sun.nio.ch=ALL-UNNAMED", "--add-modules=java.base",
	"--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-reads=java.sql=ALL-UNNAMED",
	"--enable-native-access=ALL-UNNAMED", "--enable-preview", "--finalization=enabled", "--illegal-access=permit",
	"--illegal-native-access=allow", "--limit-modules=java.base", "--module-path=.", "--patch-module=java.sql=.",
	"--sun-misc-unsafe-memory-access=allow", "--upgrade-module-path=.",
	"-Djava.endorsed.dirs=.", "-Djava.ext.dirs=.", "-Xbootclasspath/p:.", "-Xconcgc", "-Xconcurrentio", "-Xfuture",
	"-Xincgc", "-Xlog:disable", "-Xnoagent", "-Xnoconcgc", "-Xoptimize", "-Xprof", "-Xsqnopause", "-Xusealtsigs",
	"-d64", "-jre-restrict-search",
}

// obsoleteFlags are common flags that no JVM lists, since Java 8 already ignores them.
var obsoleteFlags = []string{
	"-XX:MaxPermSize=64m", "-XX:PermSize=64m", "-XX:+UseSplitVerifier", "-XX:+UseStringCache",
	"-XX:+UseCompressedStrings", "-XX:+CMSPermGenSweepingEnabled",
}

var unlockOptions = []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}

// buildOptionTable records which JVMs start with each option. The states match platform.OptionSupport.
func buildOptionTable(homes []jdk.Home) (table, error) {
	t := table{}
	examples := map[string]string{} // by key
	for _, option := range obsoleteFlags {
		key, _, _ := strings.Cut(strings.Replace(option, "+", "", 1), "=")
		t.setState(key, 0, '-')
		examples[key] = option
	}
	flagLine := regexp.MustCompile(`(?m)^\s*(\w+) (\w+)\s+:?= .*?\{(.*?)\}`)
	for column, home := range homes {
		listing, err := runJava(home, append(unlockOptions, "-XX:+PrintFlagsFinal")...)
		if err != nil {
			return nil, fmt.Errorf("%s: %w: %s", home.Dir, err, listing)
		}
		for _, match := range flagLine.FindAllStringSubmatch(listing, -1) {
			key, state := "-XX:"+match[2], byte('+')
			if strings.Contains(match[3], "diagnostic") {
				state = 'd'
			} else if strings.Contains(match[3], "experimental") {
				state = 'e'
			}
			t.setState(key, column, state)
			examples[key] = key + "=1"
			if match[1] == "bool" {
				examples[key] = "-XX:+" + match[2]
			}
		}
		for _, option := range launcherOptions {
			if _, err := runJava(home, option); err == nil {
				t.setState(option[:strings.IndexAny(option+"=", "=:")], column, '+')
			}
		}
	}
	for column, home := range homes {
		if err := addUnlistedFlags(t, column, home, examples); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// addUnlistedFlags adds the obsolete and aliased flags, which a JVM accepts but does not list.
func addUnlistedFlags(t table, column int, home jdk.Home, examples map[string]string) error {
	paths, _ := filepath.Glob(filepath.Join(home.Dir, "jre", "lib", "*", "server", "libjvm.so")) // Java 8
	library, err := os.ReadFile(append(paths, filepath.Join(home.Dir, "lib", "server", "libjvm.so"))[0])
	if err != nil {
		return err
	}
	for key, example := range examples {
		if t[key][column] != '-' || !bytes.Contains(library, []byte(strings.TrimPrefix(key, "-XX:"))) {
			continue
		}
		// The JVM stops at the first invalid option, which is faster than starting.
		const sentinel = "UndefinedSentinelFlag"
		output, err := runJava(home, example, "-XX:+"+sentinel)
		if _, hasExited := errors.AsType[*exec.ExitError](err); !hasExited {
			return fmt.Errorf("%s: java %s -XX:+%s did not fail: %w", home.Dir, example, sentinel, err)
		}
		if strings.Contains(output, sentinel) {
			t.setState(key, column, '+')
		}
	}
	return nil
}

func runJava(home jdk.Home, options ...string) (output string, err error) {
	java := filepath.Join(home.Dir, "bin", "java")
	data, err := exec.CommandContext(context.Background(), java, append(options, "-version")...).CombinedOutput()
	return string(data), err
}
