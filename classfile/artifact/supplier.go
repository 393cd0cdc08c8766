package artifact

import (
	"slices"
	"strings"

	"tass/classfile"
)

// Supplier is the declared dependency that should have a missing package.
type Supplier struct {
	Requirement Requirement
	// Dependency is zero unless a POM has one absent dependency that matches best. Declarer is that POM.
	Dependency, Declarer Coordinates
	// IsRelocated means that shading has prefixed the package, so that adding Dependency would not supply it.
	IsRelocated bool
}

// FindSupplier returns the dependency through which the code in userPackage expects missingPackage. Both are
// internal names. A dependency for which isPresent is true counts as required, since the deployment uses it.
//
// The missing jar cannot be read, so its packages are inferred from its name. Of the dependencies that match
// equally well, the strongest requirement applies. One source that declares the dependency optional suffices,
// since bundle manifests and module descriptors are often generated without that information.
func (d *Declarations) FindSupplier(userPackage, missingPackage string, isPresent func(Coordinates) bool) (s Supplier) {
	scoreUser := func(p pom) int { return 1 + p.scorePackage(userPackage, "") } // all apply if none matches
	scoreMissing := func(d dependency) int { return d.scorePackage(missingPackage, userPackage) }
	for _, p := range selectBest(d.poms, scoreUser) {
		matches := selectBest(p.dependencies, scoreMissing)
		for _, match := range matches {
			s.Requirement = max(s.Requirement, match.requirement)
			if isPresent(match.Coordinates) {
				s.Requirement = Required
			} else if len(matches) == 1 {
				s.Dependency, s.Declarer = match.Coordinates, p.Coordinates
			}
		}
	}
	vendor := GetVendor(missingPackage)
	s.IsRelocated = len(d.poms) > 1 && vendor == GetVendor(userPackage) &&
		vendor != GetVendor(classfile.ToInternalName(s.Dependency.Group))

	modules := selectBest(d.modules, scoreMissing)
	isRequired := func(m dependency) bool { return m.requirement == Required }
	isImport := func(name string) bool { return hasPackagePrefix(missingPackage, classfile.ToInternalName(name)) }
	if len(modules) > 0 && !slices.ContainsFunc(modules, isRequired) ||
		slices.ContainsFunc(d.optionalImports, isImport) {
		s.Requirement = Optional
	}
	return s
}

func hasPackagePrefix(packageName, prefix string) bool {
	return strings.HasPrefix(packageName+"/", prefix+"/")
}

// selectBest returns the candidates with the highest score, if that is positive.
func selectBest[T any](candidates []T, computeScore func(T) int) (best []T) {
	bestScore := 1
	for _, candidate := range candidates {
		switch score := computeScore(candidate); {
		case score > bestScore:
			best, bestScore = []T{candidate}, score
		case score == bestScore:
			best = append(best, candidate)
		}
	}
	return best
}

const (
	// maxArtifactDepth is the number of leading package segments in which an artifact matches without its group.
	maxArtifactDepth = 4
	// groupBonus ranks each match of a group above those of only an artifact.
	groupBonus = 100
)

// scorePackage rates how likely c is to have packageName, by the depth of the last segment that is a word of c.
//
// It returns zero unless the package contains the group or all specific words of the artifact. The match must
// also extend beyond a prefix that unrelated projects share, and beyond the prefix shared with userPackage.
func (c Coordinates) scorePackage(packageName, userPackage string) (score int) {
	segments := strings.Split(strings.ToLower(packageName), "/")
	groupWords := splitWords(c.Group)
	artifactWords := slices.DeleteFunc(splitWords(c.Artifact), isGenericWord)
	for i, segment := range segments {
		if slices.Contains(groupWords, segment) || slices.Contains(artifactWords, segment) {
			score = i + 1
		}
	}
	matchedPrefix := strings.Join(segments[:score], "/")
	isUnmatched := func(word string) bool {
		return !slices.Contains(segments[:min(len(segments), maxArtifactDepth)], word)
	}
	switch {
	case len(matchedPrefix) < len(GetVendor(packageName)), hasPackagePrefix(userPackage, matchedPrefix):
		return 0
	case strings.Contains("/"+matchedPrefix+"/", "/"+strings.Join(groupWords, "/")+"/"):
		return score + groupBonus
	case len(artifactWords) == 0 || slices.ContainsFunc(artifactWords, isUnmatched):
		return 0
	}
	return score
}

func splitWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return c == '.' || c == '-' || c == '_' })
}

// isGenericWord reports whether a word of an artifact's name says nothing about its packages.
func isGenericWord(word string) bool {
	switch word {
	case "all", "annotations", "api", "client", "common", "core", "impl", "java", "jvm", "runtime", "util", "utils":
		return true
	}
	return word[0] <= '9' // a Scala version
}
