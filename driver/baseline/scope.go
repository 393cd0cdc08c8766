package baseline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/finding"
	"tass/internal/terminal"
)

// scopePrefix starts the lines that record what the writing run checked.
const scopePrefix = "# scope: "

// wholeConfiguration denotes everything that the configuration file
// specifies, so that editing that file needs no edit of the baseline.
const wholeConfiguration = "the whole configuration"

// describeScope returns the scope lines that a run writes to the baseline at
// baselinePath, and the set of all scope lines that it satisfies.
func describeScope(cfg *config.Config, baselinePath string) (recorded []string, satisfied map[string]bool) {
	satisfied = map[string]bool{}
	isConfigured := map[config.ScopeItem]bool{}
	if cfg.Path != "" && !cfg.Partial {
		recorded = append(recorded, wholeConfiguration)
		satisfied[wholeConfiguration] = true
		for _, item := range cfg.FileScope {
			isConfigured[item] = item != config.InferredRelease
		}
	}
	directory, _ := filepath.Abs(filepath.Dir(baselinePath))
	for _, item := range cfg.ListScope() {
		line := formatScopeItem(item, directory)
		satisfied[line] = true
		if !isConfigured[item] {
			recorded = append(recorded, line)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(recorded))), satisfied
}

// formatScopeItem omits the version from a file name, and any directory that
// is not below the baseline's, since those differ between builds and machines.
func formatScopeItem(item config.ScopeItem, directory string) string {
	value := item.Value
	if item.IsPath {
		parent, err := filepath.Rel(directory, filepath.Dir(value))
		if err != nil || !filepath.IsLocal(parent) {
			parent = ""
		}
		value = filepath.ToSlash(filepath.Join(parent, finding.StripVersion(value)))
	}
	return item.Key + " " + terminal.Escape(strings.TrimSpace(value))
}

// evaluation decides which unmatched entries a run has shown to be fixed.
type evaluation struct {
	// incompleteReason, if not empty, explains why no entry can be evaluated.
	incompleteReason string
	analyzers        map[string]bool
	// inputClasses, if not nil, holds the only top-level classes whose entries can be evaluated.
	inputClasses map[string]bool
}

func (b *Baseline) createEvaluation(r *finding.Report) evaluation {
	e := evaluation{analyzers: map[string]bool{}}
	for _, rule := range r.Rules {
		// An analyzer that only an override enables reports on only part of the code.
		e.analyzers[rule.Name] = b.config.IsEnabled(rule.Name, true)
	}
	_, satisfied := describeScope(b.config, b.path)
	i := slices.IndexFunc(b.file.scope, func(line string) bool { return !satisfied[line] })
	switch {
	case len(r.Unreadable) > 0:
		e.incompleteReason = "no class could be read from " + r.Unreadable[0]
	case i >= 0:
		e.incompleteReason = fmt.Sprintf(
			"this run does not cover the line %q; delete that line if it no longer applies",
			scopePrefix+b.file.scope[i])
	case len(b.file.scope) == 0 && b.config.Partial:
		e.incompleteReason = "this run checks only part of the code"
	case len(b.file.scope) == 0 && !b.config.HasFileInputs() && r.InputClasses != nil:
		// Nothing records the inputs, so an absent class may be in another one.
		e.inputClasses = map[string]bool{}
		for class := range r.InputClasses {
			topLevel, _, _ := strings.Cut(class, "$")
			e.inputClasses[topLevel] = true
		}
	}
	return e
}

// explainUnevaluated returns why the run could not evaluate the entries of k, or "" if it could.
func (e evaluation) explainUnevaluated(k key) string {
	analyzer, _, _ := strings.Cut(k.analyzer, " ")
	name := k.location[:strings.IndexAny(k.location+"$", "$(")]
	owner := name[:max(strings.LastIndexByte(name, '.'), 0)]
	switch {
	case e.incompleteReason != "":
		return e.incompleteReason
	case !e.analyzers[analyzer]:
		return "the analyzer " + analyzer + " is disabled"
	case e.inputClasses != nil && !e.inputClasses[name] && !e.inputClasses[owner]:
		return k.location + " is not in the inputs; delete its entries if it no longer exists"
	}
	return ""
}
