package jvmruntime

import (
	"slices"
	"testing"
)

func TestFeaturesIncludeOnlyOwnAndSharedFiles(t *testing.T) {
	hasFile := func(files []File, name string) bool {
		return slices.ContainsFunc(files, func(f File) bool {
			return f.Path == PackagePath+"/"+name && len(f.Data) > 0
		})
	}
	if !hasFile(Verify.ListSources(), "Policy.java") || !hasFile(Contract.ListClasses(), "Policy.class") {
		t.Error("a feature does not include the shared class Policy")
	}
	if !hasFile(Verify.ListSources(), "Verify.java") || hasFile(Contract.ListClasses(), "Verify.class") {
		t.Error("expected the class Verify in the verify feature only")
	}
}
