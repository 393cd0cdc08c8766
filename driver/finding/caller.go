package finding

import "github.com/zeebo/xxh3"

// Caller is a call chain to a finding in a library. Its first frame is the
// only one in the user's code. Callers share their frames.
type Caller []*Location

// WithCaller returns a copy of f that has the chain of caller and a fingerprint of its own.
func (f *Finding) WithCaller(caller Caller) Finding {
	result := *f
	result.IsNewCaller = true
	result.Chain = make([]Location, len(caller))
	for i, frame := range caller {
		result.Chain[i] = *frame
	}
	result.Fingerprint = formatFingerprint(xxh3.HashString(f.Fingerprint+caller[0].GetStableName()), 1)
	return result
}
