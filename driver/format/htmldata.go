package format

import (
	"slices"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/driver/source"
)

// These are the types that web/report.js declares. Each int field is an index into a table of htmlData.
type (
	htmlData struct {
		Title   string `json:"title"`
		Version string `json:"version"`
		Heading string `json:"heading"`
		// Remarks says what was checked, and what the findings do not show.
		Remarks string            `json:"remarks"`
		Skipped []finding.Skipped `json:"skipped,omitempty"`
		// IsIncomplete is true if some code or references were not checked.
		IsIncomplete bool                `json:"isIncomplete"`
		Increment    string              `json:"increment,omitempty"`
		Comparison   *finding.Comparison `json:"comparison,omitempty"`
		Ranges       []htmlRange         `json:"ranges,omitempty"`
		// Rules has the summary of each analyzer.
		Rules    map[string]string `json:"rules,omitempty"`
		Causes   []htmlCause       `json:"causes,omitempty"`
		Archives []htmlArchive     `json:"archives"`
		Problems []htmlProblem     `json:"problems,omitempty"`
		Members  []htmlMember      `json:"members,omitempty"`
		// Sources has, for each source file, the lines around its sites by line number.
		Sources []map[int]string `json:"sources"`
	}
	htmlCause struct {
		htmlSection
		Sentence      string     `json:"sentence"`
		Reach         string     `json:"reach,omitempty"`
		Users         []string   `json:"users,omitempty"`
		PossibleUsers []string   `json:"possibleUsers,omitempty"`
		Sites         []htmlSite `json:"sites"`
	}
	// htmlSection is a change of tass diff, or a bound or release of tass range.
	htmlSection struct {
		Title string `json:"section,omitempty"`
		// IsExcluded is true if the causes are not part of the result, and appear only if their section is selected.
		IsExcluded bool `json:"isExcluded,omitempty"`
		// isOutdated is true if the line numbers are not those of the current sources.
		isOutdated bool
	}
	// htmlSite is the index of a problem, followed by the index of a member and a line number for each frame, innermost
	// first. An array of integers parses much faster than objects do.
	htmlSite []int
	// htmlProblem is the part of a finding that is independent of its location.
	htmlProblem struct {
		Analyzer string          `json:"analyzer"`
		Kind     string          `json:"kind"`
		Severity config.Severity `json:"severity"`
		Message  string          `json:"message"`
		Advice   string          `json:"advice,omitempty"`
		Guard    string          `json:"guard,omitempty"`
		Throws   string          `json:"throws,omitempty"`
		Module   string          `json:"module,omitempty"`
		// Dependencies has a line for each path in the build model.
		Dependencies string `json:"dependencies,omitempty"`
		// Conflict is the archive with which the archive of the finding fails to link, or shares a class.
		Conflict    int  `json:"conflict,omitempty"`
		IsDuplicate bool `json:"isDuplicate,omitempty"`
	}
	htmlMember struct {
		Name    string `json:"name"`
		File    string `json:"file,omitempty"`
		Archive int    `json:"archive,omitempty"`
		Source  int    `json:"source,omitempty"`
	}
	htmlArchive struct {
		Name        string `json:"name"`
		Path        string `json:"path"`
		Coordinates string `json:"coordinates,omitempty"`
	}
)

// internTable numbers distinct values.
type internTable[T comparable] struct {
	values  []T
	indexes map[T]int
}

func (t *internTable[T]) intern(value T) int {
	index, exists := t.indexes[value]
	if !exists {
		if t.indexes == nil {
			t.indexes = map[T]int{}
		}
		index = len(t.values)
		t.indexes[value] = index
		t.values = append(t.values, value)
	}
	return index
}

// htmlBuilder adds causes to htmlData. Index 0 of archives and sourceFiles means none.
type htmlBuilder struct {
	htmlData
	report                *finding.Report
	repository            source.Repository
	archives, sourceFiles internTable[string]
	problems              internTable[htmlProblem]
	members               internTable[htmlMember]
	// siteLines has the line numbers of the frames in each of sourceFiles.
	siteLines map[int][]int
}

func newHTMLBuilder(r *finding.Report, o Options) *htmlBuilder {
	b := &htmlBuilder{report: r, repository: o.Repository, siteLines: map[int][]int{}}
	b.Title, b.Version, b.Skipped = o.Title, o.Version, r.Summary.Skipped
	b.IsIncomplete = len(b.Skipped)+r.Summary.UnknownClassCount+r.Summary.NewerReleaseClassCount > 0
	b.archives.intern("")
	b.sourceFiles.intern("")
	return b
}

func (b *htmlBuilder) addCause(c *cause.Cause, section htmlSection) {
	encoded := htmlCause{htmlSection: section, Sentence: formatSentence(b.report, c)}
	if reach := c.Findings[0].Reach; reach != finding.InLibrary {
		encoded.Reach = reach.String()
	}
	encoded.Users, encoded.PossibleUsers = c.ListUsers()
	for _, f := range c.Findings {
		site := b.appendFrame(htmlSite{b.internProblem(f)}, &f.Location, section)
		for i := range slices.Backward(f.Chain) {
			site = b.appendFrame(site, &f.Chain[i], section)
		}
		encoded.Sites = append(encoded.Sites, site)
	}
	b.Causes = append(b.Causes, encoded)
}

func (b *htmlBuilder) internProblem(f *finding.Finding) int {
	return b.problems.intern(htmlProblem{
		Analyzer: f.Analyzer, Kind: f.Kind, Message: f.Message + formatTargetSuffix(b.report, f.Detail, f, f.Targets),
		Severity: f.Severity, Advice: f.Advice, Guard: f.Guard, Throws: f.Throws, Module: f.Module,
		Dependencies: strings.Join(formatDependencies(f), "\n"),
		Conflict:     b.archives.intern(f.GetConflictingArchive()), IsDuplicate: f.DuplicateArchive != "",
	})
}

func (b *htmlBuilder) appendFrame(site htmlSite, l *finding.Location, section htmlSection) htmlSite {
	member := htmlMember{Name: l.FormatName(), File: l.File, Archive: b.archives.intern(l.Archive)}
	if l.File == "" {
		member.File = l.Entry
	}
	if l.InRepository && l.Line > 0 && !section.isOutdated {
		member.Source = b.sourceFiles.intern(l.File)
		b.siteLines[member.Source] = append(b.siteLines[member.Source], l.Line)
	}
	return append(site, b.members.intern(member), l.Line)
}

// buildData fills in the tables.
func (b *htmlBuilder) buildData() *htmlData {
	b.Problems, b.Members = b.problems.values, b.members.values
	nameCounts := map[string]int{}
	for _, path := range b.archives.values {
		nameCounts[finding.ShortenArchive(path)]++
	}
	for _, path := range b.archives.values {
		name := finding.ShortenArchive(path)
		if nameCounts[name] > 1 {
			name = path
		}
		b.Archives = append(b.Archives, htmlArchive{name, path, b.report.Archives[path].Coordinates})
	}
	for i, file := range b.sourceFiles.values {
		b.Sources = append(b.Sources, selectExcerpts(b.repository.ReadLines(file), b.siteLines[i]))
	}
	return &b.htmlData
}

// selectExcerpts returns the elements of lines that are near one of lineNumbers, by line number.
func selectExcerpts(lines []string, lineNumbers []int) map[int]string {
	const contextLineCount, maxLineBytes = 2, 400
	excerpts := map[int]string{}
	for _, center := range lineNumbers {
		for n := max(1, center-contextLineCount); n <= min(len(lines), center+contextLineCount); n++ {
			line := lines[n-1]
			if len(line) > maxLineBytes {
				line = strings.ToValidUTF8(line[:maxLineBytes], "") + "…"
			}
			excerpts[n] = strings.ReplaceAll(line, "\t", indent)
		}
	}
	return excerpts
}
