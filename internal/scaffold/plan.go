package scaffold

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/symbol"
	"tass/internal/scaffold/build"
	"tass/internal/textutil"
)

// plan holds the settings that are derived from a build.
type plan struct {
	*build.Build
	tables      []moduleTable
	annotations []string
	ignores     []snifferIgnore
	rules       forbiddenSettings
	// classes caches the classes of each module.
	classes [][]string
}

// moduleTable is a [[module]] table. Paths are relative to the root.
type moduleTable struct {
	name            string
	inputs, sources []string
	target          target
}

// snifferIgnore is an <ignore> of Animal Sniffer. If in is empty, it applies to all classes.
type snifferIgnore struct{ symbol, in string }

func newPlan(b *build.Build) *plan {
	p := &plan{Build: b}
	var unbuilt []string
	for _, m := range b.Modules {
		table := moduleTable{name: p.chooseName(m), target: p.selectTarget(m)}
		for _, dir := range m.Classes {
			table.inputs = append(table.inputs, b.ToRelativePath(dir))
		}
		for _, dir := range m.Sources {
			table.sources = append(table.sources, b.ToRelativePath(dir))
		}
		for _, input := range table.inputs {
			if !build.Exists(build.ResolvePath(b.Root, input)) && len(build.Glob(b.Root, input)) == 0 {
				unbuilt = build.AppendUnique(unbuilt, input)
			}
		}
		p.addTable(table)
	}
	if len(p.tables) == 0 {
		b.Notef("found no sources and no classes; set inputs to the jars or class directories to check")
	} else if len(b.Sourceless) > 0 {
		b.Notef("skipped, without sources or classes: %s; add a [[module]] for any that generates code",
			formatTruncatedList(b.Sourceless))
	}
	if len(unbuilt) > 0 {
		b.Notef("not built yet: %s; compile before tass check", formatTruncatedList(unbuilt))
	}
	p.convertIgnores()
	p.convertRules()
	return p
}

// chooseName returns the module's directory, made unique by a suffix.
func (p *plan) chooseName(m build.Module) string {
	base := p.ToRelativePath(filepath.Dir(m.File))
	if base == "." {
		base = filepath.Base(p.Root)
	}
	name := base
	for i := 2; slices.ContainsFunc(p.tables, func(t moduleTable) bool { return t.name == name }); i++ {
		name = fmt.Sprint(base, "-", i)
	}
	return name
}

// addTable merges modules that share an output directory, since inputs identify a module.
func (p *plan) addTable(table moduleTable) {
	for i := range p.tables {
		other := &p.tables[i]
		if !slices.ContainsFunc(table.inputs, func(input string) bool { return slices.Contains(other.inputs, input) }) {
			continue
		}
		other.inputs = build.AppendUnique(other.inputs, table.inputs...)
		other.sources = build.AppendUnique(other.sources, table.sources...)
		if other.target != table.target {
			other.target = target{reason: table.name + " has the same output directory and another target"}
		}
		return
	}
	p.tables = append(p.tables, table)
}

func (p *plan) formatSummary(tools []string) string {
	summary := textutil.Pluralize(len(p.tables), strings.TrimSpace(strings.Join(tools, " or ")+" module"))
	var names []string
	unknownCount := 0
	for _, table := range p.tables {
		if table.target.isKnown() {
			names = build.AppendUnique(names, table.target.String())
		} else {
			unknownCount++
		}
	}
	if len(names) > 0 {
		summary += " for " + strings.Join(names, " and ")
	}
	if unknownCount > 0 {
		summary += fmt.Sprintf(", %d checked against the class version", unknownCount)
	}
	return summary
}

// convertIgnores converts the ignores of Animal Sniffer to suppressions.
func (p *plan) convertIgnores() {
	var all []string
	for _, m := range p.Modules {
		if m.Sniffer != nil {
			all = build.AppendUnique(all, m.Sniffer.Ignores...)
			p.addAnnotations(m.Sniffer.Annotations)
		}
	}
	for _, ignorePattern := range all {
		// Animal Sniffer's * crosses dots.
		symbol := strings.NewReplacer("**", "**", "*", "**", "/", ".").Replace(ignorePattern)
		if !isSelectivePattern(symbol) {
			p.Notef("Animal Sniffer's ignore %s is not converted", ignorePattern)
			continue
		}
		hasIgnore := func(m build.Module) bool {
			return m.Sniffer != nil && slices.Contains(m.Sniffer.Ignores, ignorePattern)
		}
		scopes := []string{""}
		if slices.ContainsFunc(p.Modules, func(m build.Module) bool { return !hasIgnore(m) }) {
			scopes = p.listModulePatterns(hasIgnore)
		}
		for _, in := range scopes {
			p.ignores = build.AppendUnique(p.ignores, snifferIgnore{symbol, in})
		}
	}
}

// isSelectivePattern reports whether text is a valid pattern that does not match all classes.
func isSelectivePattern(text string) bool {
	pattern, err := symbol.ParsePattern(text)
	return err == nil && pattern.HasLiteral() && !strings.Contains(text, "${")
}

// addAnnotations adds the simple names of the suppression annotations that are not built in.
func (p *plan) addAnnotations(annotations []string) {
	for _, annotation := range annotations {
		switch name := annotation[strings.LastIndexAny(annotation, "@./$")+1:]; {
		case name == "IgnoreJRERequirement", name == "SuppressForbidden":
		case name == "" || strings.ContainsAny(name, "*?(){} "):
			p.Notef("the annotation %s is not converted; put its simple name in suppress-annotations", annotation)
		default:
			p.annotations = build.AppendUnique(p.annotations, name)
		}
	}
}

// formatTruncatedList joins the first few names and counts the rest.
func formatTruncatedList(names []string) string {
	const maxNames = 3
	if len(names) > maxNames+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
	}
	return strings.Join(names, ", ")
}
