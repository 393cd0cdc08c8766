package message

import (
	"fmt"

	"tass/classfile/artifact"
)

// AdviseOnSupplier names the dependency that should have a missing class, or returns "" if that is unknown.
func AdviseOnSupplier(s artifact.Supplier) string {
	switch {
	case s.Dependency.Artifact == "":
		return ""
	case s.IsRelocated:
		return fmt.Sprintf("%s was relocated without its dependency %s; include that in the shaded jar, "+
			"or suppress this if the code that needs it never runs", s.Declarer, s.Dependency)
	case s.Requirement == artifact.Optional:
		return fmt.Sprintf(
			"add %s if you use this feature; it is an optional dependency of %s",
			s.Dependency,
			s.Declarer,
		)
	case s.Requirement == artifact.Provided:
		return fmt.Sprintf("add %s, which %s expects the deployment to provide", s.Dependency, s.Declarer)
	}
	return fmt.Sprintf("add %s, which %s depends on, or suppress this if you excluded it on purpose",
		s.Dependency, s.Declarer)
}
