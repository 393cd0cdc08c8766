package driver

import (
	"path"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/driver/finding"
)

// listSupertypeArchives returns the archives, other than excluded, of the supertypes of classes, which may be nil.
func listSupertypeArchives(excluded string, classes ...*graph.Class) (names []string) {
	for _, c := range classes {
		if c == nil {
			continue
		}
		for super := range c.ListSupertypes {
			if !super.HasClassFile() {
				continue
			}
			if name := super.Batch.Archive.Name; name != excluded && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// getLocation converts a position to names. It copies them, so as not to retain the class file.
func getLocation(position graph.Position) finding.Location {
	c := position.Class
	if c == nil {
		return finding.Location{}
	}
	l := finding.Location{Class: c.String()}
	if !c.HasClassFile() {
		return l
	}
	body := c.ReadBody()
	l.Archive, l.Entry = c.Batch.Archive.Name, c.GetArchiveEntry().GetEntry().Path
	l.Member = strings.Clone(classfile.FormatMember(body.GetMemberNames(position.Member)))
	if file := body.File.ReadSourceFile(); file != "" {
		l.File = classfile.DecodeModifiedUTF8(strings.Clone(path.Join(c.GetPackage(), path.Base(file))))
	}
	// A method's declaration has no line number, so the line of its first instruction is used.
	code := body.ReadCode(position.Member)
	l.Line = code.FindLine(&body.File.Pool, max(position.PC, 0))
	return l
}
