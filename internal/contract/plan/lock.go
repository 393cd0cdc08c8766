package plan

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/predicate"
	"tass/internal/contract/spec"
)

// Lock is an expression for the lock that guards the fields of a contract's invariants.
type Lock struct {
	*Check
	// IsMonitor is false for a lock of java.util.concurrent.
	IsMonitor bool
}

// bindLock returns the lock that the contract names or, failing that, the one that its class uses. It may be nil.
func (p *Plan) bindLock(c *Contract) *Lock {
	scope := &predicate.Scope{Graph: p.Graph, Class: c.Class}
	clause := c.Contract.Lock
	if clause.Text == "" {
		clause = spec.Clause{Line: c.Line, Kind: "lock", Text: p.inferLock(c)}
		if _, err := predicate.CompileValue(clause.Text, scope, classfile.ObjectType); err != nil {
			return nil // there is no lock, or its field has no name in Java
		}
	}
	check := p.compileValue(c, clause, scope, classfile.ObjectType)
	if check == nil {
		return nil
	}
	return &Lock{check, !p.isConcurrentLock(check.GetType())}
}

func (p *Plan) isConcurrentLock(descriptor string) bool {
	return descriptor[0] == 'L' && slices.ContainsFunc([]string{"Lock", "ReadWriteLock", "StampedLock"},
		func(name string) bool {
			lockType := p.Graph.LoadClass("java/util/concurrent/locks/" + name)
			return p.Graph.LoadClass(classfile.GetClassName(descriptor)).IsSubtypeOf(lockType)
		})
}

// inferLock returns the source text of the lock that the class and its superclasses use, or "". Heuristic: of
// several, it chooses the one whose methods write the fields of the invariants most often.
func (p *Plan) inferLock(c *Contract) (best string) {
	var fields []graph.Member
	for _, invariant := range c.Invariants {
		fields = append(fields, invariant.Fields...)
	}
	scores := map[string]int{}
	for class := c.Class; class != nil && class.HasClassFile() && !class.IsCircular(); class = class.Super {
		file := class.ReadBody().File
		for i := range file.Methods {
			locks, score := p.scanLocks(file, &file.Methods[i], fields)
			for _, lock := range locks {
				scores[lock] += score
				if scores[lock] > scores[best] {
					best = lock
				}
			}
		}
	}
	return best
}

// scanLocks returns the locks that an instance method uses, and a score for its accesses to fields.
func (p *Plan) scanLocks(file *classfile.File, m *classfile.Member, fields []graph.Member) (locks []string, score int) {
	if m.Flags.HasAny(classfile.Static) || file.Pool.ReadUTF8(m.Name) == classfile.Constructor {
		return nil, 0
	} else if m.Flags.HasAny(classfile.Synchronized) {
		locks = append(locks, "this")
	}
	const readScore, writeScore = 100, 10_000
	score = 1
	code, _ := file.ReadCode(m) // malformed code has no instructions
	operand := ""               // the expression that was loaded last, if it can be a lock
	for _, in := range code.ListInstructions {
		switch index := classfile.Index(in.Operand); {
		case in.Op == classfile.MonitorEnter && operand != "":
			locks = append(locks, operand)
		case in.Op == classfile.ALoad && in.Operand == 0:
			operand = "this"
		case in.Op == classfile.Dup || in.Op == classfile.AStore || in.Op == classfile.ALoad: // a compiler's temporary
		case (in.Op == classfile.Ldc || in.Op == classfile.LdcW) && file.Pool.GetTag(index) == classfile.TagClass:
			operand = classfile.ToBinaryName(file.Pool.ReadClassName(index)) + ".class"
		case in.Op.IsFieldAccess():
			owner, name, descriptor := file.Pool.ReadMemberRefNames(index)
			if slices.Contains(fields, p.Graph.LoadClass(owner).ResolveField(summary.SigOf(name, descriptor))) {
				score += map[bool]int{false: readScore, true: writeScore}[in.Op == classfile.PutField]
			}
			operand = formatFieldRead(in.Op, operand, owner, name)
			if operand != "" && p.isConcurrentLock(descriptor) {
				locks = append(locks, operand)
			}
		default:
			operand = ""
		}
	}
	return locks, score
}

// formatFieldRead returns the source text of a field instruction whose object is receiver, or "" if it has none.
func formatFieldRead(op classfile.Op, receiver, owner, name string) string {
	switch {
	case op == classfile.GetStatic:
		return classfile.ToBinaryName(owner) + "." + name
	case op == classfile.GetField && receiver != "":
		return receiver + "." + name
	}
	return ""
}
