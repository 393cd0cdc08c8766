package format

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// unloadable is the distance of a release that does not support the class version,
// where the number of errors is meaningless.
const unloadable = math.MaxInt

// getDistance returns the number of errors on a release, or unloadable.
func getDistance(r finding.Release) int {
	isUnsupported := func(f finding.Finding) bool { return f.Throws == "java.lang.UnsupportedClassVersionError" }
	if slices.ContainsFunc(r.Errors, isUnsupported) {
		return unloadable
	}
	return len(r.Errors)
}

// span is an interval of releases.
type span struct {
	From int `json:"from"`
	To   int `json:"to"`
	// distance is that of each release.
	distance int
}

func (s span) String() string {
	if s.From == s.To {
		return fmt.Sprint("Java ", s.From)
	}
	return fmt.Sprintf("Java %d to %d", s.From, s.To)
}

// listSpans merges adjacent releases with equal distance.
func listSpans(r *finding.Range) (spans []span) {
	for _, release := range r.Releases {
		if last := len(spans) - 1; last >= 0 && spans[last].distance == getDistance(release) {
			spans[last].To = release.Release
		} else {
			spans = append(spans, span{release.Release, release.Release, getDistance(release)})
		}
	}
	return spans
}

func listSpansAt(r *finding.Range, distance int) []span {
	return append([]span{}, slices.DeleteFunc(listSpans(r), func(s span) bool { return s.distance != distance })...)
}

// FindRangeFormat returns the writer of the format name or, if name is empty,
// of the format that the extension of file implies.
func FindRangeFormat(name, file string) (func(*finding.Range, io.Writer, Options) error, error) {
	name = cmp.Or(name, inferFormatName(file))
	switch strings.ToLower(name) {
	case "text":
		return writeRangeText, nil
	case "json":
		return writeRangeJSON, nil
	case "markdown":
		return writeRangeMarkdown, nil
	case "html":
		return writeRangeHTML, nil
	}
	return nil, config.NewUnknownNameError("format", name, []string{"text", "json", "markdown", "html"})
}

func writeRangeJSON(r *finding.Range, w io.Writer, _ Options) error {
	j := newJSONWriter(w)
	j.writeRaw("{")
	encodeFields(r, j)
	if len(r.Skipped) > 0 {
		j.writeRaw(",\n\"skipped\": ")
		j.writeValue(r.Skipped)
	}
	if len(r.Modules) > 0 {
		separator := ",\n\"modules\": ["
		for _, m := range r.Modules {
			j.writeRaw(separator + "\n{\"name\": ")
			j.writeValue(m.Module)
			j.writeRaw(", ")
			encodeFields(m, j)
			j.writeRaw("}")
			separator = ","
		}
		j.writeRaw("\n]")
	}
	j.writeRaw(versionField + "}\n")
	return j.err
}

func encodeFields(r *finding.Range, j *jsonWriter) {
	j.writeRaw(fmt.Sprintf(`"classes": %d, "unjudged": %d, "links": `, r.Classes, r.UnknownClassCount))
	j.writeValue(listSpansAt(r, 0))
	j.writeRaw(",\n\"releases\": [")
	for i, release := range r.Releases {
		if i > 0 {
			j.writeRaw(",")
		}
		j.writeRaw(fmt.Sprintf("\n"+`{"release": %d, "links": %t, "errors": `, release.Release, release.IsLinkable()))
		j.writeArray(len(release.Errors), func(i int) any { return &release.Errors[i] })
		j.writeRaw("}")
	}
	j.writeRaw("\n]")
}

const (
	chartWidth = 24
	// maxCauses limits the paragraphs that explain a bound, without AllSites.
	maxCauses = 5
)

// writeRangeText prints the range of each module, and then the combined result.
func writeRangeText(r *finding.Range, w io.Writer, o Options) error {
	p := printer{Options: o, report: &finding.Report{}, w: w, isSampled: true}
	p.printModuleRanges(r)
	p.printSkipped(r.Skipped)
	p.printLine(p.formatCombinedSummary(r))
	return p.err
}

// printModuleRanges prints each module of r, or r itself if it does not have several.
func (p *printer) printModuleRanges(r *finding.Range) {
	if len(r.Modules) < 2 {
		p.printBounds(r)
		return
	}
	for _, m := range r.Modules {
		p.printIfFits(func() { p.printLine(p.applyStyle(bold, formatModuleTitle(m))) })
		p.printBounds(m)
		p.printIfFits(func() { p.printLine(p.formatRangeSummary(m) + "\n") })
	}
}

func (p *printer) formatCombinedSummary(r *finding.Range) string {
	summary := p.formatRangeSummary(r)
	if len(r.Modules) > 1 {
		summary = textutil.Pluralize(len(r.Modules), "module") + " together: " + summary
	}
	if len(r.Skipped) > 0 {
		summary += "; " + formatSkippedCount(r.Skipped)
	}
	return summary
}

func formatModuleTitle(m *finding.Range) string {
	return "Module " + cmp.Or(m.Module, "of the top-level inputs")
}

func findClosestRelease(r *finding.Range) finding.Release {
	return slices.MinFunc(r.Releases, func(a, b finding.Release) int {
		return cmp.Compare(getDistance(a), getDistance(b))
	})
}

// printBounds draws the range as a chart, and explains each bound.
func (p *printer) printBounds(r *finding.Range) {
	p.printIfFits(func() { p.printChart(listSpans(r)) })
	for _, b := range listBounds(r) {
		p.printIfFits(func() { p.printBound(b.title+":", b.errors) })
	}
	p.printIfFits(func() { p.printLine("") })
}

// bound is one end of a range, with the errors that set it.
type bound struct {
	title  string
	errors []finding.Finding
}

// listBounds returns the bounds of r. An error on every release must not hide
// them, so if no release links, it uses the releases with the lowest distance.
func listBounds(r *finding.Range) (bounds []bound) {
	addBound := func(title string, release finding.Release, errors []finding.Finding) {
		bounds = append(bounds, bound{fmt.Sprint(title, " Java ", release.Release), errors})
	}
	closest := findClosestRelease(r)
	minDistance := getDistance(closest)
	if minDistance == unloadable {
		closest = r.Releases[len(r.Releases)-1]
	}
	if !closest.IsLinkable() {
		addBound("Why not even on", closest, closest.Errors)
	}
	for i := 1; i < len(r.Releases); i++ {
		switch older, newer := r.Releases[i-1], r.Releases[i]; {
		case getDistance(older) > minDistance && getDistance(newer) == minDistance:
			addBound("Why not before", newer, subtractErrors(older, newer))
		case getDistance(older) == minDistance && getDistance(newer) > minDistance:
			addBound("Why not after", older, subtractErrors(newer, older))
		}
	}
	return bounds
}

func (p *printer) formatRangeSummary(r *finding.Range) string {
	closest := findClosestRelease(r)
	minDistance := getDistance(closest)
	var names []string
	for _, s := range listSpansAt(r, minDistance) {
		names = append(names, s.String())
	}
	summary := p.applyStyle(red, "links on no release")
	if closest.IsLinkable() {
		summary = p.applyStyle(green, "links on "+finding.JoinTargets(names, "and"))
	} else if minDistance != unloadable {
		summary += "; closest on " + finding.JoinTargets(names, "and") +
			", with " + textutil.Pluralize(minDistance, "error")
	}
	summary += " (" + textutil.Pluralize(r.Classes, "class") + ")"
	if r.UnknownClassCount > 0 {
		summary += "; " + formatUnknownClasses(r.UnknownClassCount)
	}
	return summary
}

// subtractErrors returns the errors of r that other does not have.
func subtractErrors(r, other finding.Release) []finding.Finding {
	shared := map[[2]string]bool{}
	for _, f := range other.Errors {
		shared[[2]string{f.Analyzer, f.Symbol}] = true
	}
	return slices.DeleteFunc(slices.Clone(r.Errors), func(f finding.Finding) bool {
		return shared[[2]string{f.Analyzer, f.Symbol}]
	})
}

func (p *printer) printChart(spans []span) {
	maxDistance := chartWidth
	for _, s := range spans {
		if s.distance != unloadable {
			maxDistance = max(maxDistance, s.distance)
		}
	}
	if p.isMarkdown {
		p.printLine("\n| Releases | Result |\n|---|---|")
	}
	for _, s := range spans {
		bar := p.applyStyle(green, "links")
		if s.distance == unloadable {
			bar = p.applyStyle(red, "does not load the class version")
		} else if s.distance > 0 {
			width := max(s.distance*chartWidth/maxDistance, 1)
			bar = p.applyStyle(red, strings.Repeat("x", width)) + " " + textutil.Pluralize(s.distance, "error")
		}
		p.printLine(fmt.Sprintf("%-13s | %s", s, bar)) // also a row in Markdown, whose outer pipes are optional
	}
}

func (p *printer) printBound(title string, errors []finding.Finding) {
	p.printLine("\n" + p.applyStyle(bold, title))
	for i, c := range cause.Group(errors, config.Note) {
		if i == maxCauses && !p.AllSites {
			p.printItem(0, "... and more, "+textutil.Pluralize(len(errors), "error")+" in all (see --all-sites)")
			break
		}
		p.printCause(c)
	}
}
