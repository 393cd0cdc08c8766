package baseline

import (
	"tass/driver/finding"
	"tass/driver/source"
)

// RemoveAccepted removes the accepted findings from subset, which has some findings of the
// report whole. The baseline accepts a number of sites, so it is matched with all of them.
func (b *Baseline) RemoveAccepted(subset, whole *finding.Report) {
	if b.file == nil {
		return
	}
	type findingKey struct {
		finding.Location
		key
		module string
	}
	excerpts := &excerptReader{source.FindRepository(b.config), map[string][]string{}}
	m := matchFindings(b.file, whole.Findings, b.createEvaluation(whole), excerpts)
	isRejected := map[findingKey]bool{}
	for i := range whole.Findings {
		if f := &whole.Findings[i]; m.status[f] == notAccepted || len(m.newCallers[f]) > 0 {
			isRejected[findingKey{f.Location, createKey(f), f.Module}] = true
		}
	}
	subset.Summary.Baselined = subset.RetainFindings(func(f *finding.Finding) bool {
		return isRejected[findingKey{f.Location, createKey(f), f.Module}]
	})
	subset.CountSeverities()
}
