package main

import (
	"slices"

	"tass/classfile"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/timeline"
)

// inference derives a release that has no run-time image. Its API comes from ct.sym. Its other
// classes come from the nearest earlier and later releases with an image: it has what both
// have, and may have what only one has. Recursion follows supertypes, which are acyclic.
type inference struct {
	java, api              *releaseSet
	release, before, after int
}

func (inf inference) inferRelease() {
	for name, listed := range inf.api.classes {
		if listed.GetVersions().Has(inf.release) {
			inf.addListed(name, listed)
		}
	}
	for name, c := range inf.java.classes {
		if !inf.mayBeUnlisted(name) {
			continue
		}
		if !c.GetVersions().Has(inf.before) || !c.GetVersions().Has(inf.after) || !inf.canInfer(name) {
			c.UncertainVersions |= timeline.NewSingleVersion(inf.release)
		} else {
			inf.inferClass(name)
		}
	}
	hasClasses := map[string]bool{}
	for name, c := range inf.java.classes {
		if c.GetVersions().Has(inf.release) {
			c.UncertainVersions &^= timeline.NewSingleVersion(inf.release)
			hasClasses[classfile.GetPackage(name)] = true
		}
	}
	inf.addPackages(hasClasses)
}

// addListed adds a class from ct.sym, with the members that ct.sym omits.
func (inf inference) addListed(name string, listed *timeline.Class) {
	c := &timeline.Class{Headers: []timeline.Header{*listed.FindHeader(inf.release)}}
	for _, m := range listed.Members {
		if m.Versions.Has(inf.release) {
			c.Members = append(c.Members, m)
		}
	}
	inf.addClass(name, c, func(m timeline.Member) bool {
		return !m.Flags.HasAny(timeline.VisibleFlags) && inf.isInBothReleases(m)
	})
}

// mayBeUnlisted reports whether an adjacent release has a class that this release may have
// although ct.sym omits it.
func (inf inference) mayBeUnlisted(name string) bool {
	c, listed := inf.java.classes[name], inf.api.classes[name]
	if versions := c.GetVersions(); versions.Has(inf.release) || !versions.Has(inf.before) && !versions.Has(inf.after) {
		return false
	}
	isExported := func(release int) bool {
		p, ok := timeline.FindPackage(inf.api.packages[classfile.GetPackage(name)], release)
		return ok && (p.ExportStatus == timeline.Supported || p.ExportStatus == timeline.Internal && p.Module != "")
	}
	if isExported(inf.release) {
		return listed == nil || listed.GetSpan().Visible == 0
	}
	return !isExported(inf.before) && !isExported(inf.after)
}

// findHeader returns a class's header in the first adjacent release that has it.
func (inf inference) findHeader(name string) *timeline.Header {
	if h := inf.java.classes[name].FindHeader(inf.before); h != nil {
		return h
	}
	return inf.java.classes[name].FindHeader(inf.after)
}

// canInfer reports whether the release has a class, or may have it with all its supertypes.
func (inf inference) canInfer(name string) bool {
	return inf.java.classes[name].GetVersions().Has(inf.release) ||
		inf.mayBeUnlisted(name) && !slices.ContainsFunc(inf.findHeader(name).ListSupertypes(), func(super string) bool {
			return !inf.canInfer(super)
		})
}

// inferClass adds a class that ct.sym omits, and its supertypes. It includes the public
// members of either adjacent release, since a false positive is worse than a false negative.
func (inf inference) inferClass(name string) {
	if inf.java.classes[name].GetVersions().Has(inf.release) {
		return
	}
	h := *inf.findHeader(name)
	inf.addClass(name, &timeline.Class{Headers: []timeline.Header{h}}, func(m timeline.Member) bool {
		return inf.isInBothReleases(m) ||
			m.Flags.HasAny(timeline.VisibleFlags) && (m.Versions.Has(inf.before) || m.Versions.Has(inf.after))
	})
	for _, super := range h.ListSupertypes() {
		inf.inferClass(super)
	}
}

func (inf inference) isInBothReleases(m timeline.Member) bool {
	return m.Versions.Has(inf.before) && m.Versions.Has(inf.after)
}

// addClass adds c to the release, with those members of the images that shouldCopy accepts.
func (inf inference) addClass(name string, c *timeline.Class, shouldCopy func(timeline.Member) bool) {
	for _, m := range inf.java.getOrAddClass(name).Members {
		isSameMember := func(other timeline.Member) bool {
			return other.Name == m.Name && other.Descriptor == m.Descriptor
		}
		if shouldCopy(m) && !slices.ContainsFunc(c.Members, isSameMember) {
			c.Members = append(c.Members, m)
		}
	}
	c.Headers[0].Versions = timeline.AllVersions
	c.Headers[0].Partial = true
	for i := range c.Members {
		c.Members[i].Versions = timeline.AllVersions
	}
	inf.java.getOrAddClass(name).Merge(c, timeline.NewSingleVersion(inf.release))
}

// addPackages adds the packages that contain a class, and those that are opt-in.
func (inf inference) addPackages(hasClasses map[string]bool) {
	for _, known := range []*releaseSet{inf.api, inf.java} {
		for name := range known.packages {
			if p, ok := inf.inferPackage(name); ok && hasClasses[name] != (p.ExportStatus == timeline.OptIn) {
				inf.java.addPackage(name, p, inf.release)
			}
		}
	}
}

func (inf inference) inferPackage(name string) (timeline.Package, bool) {
	listed, isListed := timeline.FindPackage(inf.api.packages[name], inf.release)
	if isListed && listed.ExportStatus != timeline.NotExported {
		return listed, true
	}
	p, ok := timeline.FindPackage(inf.java.packages[name], inf.before)
	if !ok {
		p, ok = timeline.FindPackage(inf.java.packages[name], inf.after)
	}
	if !ok {
		return listed, isListed
	}
	if inf.release >= jdk.FirstStrict && p.ExportStatus == timeline.Internal {
		p.ExportStatus = timeline.NotExported
	}
	return p, true
}
