package driver

import (
	"slices"

	"tass/classfile"
	"tass/driver/finding"
)

// listEmptyInputs returns the named inputs without a class. It omits those that
// a glob or a directory adds, such as a jar of resources.
func (s *session) listEmptyInputs() (paths []string) {
	named := s.Config.ListInputs()
	for _, a := range s.code.Inputs {
		if len(a.Entries)+len(a.NestedInputs) == 0 && slices.Contains(named, a.Name) {
			paths = append(paths, a.Name)
		}
	}
	return paths
}

// listSkipped returns the inputs and nested archives that the run does not check.
func (s *session) listSkipped() []finding.Skipped {
	skipped := finding.ListUnbuilt(s.Config)
	for _, path := range s.listEmptyInputs() {
		skipped = append(skipped, finding.Skipped{Path: path, Reason: "no class files"})
	}
	for _, a := range s.code.Inputs {
		for _, nested := range a.Skipped {
			skipped = append(skipped, finding.Skipped(nested))
		}
	}
	return skipped
}

// describeCoverage records in r the archives of its findings, and what the run could not check.
func (s *session) describeCoverage(r *finding.Report) {
	r.Archives = finding.Archives{}
	s.describeArchives(r.Archives, r.Findings)
	r.Summary.Skipped = s.listSkipped()
	r.Unreadable = append(r.Unreadable, s.listEmptyInputs()...)
	for _, failure := range s.code.Unreadable {
		r.Unreadable = append(r.Unreadable, failure.Archive)
	}
	for _, a := range s.code.Inputs {
		if a.GetMainAttribute("Bundle-SymbolicName") != "" {
			r.Summary.BundleCount++
		}
	}
	r.InputClasses = func(yield func(string) bool) {
		for _, a := range s.code.Inputs {
			for i := range a.Entries {
				if !yield(classfile.ToBinaryName(a.Entries[i].GetClassName())) {
					return
				}
			}
		}
	}
}

// listMalformedClasses returns the class files that the program needs and cannot parse.
func (p *programRun) listMalformedClasses() (paths []string) {
	for _, u := range p.units {
		for entry := range u.ListInvalidEntries() {
			paths = append(paths, entry.Path+" in "+u.Archive.Name)
		}
	}
	return paths
}
