package forbidden

import (
	"iter"
	"slices"

	"tass/analyzers/classes"
	"tass/analyzers/facts/reachability"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// findCandidateClasses yields the classes of unit whose summaries show that a rule may match in them.
// Rules apply to source code, so this includes classes that the target never loads.
func findCandidateClasses(unit *classes.Unit, index *ruleIndex) iter.Seq[*graph.Class] {
	return func(yield func(*graph.Class) bool) {
		for _, batch := range unit.Batches {
			isCandidate := make([]bool, len(batch.Classes))
			for ref := range batch.ListRefs() {
				if index.mayMatchRef(batch, ref) {
					for referrer := range batch.ListReferrers(ref) {
						isCandidate[referrer] = true
					}
				}
			}
			for i := range batch.Classes {
				c := &batch.Classes[i]
				if (isCandidate[i] || index.mayMatchSelfReference(c)) && !yield(c) {
					return
				}
			}
		}
	}
}

// mayMatchRef over-approximates, since a summary has no descriptors.
func (index *ruleIndex) mayMatchRef(batch *graph.Batch, ref summary.RefID) bool {
	r := batch.GetRef(ref)
	if r.Kind.IsMember() && index.members[r.Key.StripDescriptor()] != nil {
		link := batch.ResolveLink(ref)
		if link.Owner.UnresolvedType != nil || index.matchMember(&link, "").resolvedRule != nil {
			return true
		}
	}
	return r.Owner != 0 && index.hasClassRules() && index.matchClass(batch.GetClass(r.Owner), nil).resolvedRule != nil
}

// mayMatchSelfReference accounts for the references of c to its own members, which a summary omits.
func (index *ruleIndex) mayMatchSelfReference(c *graph.Class) bool {
	for m := range c.ListMembers {
		if index.members[m.Key.StripDescriptor()] != nil {
			link := graph.Link{Owner: c, Sig: m.Key, Use: summary.InvokeVirtual}
			if index.matchMember(&link, "").resolvedRule != nil {
				return true
			}
		}
	}
	return false
}

// siteScanner visits each class and member that the source of a class references. Summary sites are
// unsuitable: they omit references that cannot fail to link, and add the verifier's constraints.
type siteScanner struct {
	body  *graph.Body
	pool  *classfile.Pool
	graph *graph.Graph
	// position is the declaration or instruction being scanned.
	position graph.Position
	// visit receives each site. Only the handle of a bootstrap method has the flag InBootstrap.
	visit func(*reachability.Site)
}

func scanSites(g *graph.Graph, c *graph.Class, visit func(*reachability.Site)) {
	body := c.ReadBody()
	s := siteScanner{body: body, pool: &body.File.Pool, graph: g, position: c.GetPosition(), visit: visit}
	s.visitClassConstant(summary.RefSuperclass, body.File.Super)
	s.visitClassConstants(summary.RefInterface, body.File.Interfaces)
	for m := range body.File.ListMembers() {
		s.position.Member++
		s.position.PC = graph.NoPC
		if !m.Flags.HasAny(classfile.Synthetic) {
			s.visitDescriptor(summary.RefDeclaration, s.pool.ReadUTF8(m.Descriptor))
			s.visitClassConstants(summary.RefDeclaration, m.Attributes.ReadIndexes(s.pool, "Exceptions"))
		}
		// These methods only repeat the references of others.
		if !m.Flags.HasAny(classfile.Bridge) && s.pool.ReadUTF8(m.Name) != "$deserializeLambda$" {
			s.scanCode(body.ReadCode(s.position.Member))
		}
	}
}

var classOpcodes = []classfile.Op{
	classfile.CheckCast, classfile.InstanceOf, classfile.ANewArray, classfile.MultiANewArray,
}

func (s *siteScanner) scanCode(code classfile.Code) {
	for handler := range code.Handlers.All() {
		s.position.PC = handler.Target
		s.visitClassConstant(summary.RefCatchType, handler.Type)
	}
	for pc, in := range code.ListInstructions {
		s.position.PC = pc
		switch index := classfile.Index(in.Operand); {
		case classfile.GetStatic <= in.Op && in.Op <= classfile.InvokeInterface:
			s.visitMember(in.Op, index, 0)
		case in.Op == classfile.New:
			s.visitClassConstant(summary.RefInstantiation, index)
		case in.Op == classfile.InvokeDynamic, classfile.Ldc <= in.Op && in.Op <= classfile.Ldc2W,
			slices.Contains(classOpcodes, in.Op):
			s.visitConstant(index)
		}
	}
}

// visitConstant terminates because the summary has limited the nesting of dynamic constants.
func (s *siteScanner) visitConstant(index classfile.Index) {
	switch s.pool.GetTag(index) {
	case classfile.TagClass:
		s.visitClassConstant(summary.RefClassConstant, index)
	case classfile.TagMethodType:
		s.visitDescriptor(summary.RefClassConstant, s.pool.ReadNamedConstant(index, classfile.TagMethodType))
	case classfile.TagMethodHandle:
		op, member := s.pool.ReadMethodHandle(index)
		s.visitMember(op, member, 0)
	case classfile.TagDynamic, classfile.TagInvokeDynamic:
		number, _, descriptor := s.pool.ReadDynamic(index)
		bootstrap := s.body.ListBootstraps()[number]
		op, method := s.pool.ReadMethodHandle(bootstrap.Handle)
		s.visitMember(op, method, summary.InBootstrap)
		if owner, _, _ := s.pool.ReadMemberRefNames(method); owner == "java/lang/invoke/LambdaMetafactory" {
			s.visitDescriptor(summary.RefLambda, classfile.ParseReturnType(s.pool.ReadUTF8(descriptor)))
		}
		for i := range bootstrap.Arguments.Len() {
			s.visitConstant(bootstrap.Arguments.GetIndex(i))
		}
	}
}

func (s *siteScanner) visitMember(op classfile.Op, index classfile.Index, flags summary.RefFlags) {
	owner, name, descriptor := s.pool.ReadMemberRefNames(index)
	if op == classfile.New {
		ownerIndex, _, _ := s.pool.ReadMemberRef(index)
		s.visitClassConstant(summary.RefInstantiation, ownerIndex)
		op = classfile.InvokeSpecial
	}
	if owner[0] == '[' {
		s.visitDescriptor(summary.RefClassConstant, owner)
		return
	}
	link := graph.Link{
		Owner: s.graph.LoadClass(owner), Sig: summary.SigOf(name, descriptor),
		Use: summary.GetRefKind(op), Flags: flags,
	}
	switch {
	case name == classfile.Constructor:
		link.Flags |= summary.OnConstructor
		link.Member = link.Owner.FindDeclared(link.Sig)
	case link.Use.IsCall():
		link.Member = link.Owner.ResolveMethod(link.Sig)
	default:
		link.Member = link.Owner.ResolveField(link.Sig)
	}
	s.visit(&reachability.Site{Place: s.position, Link: link, Name: name, Descriptor: descriptor, Constant: index})
}

func (s *siteScanner) visitClassConstants(use summary.RefKind, indexes classfile.Indexes) {
	for i := range indexes.Len() {
		s.visitClassConstant(use, indexes.GetIndex(i))
	}
}

func (s *siteScanner) visitClassConstant(use summary.RefKind, index classfile.Index) {
	if name := s.pool.ReadClassName(index); name != "" {
		s.visitDescriptor(use, classfile.ToDescriptor(name))
	}
}

// visitDescriptor visits each class in a field or method descriptor.
func (s *siteScanner) visitDescriptor(use summary.RefKind, descriptor string) {
	if classfile.IsMethodDescriptor(descriptor) {
		for parameter := range classfile.ListParameterTypes(descriptor) {
			s.visitDescriptor(use, parameter)
		}
	}
	if name, _ := classfile.ParseElementType(classfile.ParseReturnType(descriptor)); name != "" {
		s.visit(&reachability.Site{Place: s.position, Link: graph.Link{Owner: s.graph.LoadClass(name), Use: use}})
	}
}
