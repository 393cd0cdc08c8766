package format

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"tass/driver/finding"
	"tass/internal/terminal"
	"tass/internal/textutil"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// GitHub rejects a file that exceeds its limits.
const (
	sarifMaxResults     = 25_000
	sarifMaxDescription = 1024
	// With this limit on a code flow, sarifMaxResults results gzip to under 10 MB.
	sarifMaxSteps = 10
)

// The parts of SARIF 2.1.0 that tass uses. The initialization of a library for
// the whole schema would add a tenth to the time of a short run.
type (
	sarifText struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
	}
	sarifResult struct {
		RuleID       string          `json:"ruleId"`
		RuleIndex    int             `json:"ruleIndex"`
		Level        string          `json:"level"`
		Message      sarifText       `json:"message"`
		Locations    []sarifLocation `json:"locations"`
		CodeFlows    []object        `json:"codeFlows,omitempty"`
		Fingerprints struct {
			// GitHub's upload action adds primaryLocationLineHash, a hash of the source text.
			Value string `json:"tassFinding/v1,omitempty"`
		} `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifLogical `json:"logicalLocations,omitempty"`
		Message sarifText      `json:"message,omitzero"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
	}
	// object is for the parts that occur too rarely to need a type.
	object map[string]any
)

func writeSARIF(w io.Writer, r *finding.Report, o Options) error {
	findings := selectMostSevere(r.Findings, sarifMaxResults)
	var notifications []object
	for _, skipped := range r.Summary.Skipped {
		message := createSARIFMessage(terminal.Escape(skipped.String()))
		notifications = append(notifications, object{"level": "warning", "message": message})
	}
	if len(findings) < len(r.Findings) {
		warning := fmt.Sprintf("the SARIF report has only the %s most severe of %s findings, "+
			"which is GitHub's limit; the JSON format has all",
			textutil.FormatNumber(len(findings)), textutil.FormatNumber(len(r.Findings)))
		o.warn(warning)
		notifications = append(notifications, object{"level": "warning", "message": sarifText{warning}})
	}
	invocation := object{"executionSuccessful": true}
	if len(notifications) > 0 {
		invocation["toolExecutionNotifications"] = notifications
	}
	rules, ruleIndex := createSARIFRules(r)
	anchors := newAnchorFinder(o)

	j := newJSONWriter(w)
	j.writeRaw(`{"$schema": "` + sarifSchema + `", "version": "2.1.0", "runs": [{` + "\n")
	j.writeRaw(`"tool": {"driver": {"name": "tass", "version": `)
	j.writeValue(o.Version)
	j.writeRaw(`, "rules": `)
	j.writeArray(len(rules), func(i int) any { return rules[i] })
	j.writeRaw("}},\n\"invocations\": ")
	j.writeValue([]object{invocation})
	j.writeRaw(",\n\"results\": ")
	j.writeArray(len(findings), func(i int) any {
		f := findings[i]
		result := sarifResult{
			RuleID:    f.Analyzer,
			RuleIndex: ruleIndex[f.Analyzer],
			Level:     f.Severity.String(),
			Message:   createSARIFMessage(formatFullMessage(r, f)),
			Locations: []sarifLocation{anchors.createSARIFLocation(f.FindUserFrame())},
			CodeFlows: anchors.createSARIFCodeFlows(f),
		}
		result.Fingerprints.Value = f.Fingerprint
		return &result
	})
	j.writeRaw("}]}\n")
	return j.err
}

// selectMostSevere returns the limit most severe findings, or all in their order if there are no more.
func selectMostSevere(findings []finding.Finding, limit int) []*finding.Finding {
	all := make([]*finding.Finding, len(findings))
	for i := range findings {
		all[i] = &findings[i]
	}
	if len(all) <= limit {
		return all
	}
	slices.SortStableFunc(all, func(a, b *finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return all[:limit]
}

// createSARIFRules describes the analyzers that ran, and any other source of a finding.
func createSARIFRules(r *finding.Report) (rules []sarifRule, index map[string]int) {
	index = map[string]int{}
	addRule := func(rule finding.Rule) {
		if _, exists := index[rule.Name]; exists {
			return
		}
		index[rule.Name] = len(rules)
		rule.Doc = cmp.Or(strings.TrimSpace(rule.Doc), rule.Name)
		summary, _, _ := strings.Cut(rule.Doc, "\n")
		_, explanation, _ := strings.Cut(rule.Doc, "\n\n")
		firstParagraph, _, _ := strings.Cut(cmp.Or(explanation, rule.Doc), "\n\n")
		rules = append(rules, sarifRule{
			ID:               rule.Name,
			ShortDescription: createSARIFDescription(summary),
			FullDescription:  createSARIFDescription(firstParagraph),
			Help:             sarifText{rule.Doc},
		})
	}
	for _, rule := range r.Rules {
		addRule(rule)
	}
	for i := range r.Findings {
		addRule(finding.Rule{Name: r.Findings[i].Analyzer})
	}
	return rules, index
}

func createSARIFDescription(text string) sarifText {
	return sarifText{fmt.Sprintf("%.*s", sarifMaxDescription, strings.Join(strings.Fields(text), " "))}
}

// createSARIFMessage escapes what SARIF would parse as a placeholder or a link
// (sections 3.11.5 and 3.11.6).
func createSARIFMessage(text string) sarifText {
	for _, escape := range [...][2]string{{"{", "{{"}, {"}", "}}"}, {"](", `]\(`}} {
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return sarifText{text}
}

func (a anchorFinder) createSARIFLocation(l *finding.Location) (s sarifLocation) {
	position := a.findAnchor(l)
	s.Physical.Artifact.URI = (&url.URL{Path: position.path}).String()
	s.Physical.Region.StartLine = position.line
	s.Physical.Region.StartColumn = position.column
	if l.Class != "" {
		s.Logical = []sarifLogical{{l.FormatName()}}
	}
	return s
}

// createSARIFCodeFlows returns the chain from the user's code to a finding in a library.
func (a anchorFinder) createSARIFCodeFlows(f *finding.Finding) []object {
	if len(f.Chain) == 0 {
		return nil
	}
	frames := append(slices.Clip(f.Chain), f.Location)
	if excess := len(frames) - sarifMaxSteps; excess > 0 {
		frames = slices.Delete(frames, sarifMaxSteps/2, sarifMaxSteps/2+excess)
	}
	steps := make([]struct {
		Location sarifLocation `json:"location"`
	}, len(frames))
	for i := range frames {
		step := &steps[i].Location
		*step = a.createSARIFLocation(&frames[i])
		step.Logical = nil
		step.Message = createSARIFMessage(terminal.Escape(formatFrame(&frames[i])))
	}
	return []object{{"threadFlows": []object{{"locations": steps}}}}
}
