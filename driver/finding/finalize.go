package finding

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"
)

// Finalize is the last step in producing findings. It renders their
// messages, and sets each fingerprint to a hash of the identity and the
// archive, followed by the ordinal among the findings with that hash.
func Finalize(findings []Finding) {
	counts := make(map[uint64]int, len(findings))
	for i := range findings {
		f := &findings[i]
		f.render()
		id := f.GetV1Identity()
		hash := xxh3.HashString(strings.Join([]string{
			StripVersion(f.Archive), id.Location, id.Analyzer, id.Subject, id.Severity.String(),
		}, "\x00"))
		counts[hash]++
		f.Fingerprint = formatFingerprint(hash, counts[hash])
	}
}

func formatFingerprint(hash uint64, ordinal int) string {
	return fmt.Sprintf("%016x:%d", hash, ordinal)
}

// render sets Kind, Message, Cause and Guard. A Message without a Detail gets the kind Text.
func (f *Finding) render() {
	if f.Detail.IsZero() {
		f.Detail = Text.With(f.Message)
	}
	context := f.GetContext()
	f.Kind = f.Detail.GetKind()
	f.Message = f.Detail.Render(context)
	f.Cause = f.CauseDetail.Render(context)
	f.Guard = f.GuardDetail.Render(context)
}

// GetContext returns the context in which the details of f are rendered.
func (f *Finding) GetContext() Context {
	return Context{Symbol: f.Symbol, Target: JoinTargets(f.Targets, "or")}
}

// StripVersion returns the base name of archive without version and extension:
// "core" for lib/core-1.2-SNAPSHOT.jar.
func StripVersion(archive string) string {
	name := filepath.Base(archive)
	for i := 1; i < len(name); i++ {
		if name[i] == '-' || name[i] == '_' || name[i] == '.' {
			if version := strings.TrimPrefix(name[i+1:], "v"); version != "" && isDigit(version[0]) {
				return name[:i]
			}
		}
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
