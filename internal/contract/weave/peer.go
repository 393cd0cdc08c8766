package weave

import (
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
)

// A peer is an instance of the woven class other than this. A method that writes to a peer's field bypasses the
// peer's own checks, so it checks the peer's invariants when it exits.

const peerWritesType = "L" + abi.PeerWrites + ";"

// peerWritesKey is the state variable for the PeerWrites of a call.
type peerWritesKey struct{}

// findPeerWrites records the instructions of each method that may write to a peer.
func (w *weaver) findPeerWrites() {
	for _, super := range w.supertypes {
		for _, c := range w.Invariants[super] {
			if c.IncludesMethods(w.class.GetName()) && !w.isPlatformClass {
				w.peerContracts = append(w.peerContracts, c)
			}
		}
	}
	w.peerWritePCs = map[int][]int{}
	for i := 0; i < len(w.class.Methods) && len(w.peerContracts) > 0; i++ {
		code, _ := w.class.ReadCode(&w.class.Methods[i]) // the class is valid, and a method without code has no writes
		if pcs := w.listFieldWrites(&code); len(pcs) > 0 {
			onThis := findUsesOfThis(w.class, &w.class.Methods[i], &code)
			if pcs = slices.DeleteFunc(pcs, func(pc int) bool { return onThis[pc] }); len(pcs) > 0 {
				w.peerWritePCs[i] = pcs
			}
		}
	}
}

// listFieldWrites returns the pcs that write a field of an object with invariants. Heuristic: in a method that
// stores into an array, reading a field of an array type counts too.
func (w *weaver) listFieldWrites(code *classfile.Code) (pcs []int) {
	hasArrayStore := false
	for _, in := range code.ListInstructions {
		hasArrayStore = hasArrayStore || classfile.IAStore <= in.Op && in.Op <= classfile.SAStore
	}
	for pc, in := range code.ListInstructions {
		if in.Op != classfile.PutField && (in.Op != classfile.GetField || !hasArrayStore) {
			continue
		}
		owner, _, descriptor := w.class.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
		hasInvariants := owner == w.class.GetName() ||
			slices.ContainsFunc(w.peerContracts, func(c *plan.Contract) bool {
				return w.Graph.LoadClass(owner).IsSubtypeOf(c.Class)
			})
		if hasInvariants && (in.Op == classfile.PutField || descriptor[0] == '[') {
			pcs = append(pcs, pc)
		}
	}
	return pcs
}

// checksPeers reports whether the method checks the peers that it writes to, or that its private callees do.
func (m *methodWeaver) checksPeers() bool {
	return m.peerWritePCs[m.index] != nil || len(m.peerWritePCs) > 0 && !m.isPrivateStep() && !m.isLeaf()
}

func (m *methodWeaver) isPrivateStep() bool {
	return m.Flags.HasAny(classfile.Private | classfile.Synthetic)
}

func (m *methodWeaver) instrumentPeerWrites() {
	for _, pc := range m.peerWritePCs[m.index] {
		in := m.Code.DecodeInstruction(pc)
		_, _, descriptor := m.class.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
		stack := []string{classfile.ObjectType}
		var value []classfile.Local
		if in.Op == classfile.PutField {
			stack = append(stack, descriptor)
			value = append(value, m.NewTempAllocator()(abi.EraseType(descriptor)))
		}
		m.CodeBefore[pc] = m.NewSnippet(stack, func(a *edit.Assembler) {
			for _, local := range value {
				a.EmitStore(local)
			}
			a.EmitDup()
			a.EmitInvokeStatic(abi.PeerWrites, "recordWrite", "("+classfile.ObjectType+")V")
			a.EmitLoad(value...)
		})
	}
}

func (h *hook) emitBeginPeerWrites(a *edit.Assembler) {
	a.EmitString(h.class.GetName())
	a.EmitBoolean(h.isPrivateStep)
	if h.state.hasKey(outermostKey{}) {
		a.EmitLoad(h.state.getLocal(outermostKey{}))
	} else {
		a.EmitString("") // not null, since the call is not nested in one on the same receiver
	}
	a.EmitInvokeStatic(abi.PeerWrites, "beginCall",
		"("+classfile.StringType+"Z"+classfile.ObjectType+")"+peerWritesType)
	h.storeState(a, peerWritesKey{}, peerWritesType)
}

// emitPeerChecks checks the invariants of each peer that the call has written to.
func (f *helper) emitPeerChecks() {
	peerHook := &hook{weaver: f.weaver, callee: f.callee, subject: f.subject, isForPeer: true}
	checkPeer := peerHook.defineHelper(newSelfParameter(), "V", func(f *helper) {
		for _, c := range f.peerContracts {
			p := &binding{Target: &plan.Target{Contract: c, Class: c.Class}, filter: encodeTypeFilter(c.Class)}
			f.emitIfApplies(p, func() { f.emitInvariantChecks(c, " after a write to another instance", blameMethod) })
		}
		f.EmitReturn("V")
	})
	var next, end edit.Label
	peer := f.NewLocal(classfile.ObjectType)
	f.BindLabel(&next)
	f.EmitLoad(f.vars.getLocal(peerWritesKey{}))
	f.EmitInvokeStatic(abi.PeerWrites, "pollPeer", "("+peerWritesType+")"+classfile.ObjectType)
	f.EmitDup()
	f.EmitStore(peer)
	f.EmitJump(classfile.IfNull, &end)
	f.EmitLoad(peer)
	f.EmitMemberRef(checkPeer)
	f.EmitJump(classfile.Goto, &next)
	f.BindLabel(&end)
}

func newSelfParameter() (parameters variables) {
	parameters.addLocal(predicate.Self, classfile.Local{Type: classfile.ObjectType})
	return parameters
}
