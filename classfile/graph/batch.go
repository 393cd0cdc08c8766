package graph

import (
	"iter"
	"slices"
	"sync/atomic"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/summary"
)

// Batch is a summary whose class names are bound to the classes of a graph.
type Batch struct {
	*summary.Batch
	Graph *Graph
	// Loader defines the classes of the batch, and resolves the names in it.
	Loader  *Loader
	Archive *archive.Archive
	// Origin is Input or Library.
	Origin Origin
	// Classes is parallel to the Classes of the summary.
	Classes []Class

	bindings []atomic.Pointer[Class] // by summary.ClassNameIndex
}

func (l *Loader) newBatch(a *archive.Archive, s *summary.Batch) *Batch {
	bindings := make([]atomic.Pointer[Class], s.CountClassNames()+1)
	return &Batch{Batch: s, Graph: l.graph, Loader: l, Archive: a, bindings: bindings}
}

// createClasses fills b.Classes and returns b.
func (b *Batch) createClasses(origin Origin) *Batch {
	s := b.Batch
	b.Origin = origin
	b.Classes = make([]Class, len(s.Classes))
	for i := range s.Classes {
		c, declared := &b.Classes[i], &s.Classes[i]
		c.Name = s.GetName(declared.Name)
		c.Flags = declared.Flags
		c.Members = s.GetMembers(declared)
		c.Origin = origin
		c.InvolvesLibrary = origin == Library
		c.Batch = b
		c.batchIndex = uint16(i)
	}
	return b
}

// bindInputs binds the names of input classes. One tight loop lets the CPU overlap the cache misses.
func (b *Batch) bindInputs() {
	for name := 1; name < len(b.bindings); name++ {
		b.bindings[name].Store(b.Loader.inputs[b.GetNameHash(summary.ClassNameIndex(name))])
	}
}

// ClearBindings drops the cached name bindings, so that the garbage collector does not trace them. GetClass
// restores them on demand.
func (b *Batch) ClearBindings() {
	for name := range b.bindings {
		b.bindings[name].Store(nil)
	}
}

// GetClass returns the class with the given name, or nil for index zero.
func (b *Batch) GetClass(name summary.ClassNameIndex) *Class {
	if name == 0 {
		return nil
	}
	c := b.bindings[name].Load()
	if c == nil {
		c = b.Loader.loadClassByHash(b.GetName(name), b.GetNameHash(name))
		b.bindings[name].Store(c)
	}
	return c
}

// Denotes reports whether name refers to c, whose name has the hash nameHash, and not to another loader's copy.
func (b *Batch) Denotes(name summary.ClassNameIndex, c *Class, nameHash uint64) bool {
	return b.GetNameHash(name) == nameHash && (b.Graph.IsFlat() || b.GetClass(name) == c)
}

// loadWithoutSupertypes is GetClass for a caller that holds the graph lock.
func (b *Batch) loadWithoutSupertypes(name summary.ClassNameIndex) *Class {
	c := b.bindings[name].Load()
	if c == nil {
		c = b.Loader.loadWithoutSupertypes(b.GetName(name), b.GetNameHash(name))
		if c.state == linked {
			b.bindings[name].Store(c)
		}
	}
	return c
}

func (b *Batch) containsClass(names []summary.ClassNameIndex, c *Class) bool {
	hash := summary.HashName(c.Name)
	return slices.ContainsFunc(names, func(name summary.ClassNameIndex) bool { return b.GetNameHash(name) == hash })
}

// Link is a symbolic reference with its resolution.
type Link struct {
	// Owner and OperandType are as in summary.Ref. For a method of an array of
	// primitives, Owner is Object.
	Owner, OperandType *Class
	// Member is the resolved field or method, if any.
	Member Member
	Sig    summary.MemberKey
	Use    summary.RefKind
	Flags  summary.RefFlags
	// Absence classifies a referenced field or method that was not found.
	Absence MemberAbsence
}

// ListReferrers yields the classes that have a reference, each with its index in b.Classes.
func (b *Batch) ListReferrers(ref summary.RefID) iter.Seq2[int, *Class] {
	return func(yield func(int, *Class) bool) {
		for i := range b.ListReferrerIndexes(ref) {
			if !yield(i, &b.Classes[i]) {
				return
			}
		}
	}
}

// HasReferrer reports whether c, a class of b, has a reference.
func (b *Batch) HasReferrer(ref summary.RefID, c *Class) bool {
	for i := range b.ListReferrerIndexes(ref) {
		if i == int(c.batchIndex) {
			return true
		}
	}
	return false
}

// ListLinks resolves and yields the references of one kind.
func (b *Batch) ListLinks(kind summary.RefKind) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for id, ref := range b.ListRefs() {
			if ref.Kind == kind && !yield(b.ResolveLink(id)) {
				return
			}
		}
	}
}

// ResolveLink resolves a reference.
func (b *Batch) ResolveLink(ref summary.RefID) (l Link) {
	b.ResolveInto(ref, &l)
	return l
}

// ResolveInto is ResolveLink without the copy: it overwrites *l.
func (b *Batch) ResolveInto(ref summary.RefID, l *Link) {
	r := b.GetRef(ref)
	l.Owner = b.GetClass(r.Owner)
	l.OperandType = b.GetClass(r.OperandType)
	l.Member = Member{}
	l.Sig, l.Use, l.Flags = r.Key, r.Kind, r.Flags
	switch {
	case r.Kind == summary.RefClassNameString:
	case l.Owner == nil || r.Flags.HasAny(summary.OnArray):
		object := b.Graph.LoadClass(classfile.Object)
		if l.Owner == nil {
			l.Owner = object
		}
		l.Member = object.ResolveMethod(r.Key)
	case r.Flags.HasAny(summary.OnConstructor):
		l.Member = l.Owner.FindDeclared(r.Key)
	case r.Kind.IsCall():
		l.Member = l.Owner.ResolveMethod(r.Key)
		// Before Java 9, the JVM ignores the constant pool tag of a non-virtual call.
		if !r.Kind.IsVirtual() && b.Graph.Target.Release < 9 {
			l.Flags &^= summary.OnInterface
			if l.Owner.IsInterface() {
				l.Flags |= summary.OnInterface
			}
		}
	case r.Kind.IsField():
		l.Member = l.Owner.ResolveField(r.Key)
	}
	l.Absence = NotAbsent
	if r.Kind.IsMember() && !l.Member.Exists() {
		l.Absence = b.Graph.classifyUnresolvedLink(l)
	}
}

// IsArrayClone reports whether the link calls clone on an array, where it is public.
func (l *Link) IsArrayClone() bool {
	return l.Flags.HasAny(summary.OnArray) && l.Sig == summary.SigOf("clone", "()Ljava/lang/Object;")
}

// ListLoadedClasses yields the classes that the JVM loads for the link, up to the first that fails to load. The
// verifier does not load the class of a value that is assigned to an interface.
func (l *Link) ListLoadedClasses(yield func(*Class) bool) {
	if l.Use == summary.RefDeclaration || l.Use == summary.RefClassNameString {
		return
	}
	if !yield(l.Owner) || l.Owner.HasLoadError() {
		return
	}
	if l.Use == summary.RefLambdaAdaptation ||
		l.Use == summary.RefAssignability && l.Owner.HasNoKnownFlags(classfile.Interface) {
		yield(l.OperandType)
	}
}

// HasRefKindMismatch reports whether a Methodref names an interface, or an InterfaceMethodref a class. The
// JVM checks this before method lookup (JVMS 5.4.3.3).
func (l *Link) HasRefKindMismatch() bool {
	switch {
	case !l.Use.IsCall() || l.Flags.HasAny(summary.OnArray) || l.Owner.HasLoadError():
		return false
	case l.Flags.HasAny(summary.OnInterface):
		return l.Owner.HasNoKnownFlags(classfile.Interface)
	}
	return l.Owner.IsInterface()
}

// IsResolved reports whether member lookup succeeds, after which the JVM checks access and usage.
func (l *Link) IsResolved() bool {
	return l.Member.Exists() && !l.Owner.HasLoadError() && !l.HasRefKindMismatch()
}
