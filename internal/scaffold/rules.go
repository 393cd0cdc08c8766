package scaffold

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"tass/analyzers/forbidden"
	"tass/config"
	"tass/internal/scaffold/build"
)

// forbiddenSettings holds the settings that replace a forbidden-apis configuration.
type forbiddenSettings struct {
	config.Forbidden
	// errorAnalyzers names the analyzers that replace bundled signatures. Their severity is error.
	errorAnalyzers []string
	// excludedPatterns selects the classes that forbidden-apis did not check.
	excludedPatterns []string
}

func (p *plan) convertRules() {
	var first *build.Forbidden
	for _, m := range p.Modules {
		if m.Forbidden == nil {
			continue
		}
		first = cmp.Or(first, m.Forbidden)
		if !reflect.DeepEqual(first, m.Forbidden) {
			p.Notef("the modules configure forbidden-apis differently; all rules now apply to every module")
		}
		p.addRules(m.Forbidden, p.ToRelativePath(m.File))
	}
	if first != nil && slices.ContainsFunc(p.Modules, func(m build.Module) bool { return m.Forbidden == nil }) {
		p.Notef("some modules do not use forbidden-apis; the rules now apply to them too")
	}
}

// isExcludedEverywhere reports whether every module that uses forbidden-apis has
// the exclude. A suppression applies to all modules.
func (p *plan) isExcludedEverywhere(exclude string) bool {
	return !slices.ContainsFunc(p.Modules, func(m build.Module) bool {
		return m.Forbidden != nil && !slices.Contains(m.Forbidden.Excludes, exclude)
	})
}

func (p *plan) addRules(f *build.Forbidden, file string) {
	p.addAnnotations(f.Annotations)
	for _, name := range f.Bundled {
		p.addBundled(name)
	}
	for _, path := range f.Files {
		// A missing file stays listed, so that tass check fails instead of running without its rules.
		p.rules.Signatures = build.AppendUnique(p.rules.Signatures, strings.ReplaceAll(p.ToRelativePath(path), "$", ""))
		if !build.Exists(path) {
			p.Notef("cannot find the signature file %s; correct its path under [forbidden]", p.ToRelativePath(path))
		}
	}
	for _, text := range f.Inline {
		rules, err := forbidden.ParseRules("signatures", text)
		if err != nil {
			p.Notef("the signatures in %s are not converted: %v", file, err)
		}
		p.rules.Rules = build.AppendUnique(p.rules.Rules, rules...)
	}
	for _, exclude := range f.Excludes {
		pattern := strings.ReplaceAll(strings.TrimSuffix(exclude, ".class"), "/", ".")
		if strings.HasSuffix(pattern, ".") {
			pattern += "**"
		}
		if isSelectivePattern(pattern) && p.isExcludedEverywhere(exclude) {
			p.rules.excludedPatterns = build.AppendUnique(p.rules.excludedPatterns, pattern)
		} else {
			p.Notef("the exclude %s of forbidden-apis is not converted", exclude)
		}
	}
}

func (p *plan) addBundled(name string) {
	switch r := &p.rules; strings.TrimRight(name, "-.0123456789") {
	case "jdk-unsafe":
		r.Sets = build.AppendUnique(r.Sets, "default-charset", "default-locale", "default-timezone", "jdk-bugs")
	case "jdk-system-out":
		r.Sets = build.AppendUnique(r.Sets, "system-out")
	case "jdk-deprecated":
		r.errorAnalyzers = build.AppendUnique(r.errorAnalyzers, "deprecated")
	case "jdk-non-portable":
		r.Sets = build.AppendUnique(r.Sets, "non-portable")
	case "jdk-reflection":
		r.Sets = build.AppendUnique(r.Sets, "reflection")
	case "jdk-internal":
		r.errorAnalyzers = build.AppendUnique(r.errorAnalyzers, "internalapi")
	default:
		p.Notef("tass has no equivalent of the bundled signatures %s; "+
			"copy their file into the repository, and list it under [forbidden]", name)
	}
}
