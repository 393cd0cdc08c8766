package gradle

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tass/internal/scaffold/build"
)

func (p *project) readAndroid() *build.Android {
	// An android block in the root script may apply only to projects with the Android plugin.
	hasBlock := slices.ContainsFunc(p.readScript(p.file), func(s statement) bool {
		return s.text == "android" && len(s.blocks) == 0
	})
	if !hasBlock && !build.Exists(filepath.Join(p.dir, "src", "main", "AndroidManifest.xml")) {
		return nil
	}
	desugaringValues := p.listAssignedValues("coreLibraryDesugaringEnabled", "isCoreLibraryDesugaringEnabled")
	a := &build.Android{
		CompileSDK:    p.readCompileSDK(),
		HasDesugaring: slices.Contains(desugaringValues, "true"),
	}
	// The code must run on the lowest level of any flavour. An unresolved one is zero, and so the minimum.
	var levels []int
	for _, value := range p.listAssignedValues("minSdk", "minSdkVersion", "minSdk.version") {
		levels = append(levels, p.evaluateAPILevel(value))
	}
	if len(levels) > 0 {
		a.MinSDK = slices.Min(levels)
	} else {
		a.MinSDK = p.resolvePluginAPILevel("minSdk", "minSdkVersion")
	}
	return a
}

func (p *project) readCompileSDK() build.SDKPlatform {
	properties := []string{"compileSdk", "compileSdkVersion", "compileSdk.version"}
	for _, value := range p.listAssignedValues(properties...) {
		for _, name := range p.evaluateStrings(value) {
			if platform := build.ParseSDKPlatform(name); platform.Major != 0 {
				return platform
			}
		}
	}
	readNumber := func(names ...string) (number int) {
		for _, value := range p.listAssignedValues(names...) {
			number = p.evaluateAPILevel(value)
		}
		return number
	}
	return build.SDKPlatform{
		Major:     p.resolveAPILevel(properties...),
		Minor:     readNumber("compileSdkMinor", "minorApiLevel"),
		Extension: readNumber("compileSdkExtension", "sdkExtension"),
	}
}

// getKotlinPluginPattern matches the ID of Kotlin's Android plugin, and its usual aliases in version catalogs.
var getKotlinPluginPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)kotlin\W{0,2}android\b`)
})

// listKotlinOutputParents returns the parents of the directories for Kotlin classes, the expected one first. Without
// the Kotlin plugin, only the support that is built into AGP 9 can compile Kotlin.
func (p *project) listKotlinOutputParents() []string {
	parents := []string{"intermediates/built_in_kotlinc", "tmp/kotlin-classes"}
	appliesPlugin := func(s statement) bool { return getKotlinPluginPattern().MatchString(s.text) }
	if slices.ContainsFunc(slices.Concat(p.statements, p.pluginStatements), appliesPlugin) {
		slices.Reverse(parents)
	}
	return parents
}

// addAndroidClasses adds the output of one variant, since variants share most classes.
func (p *project) addAndroidClasses(m *build.Module, output string) {
	parents := map[string][]string{
		"java":   {"intermediates/javac"},
		"kotlin": p.listKotlinOutputParents(),
	}
	variant := p.selectVariant(output, slices.Concat(parents["java"], parents["kotlin"]))
	sourceDirs := append(build.ListDefaultSourceDirs(p.dir, "main"), p.listExtraSourceDirs()...)
	for _, language := range m.AddSources(sourceDirs) {
		var dirs []string
		for _, parent := range parents[language] {
			dirs = append(dirs, filepath.Join(output, parent, variant))
		}
		if len(dirs) > 0 {
			m.Classes = append(m.Classes, dirs[max(0, slices.IndexFunc(dirs, build.Exists))])
		}
	}
}

// selectVariant prefers a variant that is built.
func (p *project) selectVariant(output string, parents []string) string {
	for _, pattern := range []string{"debug", "*Debug", "release", "*Release"} {
		for _, parent := range parents {
			for _, dir := range build.Glob(output, parent+"/"+pattern) {
				return filepath.Base(dir)
			}
		}
	}
	isFlavorBlock := func(s statement) bool { return strings.HasPrefix(s.text, "productFlavors") }
	if slices.ContainsFunc(p.statements, isFlavorBlock) {
		p.Notef("%s has product flavors and is not built; in the inputs, replace debug by the variant to check",
			p.ToRelativePath(p.file))
	}
	return "debug"
}
