package graph

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"tass/classfile"
	"tass/classfile/summary"
)

// Body is the parsed class file of a class, with the sites of its references.
type Body struct {
	Class *Class
	File  *classfile.File

	*parsedClass
	getBatch func() *Batch
	// searchCount counts the calls of FindSitesByKey.
	searchCount atomic.Int32
	indexOnce   sync.Once
	sitesByKey  map[summary.MemberKey][]summary.Site
}

// ReadBody rereads the class file of c, which must have one. If the file was modified, ReadBody panics with
// an archive.ReadError, since no result would be reliable.
func (c *Class) ReadBody() *Body {
	g := c.Batch.Graph
	if body := g.bodies.get(c); body != nil {
		return body
	}
	d := g.ClassFiles.parsedClasses.get(c.getSummary())
	if d == nil {
		d = c.parseClassFile()
		g.ClassFiles.parsedClasses.put(c.getSummary(), d)
	}
	body := &Body{Class: c, File: d.file, parsedClass: d, getBatch: sync.OnceValue(func() *Batch {
		if c.Origin == Library {
			return c.Batch
		}
		return c.Loader.newBatch(c.Batch.Archive, d.getClassSummary())
	})}
	g.bodies.put(c, body)
	return body
}

// GetBatch returns a summary of this class alone, with sites. It costs more than ReadBody.
func (b *Body) GetBatch() *Batch { return b.getBatch() }

// GetMemberBatch returns a batch that has at least the sites of member.
func (b *Body) GetMemberBatch(member summary.MemberIndex) *Batch {
	// A class from a library or a directory already has a complete summary.
	if batch := b.Class.Batch; batch.Origin == Input && !batch.Archive.IsDirectory() {
		if memberSummary := b.scanMember(member); memberSummary != nil {
			return batch.Loader.newBatch(batch.Archive, memberSummary)
		}
	}
	return b.GetBatch()
}

// FindMethodsCalling yields the methods that invoke a method whose name satisfies matchName.
func (b *Body) FindMethodsCalling(matchName func(string) bool) iter.Seq[summary.MemberIndex] {
	return func(yield func(summary.MemberIndex) bool) {
		for i := range b.File.Methods {
			member := summary.MemberIndex(len(b.File.Fields) + i + 1)
			if code := b.ReadCode(member); b.containsCall(&code, matchName) && !yield(member) {
				return
			}
		}
	}
}

func (b *Body) containsCall(code *classfile.Code, matchName func(string) bool) bool {
	for _, in := range code.ListInstructions {
		if !in.Op.IsInvoke() {
			continue
		}
		_, name, _ := b.File.Pool.ReadMemberRef(classfile.Index(in.Operand))
		if matchName(b.File.Pool.ReadUTF8(name)) {
			return true
		}
	}
	return false
}

// ListBootstraps returns the class's bootstrap methods.
func (b *Body) ListBootstraps() []classfile.Bootstrap { return b.getBootstraps() }

// GetMemberNames returns the name and descriptor of one of the class's members.
func (b *Body) GetMemberNames(member summary.MemberIndex) (name, descriptor string) {
	m := member.GetDeclaration(b.File)
	if m == nil {
		return "", ""
	}
	return b.File.Pool.ReadUTF8(m.Name), b.File.Pool.ReadUTF8(m.Descriptor)
}

// GetMember returns one of the class's members, or the zero Member for index zero.
func (b *Body) GetMember(member summary.MemberIndex) Member {
	if member == 0 {
		return Member{}
	}
	return b.Class.FindDeclared(summary.SigOf(b.GetMemberNames(member)))
}

// ReadCode returns a method's code, whose Bytes are nil if it has none.
func (b *Body) ReadCode(member summary.MemberIndex) classfile.Code {
	m := member.GetDeclaration(b.File)
	if m == nil {
		return classfile.Code{}
	}
	code, _ := b.File.ReadCode(m) // validated by the summary
	return code
}

// FindSitesByKey yields, in order, a superset of the sites that reference the member key, or all sites if
// key is zero. Its index avoids quadratic time when each member of a large class is queried.
func (b *Body) FindSitesByKey(key summary.MemberKey) iter.Seq[summary.Site] {
	if key == 0 || b.searchCount.Add(1) <= maxPartialScans {
		return b.GetBatch().ListSites()
	}
	b.indexOnce.Do(func() {
		b.sitesByKey = map[summary.MemberKey][]summary.Site{}
		for site := range b.GetBatch().ListSites() {
			key := b.GetBatch().GetRef(site.Ref).Key
			b.sitesByKey[key] = append(b.sitesByKey[key], site)
		}
	})
	return slices.Values(b.sitesByKey[key])
}
