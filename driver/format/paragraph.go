package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tass/config"
	"tass/driver/cause"
	"tass/driver/finding"
	"tass/internal/textutil"
)

// The limits of a paragraph without Options.AllSites.
const (
	maxSites  = 4
	maxFrames = 4
	maxAdvice = 2
)

// printCause prints c as a paragraph.
func (p *printer) printCause(c *cause.Cause) {
	shown := c.SelectSample(cmp.Or(p.siteLimit, maxSites))
	switch {
	case p.AllSites:
		shown = c.Findings
		for _, f := range shown {
			p.printFinding(f)
		}
		if c.MessageCount > 1 {
			p.printField("cause:", c.Sentence)
		} else {
			p.printField("cause:", shown[0].Cause)
		}
	case c.MessageCount == 1:
		p.printFinding(shown[0])
		// One line can contain several sites, as the declaration of a record does.
		for _, f := range cause.SelectDistinct(shown, p.formatOtherSite)[1:] {
			p.printField("also", p.formatOtherSite(f))
		}
	default:
		p.printMessages(c, shown)
	}
	if omitted := len(c.Findings) - len(shown); omitted > 0 {
		p.printField("and", textutil.FormatNumber(omitted)+" more ("+formatSites(c)+"; see --all-sites)")
	}
	p.printAdvice(shown)
}

// formatSites counts the sites of c, and their archives if there are several.
func formatSites(c *cause.Cause) string {
	text := textutil.Pluralize(len(c.Findings), "site")
	if archiveCount := len(c.ListArchives()); archiveCount > 1 {
		text += " in " + textutil.Pluralize(archiveCount, "archive")
	}
	return text
}

// printAdvice prints the advice of findings. Unless all sites are shown, it omits the variants of one first clause.
func (p *printer) printAdvice(findings []*finding.Finding) {
	advised := cause.SelectDistinct(findings, func(f *finding.Finding) string {
		if p.AllSites {
			return f.Advice
		}
		firstClause, _, _ := strings.Cut(f.Advice, ";")
		return firstClause
	})
	advised = slices.DeleteFunc(advised, func(f *finding.Finding) bool { return f.Advice == "" })
	for i, f := range advised {
		if i < maxAdvice || p.AllSites {
			p.printField("help:", f.Advice)
		}
	}
}

// printMessages prints findings with different messages under the sentence of their cause.
func (p *printer) printMessages(c *cause.Cause, shown []*finding.Finding) {
	sentence := formatSentence(p.report, c)
	if !p.isSampled {
		sentence += ", at " + textutil.Pluralize(len(c.Findings), "site")
	}
	p.printHeading("", c.Severity, sentence, c.ListAnalyzers()...)
	formatLine := func(f *finding.Finding) string {
		text := ": " + p.escape(f.Message)
		archive := finding.ShortenArchive(f.Archive)
		if !f.InRepository && f.File != "" && archive != "" && !c.Detail.HasArgument(archive) {
			text = " (" + p.escape(archive) + ")" + text
		}
		return p.applyStyle(bold, p.formatPosition(&f.Location)) + text
	}
	for i, f := range cause.SelectDistinct(shown, formatLine) {
		p.printItem(1, formatLine(f))
		if i == 0 { // only the first site gets its details
			p.fieldDepth++
			p.printChain(f)
			p.printDependencies(f)
			p.printField("guard:", f.Guard)
			p.fieldDepth--
		}
	}
	p.printUsers(c.ListUsers())
}

// printUsers prints the clients that an API change breaks, and those that it may break.
func (p *printer) printUsers(users, possibleUsers []string) {
	p.printField("breaks", formatUsers(users, p.AllSites))
	p.printField("may break", formatUsers(possibleUsers, p.AllSites))
}

func (p *printer) printHeading(position string, severity config.Severity, sentence string, analyzers ...string) {
	if position != "" {
		position = p.applyStyle(bold, position) + ": "
	}
	p.printItem(0, position+p.applyStyle(severityStyles[severity], severity.String())+": "+
		p.escape(sentence)+" "+p.applyStyle(faint, "["+strings.Join(analyzers, ", ")+"]"))
}

func (p *printer) printFinding(f *finding.Finding) {
	sentence := f.Message + formatTargetSuffix(p.report, f.Detail, f, f.Targets)
	p.printHeading(p.formatPosition(&f.Location), f.Severity, sentence, f.Analyzer)
	if f.Class != "" && f.File != "" && (!f.InRepository || f.Line == 0) {
		p.printField("in", formatFrame(&finding.Location{Class: f.Class, Member: f.Member, Archive: f.Archive}))
	} else if f.Member != "" && f.File == "" {
		p.printField("in", f.FormatName())
	}
	p.printChain(f)
	p.printUsers(f.Users, f.PossibleUsers)
	p.printField("provider:", formatProvider(f))
	p.printDependencies(f)
	p.printField("guard:", f.Guard)
}

// printChain prints the frames in the order of a stack trace, from the finding to the user's code.
func (p *printer) printChain(f *finding.Finding) {
	if f.ReachedFrom != nil {
		p.printField("reached from", p.formatSite(f.ReachedFrom))
	}
	omitted := len(f.Chain) - maxFrames
	for i := range slices.Backward(f.Chain) {
		switch {
		case p.AllSites || omitted < 2 || i == 0 || i > omitted:
			p.printField("from", p.formatSite(&f.Chain[i]))
		case i == 1:
			p.printField("from", "... "+textutil.Pluralize(omitted, "more step"))
		}
	}
}

// formatPosition formats a location as file:line:column, which editors can open.
func (p *printer) formatPosition(l *finding.Location) string {
	file := l.File
	switch {
	case l.InRepository:
		file = p.Repository.ToLocalPath(file)
	case file == "" && l.Archive != "" && l.Entry != "":
		return formatEntryPath(l)
	case file == "":
		return cmp.Or(l.Archive, l.Class)
	}
	if l.Line > 0 {
		file += ":" + strconv.Itoa(l.Line)
	}
	if l.Column > 0 {
		file += ":" + strconv.Itoa(l.Column)
	}
	return file
}

// formatSite returns the position of l if its source is in the repository, and else its stack frame.
func (p *printer) formatSite(l *finding.Location) string {
	if l.InRepository && l.Line > 0 {
		return p.formatPosition(l)
	}
	return formatFrame(l)
}

// formatOtherSite is formatSite for a finding whose message is already printed.
func (p *printer) formatOtherSite(f *finding.Finding) string {
	if f.IsNewCaller {
		return p.formatSite(&f.Location) + ", from " + p.formatSite(f.FindUserFrame())
	}
	return p.formatSite(&f.Location)
}
