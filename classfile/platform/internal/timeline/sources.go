package timeline

import (
	"fmt"
	"iter"
	"maps"
	"strings"
	"sync/atomic"

	"tass/classfile"
	"tass/classfile/archive"
)

// Map is an in-memory source.
type Map map[string]*Class

// FindClass implements Source.
func (m Map) FindClass(name string) *Class { return m[name] }

// ListNames implements Source.
func (m Map) ListNames() iter.Seq[string] { return maps.Keys(m) }

// Err implements Source.
func (Map) Err() error { return nil }

// Files is a source of class files, each read on demand.
type Files struct {
	// Partial is true if the files may be stubs, which omit private members.
	Partial bool

	files map[string]file
	err   atomic.Pointer[error]
}

type file struct {
	container string
	read      func() ([]byte, error)
}

// Add adds a class unless one of that name is there. container is for errors.
func (s *Files) Add(name, container string, read func() ([]byte, error)) {
	if s.files == nil {
		s.files = map[string]file{}
	}
	if !s.HasClass(name) {
		s.files[name] = file{container, read}
	}
}

// HasClass reports whether there is a file for a class.
func (s *Files) HasClass(name string) bool { return s.files[name].read != nil }

// AddArchive adds the classes of an archive and of those within it.
func (s *Files) AddArchive(a *archive.Archive) {
	for i := range a.Entries {
		if e := &a.Entries[i]; e.Release == 0 {
			s.Add(e.GetClassName(), a.Name, func() ([]byte, error) { return ReadEntry(a, e) })
		}
	}
	for _, nested := range a.NestedInputs {
		s.AddArchive(nested)
	}
}

// ReadEntry returns a copy of an archive's entry.
func ReadEntry(a *archive.Archive, e *archive.Entry) ([]byte, error) {
	return new(archive.Reader).Read(a, e)
}

// Parse reads and parses a class that the source has.
func (s *Files) Parse(name string) (*classfile.File, error) {
	var f classfile.File
	data, err := s.files[name].read()
	if err == nil {
		err = f.Parse(data)
	}
	if err == nil && f.GetName() != name {
		err = fmt.Errorf("the class file declares %q", classfile.ToBinaryName(f.GetName()))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: class %q: %w", s.files[name].container, classfile.ToBinaryName(name), err)
	}
	return &f, nil
}

// FindClass implements Source.
func (s *Files) FindClass(name string) *Class {
	if !s.HasClass(name) {
		return nil
	}
	f, err := s.Parse(name)
	if err != nil {
		s.err.CompareAndSwap(nil, &err)
		return nil
	}
	return extractDeclarations(f, s.Partial)
}

// ListNames implements Source.
func (s *Files) ListNames() iter.Seq[string] { return maps.Keys(s.files) }

// Err implements Source.
func (s *Files) Err() error {
	if err := s.err.Load(); err != nil {
		return *err
	}
	return nil
}

// The flags that do not affect linking, and that change often.
const (
	superOrSynchronized = 0x0020
	strictFloatingPoint = 0x0800
	ignoredFlags        = superOrSynchronized | strictFloatingPoint
)

// extractDeclarations copies the declarations out of a class file, so that its code can be freed.
func extractDeclarations(f *classfile.File, partial bool) *Class {
	pool := &f.Pool
	h := Header{
		Versions: AllVersions,
		Flags:    f.Flags&^ignoredFlags | f.Attributes.ReadDeprecationFlags(pool),
		Super:    strings.Clone(pool.ReadClassName(f.Super)),
		Sealed:   f.Attributes.Find(pool, "PermittedSubclasses") != nil,
		Partial:  partial,
	}
	for i := range f.Interfaces.Len() {
		h.Interfaces = append(h.Interfaces, strings.Clone(pool.ReadClassName(f.Interfaces.GetIndex(i))))
	}
	c := &Class{Headers: []Header{h}}
	for m := range f.ListMembers() {
		if name := pool.ReadUTF8(m.Name); !isCompilerGenerated(name, m.Flags) {
			flags := m.Flags&^ignoredFlags | m.Attributes.ReadDeprecationFlags(pool)
			c.Members = append(c.Members, Member{AllVersions, strings.Clone(name),
				strings.Clone(pool.ReadUTF8(m.Descriptor)), flags})
		}
	}
	c.SortMembers()
	return c
}

// isCompilerGenerated reports whether the compiler named a method, so that no source code can refer to it.
func isCompilerGenerated(name string, flags classfile.Flags) bool {
	return name == classfile.ClassInitializer || flags&(VisibleFlags|classfile.Synthetic) == classfile.Synthetic &&
		(strings.HasPrefix(name, "lambda$") || strings.HasPrefix(name, "access$"))
}

// AssumedFlags are the flags of a declaration whose source records none.
const AssumedFlags = classfile.FlagsUnknown | classfile.Public

// ParseMemberWithoutFlags returns the member of a class that is written as "name(I)V"
// or, for a field, as "name".
func ParseMemberWithoutFlags(class, text string) Member {
	m := Member{Versions: AllVersions, Name: text, Flags: AssumedFlags}
	if i := strings.IndexByte(text, '('); i >= 0 {
		m.Name, m.Descriptor = text[:i], text[i:]
	}
	// These flags make a method signature polymorphic (JVMS 2.9.3).
	isHandle := class == "java/lang/invoke/MethodHandle" || class == "java/lang/invoke/VarHandle"
	if isHandle && strings.HasPrefix(m.Descriptor, "([Ljava/lang/Object;)") && m.Name != "invokeWithArguments" {
		m.Flags |= classfile.Native | classfile.Varargs
	}
	return m
}
