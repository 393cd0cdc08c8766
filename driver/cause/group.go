package cause

import (
	"cmp"
	"slices"

	"tass/config"
	"tass/driver/finding"
)

// sentenceKey is a detail with the fields of its context that it uses. Equal keys render equally.
type sentenceKey struct {
	detail  finding.Detail
	context finding.Context
}

// usageCache memoises Detail.GetUsage.
type usageCache map[finding.Detail]finding.Usage

func (cache usageCache) getKey(detail finding.Detail, f *finding.Finding) sentenceKey {
	usage, isCached := cache[detail]
	if !isCached {
		usage = detail.GetUsage()
		cache[detail] = usage
	}
	key := sentenceKey{detail: detail}
	if usage.Symbol {
		key.context.Symbol = f.Symbol
	}
	if usage.Target {
		key.context.Target = f.GetContext().Target
	}
	return key
}

type causeKey struct {
	isNote           bool
	analyzer, change string
	sentence         sentenceKey
}

// Group returns the causes of the finalized findings of at least minSeverity. The most severe
// come first, and otherwise the causes and their findings keep the order of findings.
func Group(findings []finding.Finding, minSeverity config.Severity) (causes []*Cause) {
	usages := usageCache{}
	mismatches := usages.collectMismatches(findings)
	causesByKey := map[causeKey]*Cause{}
	for i := range findings {
		f := &findings[i]
		if f.Severity < minSeverity {
			continue
		}
		key := causeKey{
			f.Severity == config.Note,
			f.Analyzer,
			f.Change,
			usages.getKey(cmp.Or(f.CauseDetail, f.Detail), f),
		}
		if pair := getMismatch(f); len(mismatches[pair]) > maxMismatchMessages {
			key.analyzer, key.sentence = "", sentenceKey{detail: pair.toDetail()}
		}
		if causesByKey[key] == nil {
			causesByKey[key] = &Cause{Detail: key.sentence.detail}
			causes = append(causes, causesByKey[key])
		}
		causesByKey[key].Findings = append(causesByKey[key].Findings, f)
	}
	causes = mergeUnreachedCauses(causes)
	for _, c := range causes {
		usages.describeCause(c)
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return cmp.Compare(b.Severity, a.Severity) })
	return causes
}

var unreachedWarnings = finding.NewKind("unreached-warnings", func(struct{}, finding.Context) string {
	return "libraries may fail in code that yours is not known to reach; pass --entry to check only what it does"
})

// mergeUnreachedCauses merges the causes that are only warnings about instructions of libraries among the inputs.
// It is uncertain both whether those run and whether they fail, so the next step is the same for all.
func mergeUnreachedCauses(causes []*Cause) (remaining []*Cause) {
	isExcluded := func(f *finding.Finding) bool {
		return f.Severity != config.Warning || !f.IsInLibrary || f.Reach != finding.InLibrary ||
			f.Throws == "" || f.Member == "" || f.Change != ""
	}
	var merged *Cause
	for _, c := range causes {
		switch {
		case slices.ContainsFunc(c.Findings, isExcluded):
			remaining = append(remaining, c)
		case merged == nil:
			merged = c
			remaining = append(remaining, c)
		default:
			merged.Detail = unreachedWarnings.With(struct{}{})
			merged.Findings = append(merged.Findings, c.Findings...)
		}
	}
	return remaining
}

// describeCause numbers the messages of c, and sets its severity and sentence.
func (cache usageCache) describeCause(c *Cause) {
	slices.SortStableFunc(c.Findings, func(a, b *finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	c.Severity = c.Findings[0].Severity
	indexes := map[sentenceKey]int{}
	c.messageIndexes = map[*finding.Finding]int{}
	for _, f := range c.Findings {
		key := cache.getKey(f.Detail, f)
		if _, exists := indexes[key]; !exists {
			indexes[key] = len(indexes)
		}
		c.messageIndexes[f] = indexes[key]
	}
	c.MessageCount = len(indexes)
	if c.MessageCount == 1 {
		c.Detail = c.Findings[0].Detail
	}
	c.Sentence = c.Detail.Render(c.Findings[0].GetContext())
}

// maxMismatchMessages is the number of distinct linkage errors between two
// archives above which they are reported as one version mismatch.
const maxMismatchMessages = 5

// mismatch is a pair of archives, of which the first fails to link with the second.
type mismatch struct {
	isNote            bool
	archive, provider string
}

var archiveMismatch = finding.NewKind("archive-mismatch", func(archives [2]string, _ finding.Context) string {
	return archives[0] + " does not link with " + archives[1]
})

func (m mismatch) toDetail() finding.Detail {
	return archiveMismatch.With([2]string{finding.ShortenArchive(m.archive), finding.ShortenArchive(m.provider)})
}

// getMismatch returns zero for a finding in the user's source, where each site needs an edit.
func getMismatch(f *finding.Finding) mismatch {
	if f.Provider == "" || f.Throws == "" || f.InRepository {
		return mismatch{}
	}
	return mismatch{f.Severity == config.Note, f.Archive, f.Provider}
}

func (cache usageCache) collectMismatches(findings []finding.Finding) map[mismatch]map[sentenceKey]bool {
	messages := map[mismatch]map[sentenceKey]bool{}
	for i := range findings {
		f := &findings[i]
		if pair := getMismatch(f); pair != (mismatch{}) {
			if messages[pair] == nil {
				messages[pair] = map[sentenceKey]bool{}
			}
			messages[pair][cache.getKey(f.Detail, f)] = true
		}
	}
	return messages
}

// PartitionByChange partitions causes by Cause.GetChange. The sections are in the order of their first causes.
func PartitionByChange(causes []*Cause) (sections [][]*Cause) {
	indexes := map[string]int{}
	for _, c := range causes {
		index, exists := indexes[c.GetChange()]
		if !exists {
			index = len(sections)
			indexes[c.GetChange()] = index
			sections = append(sections, nil)
		}
		sections[index] = append(sections[index], c)
	}
	return sections
}
