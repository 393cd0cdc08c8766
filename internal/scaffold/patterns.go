package scaffold

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
	"tass/internal/textfile"
)

// listModulePatterns returns patterns that match the classes of the selected modules and no others,
// since suppressions select code by class name, not by module.
func (p *plan) listModulePatterns(isSelected func(build.Module) bool) []string {
	if p.classes == nil {
		for _, m := range p.Modules {
			p.classes = append(p.classes, listClasses(m))
		}
	}
	var selectedClasses []string
	matchesOtherModule := map[string]bool{}
	for i, m := range p.Modules {
		if isSelected(m) {
			selectedClasses = append(selectedClasses, p.classes[i]...)
			continue
		}
		for _, class := range p.classes[i] {
			for _, pattern := range listClassPatterns(class) {
				matchesOtherModule[pattern] = true
			}
		}
	}
	var patterns []string
	for _, class := range selectedClasses {
		candidates := listClassPatterns(class)
		isUsable := func(pattern string) bool { return !matchesOtherModule[pattern] && isSelectivePattern(pattern) }
		if i := slices.IndexFunc(candidates, isUsable); i >= 0 {
			patterns = append(patterns, candidates[i])
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// listClassPatterns returns the patterns that match class, widest first. It omits com.** and the
// like, which are too wide.
func listClassPatterns(class string) (patterns []string) {
	parts := strings.Split(class, ".")
	for n := min(2, max(1, len(parts)-1)); n < len(parts); n++ {
		patterns = append(patterns, strings.Join(parts[:n], ".")+".**")
	}
	if len(parts) > 1 {
		patterns = append(patterns, strings.Join(parts[:len(parts)-1], ".")+".*")
	}
	return append(patterns, class)
}

// listClasses returns the top-level classes of m, from its class files and its source file names.
func listClasses(m build.Module) (classes []string) {
	for _, dir := range m.Sources {
		for file := range build.ListSourceFiles(dir) {
			simpleName := strings.TrimSuffix(path.Base(file), path.Ext(file))
			classes = append(classes, readPackagePrefix(filepath.Join(dir, file))+simpleName)
		}
	}
	if m.Android != nil {
		return classes // its output directories are not package roots
	}
	for _, dir := range m.Classes {
		for file := range build.ListClassFiles(dir) {
			if !strings.ContainsAny(file, "$-") {
				classes = append(classes, strings.ReplaceAll(strings.TrimSuffix(file, ".class"), "/", "."))
			}
		}
	}
	return classes
}

// readPackagePrefix returns the package that a source file declares, with a trailing dot.
func readPackagePrefix(file string) string {
	text, _ := textfile.Read(file) // the compiler reports unreadable files
	for line := range strings.Lines(text) {
		if fields := strings.Fields(strings.ReplaceAll(line, ";", " ")); len(fields) > 1 && fields[0] == "package" {
			return strings.ReplaceAll(fields[1], "`", "") + "."
		}
	}
	return ""
}
