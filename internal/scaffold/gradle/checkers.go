package gradle

import (
	"slices"
	"strings"

	"tass/internal/scaffold/build"
)

// listOptionValues returns the text after any of words in the statements that configure plugin,
// except those for test code.
func (p *project) listOptionValues(plugin string, words ...string) (values []string) {
	for _, s := range p.statements {
		line := strings.ToLower(s.qualifiedText)
		if !strings.Contains(line, plugin) || strings.Contains(line, plugin+"test") {
			continue
		}
		for _, word := range words {
			if rest, ok := cutAfterWord(s.text, word); ok {
				values = append(values, rest)
			}
		}
	}
	return values
}

// listOptionStrings returns the string literals in the option values.
func (p *project) listOptionStrings(plugin string, words ...string) (texts []string) {
	for _, value := range p.listOptionValues(plugin, words...) {
		found := p.evaluateStrings(value)
		texts = build.AppendUnique(texts, found...)
		if len(found) == 0 && strings.Trim(value, " =[]()") != "" {
			p.Notef("%s: cannot resolve %s from %s",
				p.ToRelativePath(p.file), words[0], strings.TrimLeft(value, " ="))
		}
	}
	return texts
}

func (p *project) readSniffer() *build.Sniffer {
	s := &build.Sniffer{
		Ignores:     p.listOptionStrings("animalsniffer", "ignore", "ignoreClasses"),
		Annotations: p.listOptionStrings("animalsniffer", "annotation"),
	}
	for _, statement := range p.statements {
		name := ""
		isDependency := slices.Contains(statement.blocks, "dependencies")
		for _, start := range []string{"signature", `"signature"`, `add("signature",`} {
			if rest, ok := strings.CutPrefix(statement.text, start); ok && isDependency {
				name = strings.TrimSpace(rest)
			}
		}
		if name != "" {
			coordinates := p.evaluateStrings(name)
			if len(coordinates) > 0 {
				name = strings.TrimSuffix(strings.Join(coordinates, ":"), "@signature")
			}
			s.Signatures = build.AppendUnique(s.Signatures, name)
		}
	}
	if len(s.Signatures)+len(s.Ignores)+len(s.Annotations) == 0 {
		return nil
	}
	return s
}

func (p *project) readForbidden() *build.Forbidden {
	const plugin = "forbiddenapis"
	f := &build.Forbidden{
		Bundled:     p.listOptionStrings(plugin, "bundledSignatures"),
		Annotations: p.listOptionStrings(plugin, "suppressAnnotations"),
		Excludes:    p.listOptionStrings(plugin, "exclude"),
	}
	if lines := p.listOptionStrings(plugin, "signatures"); len(lines) > 0 {
		f.Inline = []string{strings.Join(lines, "\n")}
	}
	for _, value := range p.listOptionValues(plugin, "signaturesFiles", "signaturesFile") {
		paths := p.resolvePaths(p.variables, value, p.dir)
		f.Files = build.AppendUnique(f.Files, paths...)
		if len(paths) == 0 {
			p.Notef("%s: cannot resolve signaturesFiles from %s",
				p.ToRelativePath(p.file), strings.TrimLeft(value, " ="))
		}
	}
	if len(f.Bundled)+len(f.Inline)+len(f.Files) == 0 {
		return nil
	}
	return f
}
