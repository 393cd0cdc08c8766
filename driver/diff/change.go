package diff

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/driver"
	"tass/driver/finding"
)

// changeSet holds the differences between two states. A change is represented by its label.
type changeSet struct {
	// archiveChanges is sorted.
	archiveChanges []string
	// targetChanges has the modules whose targets differ, by name.
	targetChanges map[string]string
	// changeByArchive has the names of the changed archives of both states, and owners their classes.
	changeByArchive map[string]string
	owners          map[string][]*archive.Archive
	// newNames maps the name of an archive of the old state to its name in the new one.
	newNames map[string]string
	// nameReplacer gives both names of an archive the same text.
	nameReplacer *strings.Replacer
}

func findChanges(pair *driver.Pair) *changeSet {
	c := &changeSet{changeByArchive: map[string]string{}, newNames: map[string]string{}}
	var changed []*archive.Archive
	for _, p := range pairArchives(listArchives(pair.Old.Code), listArchives(pair.New.Code)) {
		if p.before != nil && p.after != nil && p.before.Name != p.after.Name {
			c.newNames[p.before.Name] = p.after.Name
		}
		versions := slices.DeleteFunc([]*archive.Archive{p.before, p.after}, func(a *archive.Archive) bool {
			return a == nil || len(a.Entries) == 0 && len(a.NestedInputs) > 0 // a container changes with its content
		})
		if p.isIdentical || len(versions) == 0 {
			continue
		}
		label := p.formatLabel()
		c.archiveChanges = append(c.archiveChanges, label)
		for _, a := range versions {
			c.changeByArchive[a.Name] = label
		}
		changed = append(changed, versions...)
	}
	c.archiveChanges = slices.Compact(slices.Sorted(slices.Values(c.archiveChanges)))
	c.owners = indexClasses(changed)
	c.nameReplacer = createNameReplacer(c.newNames)
	c.targetChanges = findTargetChanges(pair.Old.Report.Summary, pair.New.Report.Summary)
	return c
}

// findTargetChanges compares the targets of each module. One that a state lacks has all targets of that state.
func findTargetChanges(before, after finding.Summary) map[string]string {
	formatTargets := func(s finding.Summary, module string) string {
		if i := slices.IndexFunc(s.Modules, func(m finding.Module) bool { return m.Name == module }); i >= 0 {
			return finding.JoinTargets(s.Modules[i].Targets, "and")
		}
		return finding.JoinTargets(s.Targets, "and")
	}
	changes := map[string]string{}
	for _, m := range slices.Concat(before.Modules, after.Modules, []finding.Module{{}}) {
		oldTargets, newTargets := formatTargets(before, m.Name), formatTargets(after, m.Name)
		if oldTargets != newTargets {
			changes[m.Name] = oldTargets + " to " + newTargets
		}
	}
	return changes
}

// formatLabel returns a label such as "guava 14.0.1 to 33.4".
func (p archivePair) formatLabel() string {
	switch {
	case p.before == nil:
		return formatArchiveName(p.after) + " added"
	case p.after == nil:
		return formatArchiveName(p.before) + " removed"
	}
	oldArtifact, oldVersion := splitVersion(p.before)
	newArtifact, newVersion := splitVersion(p.after)
	oldName, newName := formatArchiveName(p.before), formatArchiveName(p.after)
	switch {
	case oldName == newName:
		return newName + " changed"
	case oldArtifact == newArtifact && oldVersion != "" && newVersion != "":
		return oldName + " to " + newVersion
	}
	return oldName + " to " + newName
}

// formatArchiveName returns the artifact and its version or, without a version, the name of the file.
func formatArchiveName(a *archive.Archive) string {
	if artifact, version := splitVersion(a); version != "" {
		return artifact + " " + version
	}
	if a.IsDirectory() {
		return a.Name
	}
	return filepath.Base(a.Name)
}

// splitVersion returns "core" and "1.2" for core-1.2.jar. The version is empty if the name has none.
func splitVersion(a *archive.Archive) (artifact, version string) {
	name := filepath.Base(a.Name)
	artifact = finding.StripVersion(name)
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); !a.IsDirectory() && len(stem) > len(artifact) {
		version = stem[len(artifact)+1:]
	}
	return artifact, version
}

// createNameReplacer replaces the paths and base names in newNames with the base name in the new state.
func createNameReplacer(newNames map[string]string) *strings.Replacer {
	var replacements [][2]string
	for oldName, newName := range newNames {
		for _, name := range [...]string{oldName, newName, filepath.Base(oldName), filepath.Base(newName)} {
			replacements = append(replacements, [2]string{name, filepath.Base(newName)})
		}
	}
	// The first match wins, so a name precedes its prefixes.
	slices.SortFunc(replacements, func(a, b [2]string) int {
		return cmp.Or(len(b[0])-len(a[0]), slices.Compare(a[:], b[:]))
	})
	var arguments []string
	for _, r := range replacements {
		arguments = append(arguments, r[:]...)
	}
	return strings.NewReplacer(arguments...)
}

func (c *changeSet) listLabels() []string {
	labels := append([]string{}, c.archiveChanges...) // never null in JSON
	return append(labels, slices.Compact(slices.Sorted(maps.Values(c.targetChanges)))...)
}

// getIdentity returns the identity of f without its severity, and independent of the names of archives.
func (c *changeSet) getIdentity(f *finding.Finding) finding.Identity {
	id := f.GetIdentity()
	id.Severity = 0
	if f.Symbol == "" {
		id.Subject = c.nameReplacer.Replace(id.Subject)
	}
	if f.GetStableName() == "" && f.Archive != "" {
		id.Location = finding.StripVersion(cmp.Or(c.newNames[f.Archive], f.Archive))
	}
	return id
}

// unknownChange labels a finding that no changed archive or target explains.
const unknownChange = "the order of the class path, the settings or several archives"

// attributeFinding returns the change at fault: the first that is in the archive of the symbol, of
// a supertype, of the finding itself, or of a frame of its chain, from the innermost.
func (c *changeSet) attributeFinding(f *finding.Finding) string {
	providers := []string{f.Provider}
	for _, a := range c.owners[getSymbolClass(f)] {
		providers = append(providers, a.Name)
	}
	providers = append(providers, f.SupertypeArchives...)
	users := []string{f.Archive}
	for _, frame := range slices.Backward(f.Chain) {
		users = append(users, frame.Archive)
	}
	if f.IsNewCaller { // the symbol failed before, so only the chain can have changed
		providers = nil
		slices.Reverse(users)
	}
	if change := c.findFirstChange(providers); change != "" {
		return change
	}
	change, targetChange := c.findFirstChange(users), c.targetChanges[f.Module]
	switch {
	case change != "" && targetChange != "" && f.Provider == "" && !f.IsNewCaller:
		return change + ", or " + targetChange
	case change == "" && targetChange == "" && len(c.archiveChanges) == 1:
		return c.archiveChanges[0]
	}
	return cmp.Or(change, targetChange, unknownChange)
}

func (c *changeSet) findFirstChange(archiveNames []string) string {
	for _, name := range archiveNames {
		if change := c.changeByArchive[name]; change != "" {
			return change
		}
	}
	return ""
}

// getSymbolClass returns the internal name of the class in the symbol of f.
func getSymbolClass(f *finding.Finding) string {
	name, _, isMethod := strings.Cut(f.Symbol, "(")
	if isMethod || f.Descriptor != "" {
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	return classfile.ToInternalName(name)
}
