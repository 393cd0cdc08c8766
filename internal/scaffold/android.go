package scaffold

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
	"tass/internal/textfile"
)

// selectAndroidTarget never falls back to a Java release, under which calls of
// newer Android APIs would pass.
func (p *plan) selectAndroidTarget(m build.Module) target {
	if m.Android.HasDesugaring {
		p.Notef("%s uses core library desugaring; "+
			"set desugar-config to its desugar_jdk_libs_configuration jar",
			p.ToRelativePath(m.File))
	}
	if m.Android.MinSDK == 0 {
		p.Notef("cannot determine minSdk of %s; correct min-api = 1", p.ToRelativePath(m.File))
	}
	t := target{platform: p.findAndroidPlatform(), minAPI: max(m.Android.MinSDK, 1)}
	if t.platform == "" {
		p.Notef("found no Android SDK; set ANDROID_HOME before tass check")
		expected := cmp.Or(p.getCompileSDK(), build.SDKPlatform{Major: t.minAPI})
		t.platform = "${ANDROID_HOME}/platforms/" + expected.String()
	}
	return t
}

// findAndroidPlatform returns an installed platform: the one compiled against, or else the newest.
func (p *plan) findAndroidPlatform() string {
	for _, sdk := range []string{os.Getenv("ANDROID_HOME"), os.Getenv("ANDROID_SDK_ROOT"), p.readLocalSDKPath()} {
		if sdk == "" {
			continue
		}
		installed := build.Glob(sdk, "platforms/android-[0-9]*")
		if len(installed) == 0 {
			continue
		}
		parsePath := func(path string) build.SDKPlatform { return build.ParseSDKPlatform(filepath.Base(path)) }
		slices.SortFunc(installed, func(a, b string) int { return parsePath(b).Compare(parsePath(a)) })
		compileSDK := p.getCompileSDK()
		exact := slices.IndexFunc(installed, func(path string) bool { return parsePath(path) == compileSDK })
		selected := installed[max(exact, 0)]
		if parsePath(selected).Compare(compileSDK) < 0 {
			p.Notef("the SDK lacks %s, which the build compiles against; install it, and correct the platform",
				compileSDK)
		}
		return p.toPortablePath(selected, "ANDROID_HOME", "ANDROID_SDK_ROOT")
	}
	return ""
}

// getCompileSDK returns the newest platform that a module compiles against, or zero.
func (p *plan) getCompileSDK() (newest build.SDKPlatform) {
	for _, m := range p.Modules {
		if m.Android != nil && m.Android.CompileSDK.Compare(newest) > 0 {
			newest = m.Android.CompileSDK
		}
	}
	return newest
}

// readLocalSDKPath returns the SDK directory that Android Studio records in local.properties.
func (p *plan) readLocalSDKPath() string {
	text, _ := textfile.Read(filepath.Join(p.Root, "local.properties")) // it is optional
	for line := range strings.Lines(text) {
		if name, dir, _ := strings.Cut(line, "="); strings.TrimSpace(name) == "sdk.dir" {
			return build.ResolvePath(p.Root, strings.NewReplacer(`\\`, `\`, `\:`, ":").Replace(strings.TrimSpace(dir)))
		}
	}
	return ""
}
