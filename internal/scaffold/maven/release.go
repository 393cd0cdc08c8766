package maven

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"tass/config"
	"tass/internal/scaffold/build"
)

const compilerPlugin = "maven-compiler-plugin"

// getTargetOptionPattern matches the javac options that select the class version.
var getTargetOptionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|\s)--?(release|target)\b`)
})

// resolveRelease returns a number only if it is the same with no profile, with
// each single profile and with all profiles. Even activeByDefault is
// conditional: activating another profile of the POM disables it.
func (r *reader) resolveRelease(m *model) build.Release {
	if m.unresolvedParent != "" {
		return build.NewUnknownRelease("the parent POM %s is not available", m.unresolvedParent)
	}
	release := r.evaluateRelease(m.selectProfiles(func(*element) bool { return false }))
	for _, l := range m.allLayers {
		isActive := func(profile *element) bool { return profile == l.element }
		if l.isProfile() && release.Number != r.evaluateRelease(m.selectProfiles(isActive)).Number {
			return build.NewUnknownRelease("it depends on the profile %s", cmp.Or(l.getText("id"), "default"))
		}
	}
	if release.Number != r.evaluateRelease(m.selectProfiles(func(*element) bool { return true })).Number {
		return build.NewUnknownRelease("it depends on a combination of profiles")
	}
	return release
}

// evaluateRelease returns the release with exactly the profiles in m.layers active.
func (r *reader) evaluateRelease(m *model) build.Release {
	if hasExtraCompilation(m) {
		return build.NewUnknownRelease("%s has a second compile execution", compilerPlugin)
	}
	javac := m.listConfigurations(compilerPlugin, func(e *element) bool { return e.getText("id") == "default-compile" })
	arguments := slices.Concat(r.listParameterItems(m, javac, "compilerArgs"),
		r.listParameterItems(m, javac, "compilerArgument"))
	hasArgumentMap := findParameter(javac, "compilerArguments") != nil
	if hasArgumentMap || slices.ContainsFunc(arguments, getTargetOptionPattern().MatchString) {
		return build.NewUnknownRelease("compiler arguments may set it")
	}
	var settings []build.Release
	for _, name := range []string{"release", "target"} {
		if text := r.getParameterValue(m, javac, name, "maven.compiler."+name); text != "" {
			settings = append(settings, parseRelease(text))
		}
	}
	return selectBaseRelease(r.listSourceRoots(m), build.MergeReleases(settings))
}

// selectBaseRelease returns the lowest release of the source roots: Maven
// compiles the others into META-INF/versions.
func selectBaseRelease(roots []sourceRoot, defaultRelease build.Release) build.Release {
	if len(roots) == 0 {
		return defaultRelease
	}
	var releases []build.Release
	for _, root := range roots {
		release := defaultRelease
		if root.targetVersion != "" {
			release = parseRelease(root.targetVersion)
		}
		releases = append(releases, release)
	}
	// An unknown release has the number zero, and so is the minimum.
	return slices.MinFunc(releases, func(a, b build.Release) int { return a.Number - b.Number })
}

func parseRelease(text string) build.Release {
	number, err := config.ParseRelease(text)
	if err != nil {
		return build.NewUnknownRelease("cannot resolve %s", text)
	}
	return build.Release{Number: number}
}

// hasExtraCompilation reports whether an execution besides default-compile compiles main sources.
func hasExtraCompilation(m *model) bool {
	isExtra := func(execution *element) bool {
		id := execution.getText("id")
		return id != "default-compile" && id != "default-testCompile" && newGoalFilter("compile")(execution)
	}
	return hasExecution(m.listConfigurations(compilerPlugin, isExtra))
}
