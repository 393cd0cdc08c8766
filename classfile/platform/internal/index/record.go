package index

import (
	"encoding/binary"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
)

// encoder writes numbers as varints, and strings with a length prefix.
type encoder []byte

func (e *encoder) writeUvarint(n uint64) { *e = binary.AppendUvarint(*e, n) }

func (e *encoder) writeString(s string) {
	e.writeUvarint(uint64(len(s)))
	*e = append(*e, s...)
}

func (e *encoder) writeBool(b bool) {
	if b {
		e.writeUvarint(1)
	} else {
		e.writeUvarint(0)
	}
}

// decoder reads what an encoder wrote. Its strings share the index's bytes.
type decoder struct{ rest string }

func (d *decoder) readUvarint() (n uint64) {
	for i := 0; ; i++ {
		n |= uint64(d.rest[i]&0x7F) << (7 * i)
		if d.rest[i] < 0x80 {
			d.rest = d.rest[i+1:]
			return n
		}
	}
}

func (d *decoder) readString() (s string) {
	n := d.readUvarint()
	s = d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) readBool() bool                  { return d.readUvarint() != 0 }
func (d *decoder) readVersions() timeline.Versions { return timeline.Versions(d.readUvarint()) }
func (d *decoder) readFlags() classfile.Flags      { return classfile.Flags(d.readUvarint()) }

// encodeClass stores with a member the releases of its class that lack it,
// since most members are as old as their class.
func encodeClass(c *timeline.Class) (e encoder) {
	e.writeUvarint(uint64(c.UncertainVersions))
	e.writeUvarint(uint64(len(c.Headers)))
	for _, h := range c.Headers {
		e.writeUvarint(uint64(h.Versions))
		e.writeUvarint(uint64(h.Flags))
		e.writeString(h.Super)
		e.writeBool(h.Sealed)
		e.writeBool(h.Partial)
		e.writeUvarint(uint64(len(h.Interfaces)))
		for _, name := range h.Interfaces {
			e.writeString(name)
		}
	}
	e.writeUvarint(uint64(len(c.Members)))
	for _, m := range c.Members {
		e.writeUvarint(uint64(m.Versions ^ c.GetVersions()))
		e.writeUvarint(uint64(m.Flags))
		e.writeString(m.Name)
		e.writeString(m.Descriptor)
	}
	return e
}

func decodeClass(record string) *timeline.Class {
	d := decoder{record}
	c := &timeline.Class{UncertainVersions: d.readVersions(), Headers: make([]timeline.Header, d.readUvarint())}
	for i := range c.Headers {
		h := timeline.Header{
			Versions: d.readVersions(), Flags: d.readFlags(), Super: d.readString(), Sealed: d.readBool(),
			Partial: d.readBool(),
		}
		for range d.readUvarint() {
			h.Interfaces = append(h.Interfaces, d.readString())
		}
		c.Headers[i] = h
	}
	in := c.GetVersions()
	c.Members = make([]timeline.Member, d.readUvarint())
	for i := range c.Members {
		c.Members[i] = timeline.Member{Versions: d.readVersions() ^ in, Flags: d.readFlags(), Name: d.readString(),
			Descriptor: d.readString()}
	}
	return c
}
