package platform

import (
	"iter"

	"tass/classfile/platform/internal/timeline"
)

// versionView is one version of a timeline. Each kind of platform embeds it.
type versionView struct {
	info    Info
	classes timeline.Source
	version int
}

func (v *versionView) GetInfo() Info { return v.info }
func (v *versionView) Err() error    { return v.classes.Err() }

func (*versionView) IsDesugared(_, _, _ string) bool { return false }
func (*versionView) GetModules() *Modules            { return nil }

func (v *versionView) FindClass(name string) *Class {
	all := v.classes.FindClass(name)
	h := all.FindHeader(v.version)
	if h == nil {
		return nil
	}
	c := &Class{
		Name: name, Super: h.Super, Flags: h.Flags, Interfaces: h.Interfaces, Sealed: h.Sealed, Partial: h.Partial,
		Members: make([]Member, 0, len(all.Members)),
	}
	for _, m := range all.Members {
		if m.Versions.Has(v.version) {
			c.Members = append(c.Members, Member{m.Name, m.Descriptor, m.Flags})
		}
	}
	return c
}

func (v *versionView) ListClasses() iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range v.classes.ListNames() {
			if v.classes.FindClass(name).GetVersions().Has(v.version) && !yield(name) {
				return
			}
		}
	}
}

func (v *versionView) ListInheritableMembers(class string) []Member {
	return listInheritableMembers(v.classes, class)
}

func listInheritableMembers(classes timeline.Source, class string) (members []Member) {
	for _, m := range timeline.ListInheritableMembers(classes, class) {
		members = append(members, Member{m.Name, m.Descriptor, m.Flags})
	}
	return members
}

// computeHistory returns the History of a class or member, within the known versions of a timeline.
func computeHistory(
	classes timeline.Source, known timeline.Versions, version int, class, name, descriptor string,
) (h History) {
	c := classes.FindClass(class)
	if c == nil {
		return h
	}
	span := c.GetSpan()
	if name != "" {
		span = timeline.ComputeMemberSpan(classes, class, name, descriptor)
	}
	in, later := span.Versions, timeline.NewVersionsFrom(version+1)
	if span.Visible != 0 {
		in = span.Visible
	}
	// A version that may have the class does not count as removing it.
	absentVersions := known &^ in &^ c.UncertainVersions
	if in.Has(version) {
		h.RemovedLaterIn = (absentVersions & later).GetFirst()
	} else {
		h.Added = (in & later).GetFirst()
		if earlier := in &^ later; earlier != 0 {
			h.Removed = (absentVersions &^ later & timeline.NewVersionsFrom(earlier.GetLast())).GetFirst()
		}
	}
	if before := known &^ span.Deprecated &^ later; span.Deprecated.Has(version) && before != 0 {
		h.Deprecated = (span.Deprecated & timeline.NewVersionsFrom(before.GetLast())).GetFirst()
	}
	return h
}
