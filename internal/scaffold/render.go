package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"tass/internal/terminal"
)

// document builds TOML. It quotes or escapes all text that comes from a build file.
type document struct{ strings.Builder }

// startSection starts a paragraph with comments.
func (d *document) startSection(comments ...string) {
	if d.Len() > 0 {
		d.WriteString("\n")
	}
	d.writeComment(comments...)
}

func (d *document) writeComment(lines ...string) {
	for _, line := range lines {
		d.writeLine(strings.TrimSpace("# " + terminal.Escape(line)))
	}
}

func (d *document) writeLine(text string) { d.WriteString(text + "\n") }

// writeString omits an empty value, as writeList does.
func (d *document) writeString(key, value string) {
	if value != "" {
		d.writeLine(key + " = " + quoteString(value))
	}
}

func (d *document) writeList(key string, values []string) {
	const width = 90
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = quoteString(value)
	}
	if short := key + " = [" + strings.Join(quoted, ", ") + "]"; len(short) > width {
		d.writeLine(key + " = [\n  " + strings.Join(quoted, ",\n  ") + ",\n]")
	} else if len(values) > 0 {
		d.writeLine(short)
	}
}

func quoteString(text string) string {
	quoted, _ := toml.Marshal(strings.ToValidUTF8(text, "?")) // cannot fail for valid UTF-8
	return string(quoted)
}

func (d *document) writeModule(table moduleTable) {
	d.startSection()
	d.writeLine("[[module]]")
	d.writeString("name", table.name)
	d.writeList("inputs", table.inputs)
	d.writeList("sources", table.sources)
	d.writeString("platform", table.target.platform)
	switch t := table.target; {
	case t.release != 0:
		d.writeLine(fmt.Sprint("release = ", t.release))
	case t.minAPI != 0:
		d.writeLine(fmt.Sprint("min-api = ", t.minAPI))
	case !t.isKnown():
		d.writeComment("No release: " + t.reason + ".")
	}
}

func (d *document) writeSuppression(analyzers []string, in, symbol, reason string) {
	d.startSection()
	d.writeLine("[[suppress]]")
	d.writeList("analyzer", analyzers)
	d.writeString("in", in)
	d.writeString("symbol", symbol)
	d.writeString("reason", reason)
}

func (p *plan) renderDocument(summary string) string {
	d := new(document)
	d.startSection("Settings of tass, from what tass init found: " + summary + ".")
	for _, note := range p.Notes {
		d.writeComment("TODO: " + note)
	}
	p.renderTopLevelKeys(d)
	if len(p.tables) > 0 {
		d.startSection("A module without a release or platform is checked against the version of its own classes.",
			`To check its libraries too, give it classpath = ["lib/*"] or a classpath-file.`)
	}
	for _, table := range p.tables {
		d.writeModule(table)
	}
	// An ignore must not suppress the analyzers that replace bundled signatures.
	ignored := slices.DeleteFunc([]string{"missingclass", "missingmethod", "missingfield", "access", "internalapi"},
		func(analyzer string) bool { return slices.Contains(p.rules.errorAnalyzers, analyzer) })
	for _, i := range p.ignores {
		d.writeSuppression(ignored, i.in, i.symbol, "ignored for Animal Sniffer")
	}
	p.rules.renderTables(d)
	return d.String()
}

// renderTopLevelKeys writes the keys that must precede all tables.
func (p *plan) renderTopLevelKeys(d *document) {
	if len(p.tables) == 0 {
		d.startSection("The inputs to check: class directories, jars, wars.", `inputs = ["build/classes"]`)
	}
	if len(p.annotations) > 0 {
		d.startSection("Annotations that suppress findings, besides @IgnoreJRERequirement and @SuppressForbidden.")
		d.writeList("suppress-annotations", p.annotations)
	}
	d.startSection("To fail only on new findings, run tass check --write-baseline tass.baseline and set:",
		`baseline = "tass.baseline"`)
}

func (r *forbiddenSettings) renderTables(d *document) {
	if len(r.errorAnalyzers) > 0 {
		d.startSection("Replaces the bundled signatures of forbidden-apis.")
		if slices.Contains(r.errorAnalyzers, "deprecated") {
			d.writeLine("[analyzers]")
			d.writeList("enable", []string{"deprecated"})
		}
		for _, analyzer := range r.errorAnalyzers {
			d.writeLine("[analyzers." + analyzer + "]")
			d.writeString("severity", "error")
		}
	}
	d.startSection("Forbidden-API rules: see tass analyzers forbidden.")
	if len(r.Sets)+len(r.Signatures) > 0 {
		d.writeLine("[forbidden]")
		d.writeList("sets", r.Sets)
		d.writeList("signatures", r.Signatures)
	} else {
		d.writeComment("[forbidden]", `sets = ["default-charset", "default-locale", "default-timezone", "system-out"]`)
	}
	for _, rule := range r.Rules {
		d.startSection()
		d.writeLine("[[forbidden.rule]]")
		d.writeString("signature", rule.Signature)
		d.writeString("message", rule.Message)
		if rule.IgnoreMissingClasses {
			d.writeLine("ignore-missing-classes = true")
		}
		if rule.IgnoreUnresolvable {
			d.writeLine("ignore-unresolvable = true")
		}
	}
	for _, pattern := range r.excludedPatterns {
		analyzers := append([]string{"forbidden"}, r.errorAnalyzers...)
		d.writeSuppression(analyzers, pattern, "", "excluded from forbidden-apis")
	}
}
