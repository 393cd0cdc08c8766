package baseline

import (
	"strings"

	"tass/driver/finding"
)

// v1Prefix marks an entry of version 1 in a file of version 2. A rewrite keeps
// an entry in that form if the run cannot determine all of its callers.
const v1Prefix = "v1:"

func createV1Key(f *finding.Finding) key { return toV1Key(escapeIdentity(f.GetV1Identity())) }

// toV1Key marks k as version 1. It removes the I/O error from a subject that ends
// in one, since the text of that error differs between versions of tass.
func toV1Key(k key) key {
	k.isV1 = true
	if !strings.HasPrefix(k.analyzer, "classformat") {
		return k
	}
	for _, lastWords := range [...]string{"an entry that cannot be read:", "its providers are not checked:"} {
		if before, _, found := strings.Cut(k.subject, lastWords); found {
			k.subject = before + lastWords
		}
	}
	return k
}
