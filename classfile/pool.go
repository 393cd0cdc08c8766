package classfile

import (
	"encoding/binary"
	"iter"
	"slices"
	"unsafe"
)

// Index is the index of a constant pool entry. Zero means no entry.
type Index uint16

// Indexes is a list of constant pool indexes in its class-file encoding.
type Indexes []byte

// Len returns the number of indexes.
func (x Indexes) Len() int { return len(x) / 2 }

// GetIndex returns element i.
func (x Indexes) GetIndex(i int) Index { return Index(decodeU2(x, 2*i)) }

// AppendIndex returns a copy of x with indexes appended.
func (x Indexes) AppendIndex(indexes ...Index) Indexes {
	x = slices.Clip(x)
	for _, index := range indexes {
		x = binary.BigEndian.AppendUint16(x, uint16(index))
	}
	return x
}

// EncodeAttribute returns x as an attribute body. It is the inverse of Attributes.ReadIndexes.
func (x Indexes) EncodeAttribute() []byte {
	return append(binary.BigEndian.AppendUint16(nil, uint16(x.Len())), x...)
}

// Pool is the constant pool, kept as offsets into the class's bytes. Each
// accessor returns zero values if the entry is not of the kind it reads.
type Pool struct {
	data    []byte
	entries []poolEntry
	// lastByTag starts a linked list of the entries of each kind.
	lastByTag [tagLimit]Index
}

// tagLimit is a power of two above every valid tag.
const tagLimit = 32

type poolEntry struct {
	// offset is that of the first byte after the tag.
	offset uint32
	// first and second are the 16-bit values at offset. The first of a UTF8 entry is the length of its text.
	first, second Index
	// previous is the nearest lower index with the same tag, or zero.
	previous Index
	tag      Tag
}

// entryLayouts describes each kind of entry (JVMS 4.4).
var entryLayouts = [256]struct {
	// size excludes the tag, and the text of the entry that has a lengthMask.
	size       uint8
	lengthMask uint16
	// minRelease is the Java release that introduced the tag.
	minRelease uint8
	// first and second are the kinds of entry that its two operands refer to.
	first, second Tag
}{
	TagUTF8:            {size: 2, lengthMask: 0xFFFF},
	TagInteger:         {size: 4},
	TagFloat:           {size: 4},
	TagLong:            {size: 8},
	TagDouble:          {size: 8},
	TagClass:           {size: 2, first: TagUTF8},
	TagString:          {size: 2, first: TagUTF8},
	TagField:           {size: 4, first: TagClass, second: TagNameAndType},
	TagMethod:          {size: 4, first: TagClass, second: TagNameAndType},
	TagInterfaceMethod: {size: 4, first: TagClass, second: TagNameAndType},
	TagNameAndType:     {size: 4, first: TagUTF8, second: TagUTF8},
	TagMethodHandle:    {size: 3, minRelease: 7},
	TagMethodType:      {size: 2, minRelease: 7, first: TagUTF8},
	TagDynamic:         {size: 4, minRelease: 11, second: TagNameAndType},
	TagInvokeDynamic:   {size: 4, minRelease: 7, second: TagNameAndType},
	TagModule:          {size: 2, first: TagUTF8},
	TagPackage:         {size: 2, first: TagUTF8},
}

func (p *Pool) parse(c *Cursor) error {
	n, data := int(c.ReadU2()), c.Data
	*p = Pool{data: data, entries: slices.Grow(p.entries[:0], n)[:n]}
	clear(p.entries)
	end, err := p.findEntries(c.Offset)
	if err == nil && (c.Failed || end > len(data)) {
		err = newTruncationError(data)
	}
	if err != nil {
		*p = Pool{entries: p.entries[:0]} // ReadUTF8 relies on complete entries
		return err
	}
	c.Offset = end
	return p.checkEntryReferences()
}

// findEntries indexes the entries that start at offset, and returns the end offset of the pool.
func (p *Pool) findEntries(offset int) (end int, _ error) {
	data, entries := p.data, p.entries
	for i := 1; i < len(entries); i++ {
		if uint(offset)+5 > uint(len(data)) { // at least five bytes follow even the last entry
			return 0, newTruncationError(data)
		}
		tag := Tag(data[offset])
		offset++
		entry, layout := &entries[i], &entryLayouts[tag]
		entry.offset = uint32(offset)
		entry.tag = tag
		entry.previous = p.lastByTag[tag%tagLimit]
		p.lastByTag[tag%tagLimit] = Index(i)
		operands := binary.BigEndian.Uint32(data[offset : offset+4])
		entry.first, entry.second = Index(operands>>16), Index(operands)
		offset += int(layout.size) + int(uint16(operands>>16)&layout.lengthMask)
		if layout.size%8 != 0 {
			continue
		}
		if layout.size == 0 {
			return 0, newFormatError(int(entry.offset)-1, "constant pool entry #%d has unknown tag %d", i, tag)
		}
		i++
		if i == len(entries) {
			return 0, newFormatError(int(entry.offset)-1,
				"constant pool entry #%d occupies two indexes, but is the last", i-1)
		}
	}
	return offset, nil
}

// ListEntries yields the entries with a tag, in descending order. A loop for each tag is several times as fast as
// a switch on the tag of each entry, which the processor mispredicts.
func (p *Pool) ListEntries(tag Tag) iter.Seq[Index] {
	return func(yield func(Index) bool) {
		for i := p.lastByTag[tag]; i != 0 && yield(i); {
			i = p.entries[i].previous
		}
	}
}

// checkEntryReferences checks the tags of the entries that other entries refer to, so that the accessors need not.
func (p *Pool) checkEntryReferences() error {
	for tag := TagClass; tag <= TagPackage; tag++ {
		layout := entryLayouts[tag]
		for i := range p.ListEntries(tag) {
			e := &p.entries[i]
			if layout.first != 0 && p.GetTag(e.first) != layout.first ||
				layout.second != 0 && p.GetTag(e.second) != layout.second ||
				tag == TagMethodHandle && !p.isValidMethodHandle(e) {
				return newFormatError(int(e.offset),
					"constant pool entry #%d (%s) refers to an entry with an invalid tag", i, tag.GetName())
			}
		}
	}
	return nil
}

func (p *Pool) isValidMethodHandle(e *poolEntry) bool {
	kind, member := e.splitMethodHandle()
	return kind < len(handleOps) && handleOps[kind].Accepts(p.GetTag(member))
}

func (e *poolEntry) splitMethodHandle() (referenceKind int, member Index) {
	return int(e.first >> 8), e.first<<8 | e.second>>8
}

// IsMember reports whether the tag is that of a field or method reference.
func (t Tag) IsMember() bool { return TagField <= t && t <= TagInterfaceMethod }

// GetRequiredRelease returns the first Java release that supports all tags in the pool, or zero if all do.
func (p *Pool) GetRequiredRelease() (release int) {
	for tag := TagMethodHandle; tag <= TagPackage; tag++ {
		if p.lastByTag[tag] != 0 {
			release = max(release, int(entryLayouts[tag].minRelease))
		}
	}
	return release
}

// Len returns one more than the highest index.
func (p *Pool) Len() int { return len(p.entries) }

// GetTag returns the kind of an entry, or zero if there is no such entry.
func (p *Pool) GetTag(i Index) Tag {
	if int(i) < len(p.entries) {
		return p.entries[i].tag
	}
	return 0
}

// ReadUTF8 returns a UTF8 entry, still in modified UTF-8. Like every string from
// this package, it shares the class's bytes: clone it to outlive their reuse.
func (p *Pool) ReadUTF8(i Index) string {
	if p.GetTag(i) != TagUTF8 {
		return ""
	}
	e := &p.entries[i]
	// parse has checked the range. Checking it again here would add 3% to the time of a run.
	return unsafe.String((*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(p.data)), e.offset+2)), e.first)
}

// ReadUTF8Index returns the UTF8 entry behind a Class, String, MethodType, Module
// or Package entry, if entry i has that tag.
func (p *Pool) ReadUTF8Index(i Index, tag Tag) Index {
	if p.GetTag(i) != tag {
		return 0
	}
	return p.entries[i].first
}

// ReadNamedConstant returns the text of the entry that ReadUTF8Index finds.
func (p *Pool) ReadNamedConstant(i Index, tag Tag) string { return p.ReadUTF8(p.ReadUTF8Index(i, tag)) }

// ReadClassName returns the internal name of a class, or the descriptor of an array.
func (p *Pool) ReadClassName(i Index) string { return p.ReadNamedConstant(i, TagClass) }

// ReadInteger returns the value of an Integer entry.
func (p *Pool) ReadInteger(i Index) int {
	if p.GetTag(i) != TagInteger {
		return 0
	}
	return decodeS4(p.data, int(p.entries[i].offset))
}

// ReadMemberRef returns the Class, UTF8 and UTF8 entries of a field or method reference.
func (p *Pool) ReadMemberRef(i Index) (owner, name, descriptor Index) {
	if !p.GetTag(i).IsMember() {
		return 0, 0, 0
	}
	pair := &p.entries[p.entries[i].second]
	return p.entries[i].first, pair.first, pair.second
}

// ReadNameAndType returns the two UTF8 entries of a NameAndType entry.
func (p *Pool) ReadNameAndType(i Index) (name, descriptor Index) {
	if p.GetTag(i) != TagNameAndType {
		return 0, 0
	}
	return p.entries[i].first, p.entries[i].second
}

// ReadMemberRefNames is like ReadMemberRef, but returns the text of the entries.
func (p *Pool) ReadMemberRefNames(i Index) (owner, name, descriptor string) {
	o, n, d := p.ReadMemberRef(i)
	return p.ReadClassName(o), p.ReadUTF8(n), p.ReadUTF8(d)
}

// ReadDynamic returns the bootstrap method index, name and descriptor of a Dynamic or InvokeDynamic entry.
func (p *Pool) ReadDynamic(i Index) (bootstrap int, name, descriptor Index) {
	if tag := p.GetTag(i); tag != TagDynamic && tag != TagInvokeDynamic {
		return 0, 0, 0
	}
	pair := &p.entries[p.entries[i].second]
	return int(p.entries[i].first), pair.first, pair.second
}

// handleOps maps a method handle's kind to the instruction that it behaves
// like (JVMS 5.4.3.5). New stands for a constructor call on a new object.
var handleOps = [...]Op{
	1: GetField, GetStatic, PutField, PutStatic, InvokeVirtual, InvokeStatic, InvokeSpecial, New, InvokeInterface,
}

// ReadMethodHandle returns the instruction that a MethodHandle entry behaves like, and its member reference.
func (p *Pool) ReadMethodHandle(i Index) (op Op, member Index) {
	if p.GetTag(i) != TagMethodHandle {
		return 0, 0
	}
	kind, member := p.entries[i].splitMethodHandle()
	return handleOps[kind], member
}

// GetReferenceKind returns the reference_kind of a method handle that behaves like op.
func (op Op) GetReferenceKind() int { return slices.Index(handleOps[:], op) }

// ReadRawEntry returns the bytes of entry i, including its tag, or nil if i is not a usable index.
func (p *Pool) ReadRawEntry(i Index) []byte {
	if p.GetTag(i) == 0 {
		return nil
	}
	offset := int(p.entries[i].offset)
	return p.data[offset-1 : offset+int(entryLayouts[p.GetTag(i)].size)+len(p.ReadUTF8(i))]
}
