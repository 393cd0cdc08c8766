package main

import (
	"bytes"
	"maps"

	"tass/classfile"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/timeline"
)

// The states of a method. They match platform.MethodBehavior.
const (
	works          = '+'
	restricted     = 'r'
	accessesMemory = 'm'
)

var stateByException = map[string]byte{
	"java/lang/UnsupportedOperationException": 'U',
	"java/security/AccessControlException":    'A',
}

// buildMethodTable keeps the API methods that are restricted, that access memory through Unsafe, or that always throw
// in a release after one in which they work. A method that can be overridden never counts as throwing.
func buildMethodTable(homes []jdk.Home) (table, error) {
	t := table{}
	for column, home := range homes {
		library, err := home.Open()
		if err != nil {
			return nil, err
		}
		for name := range library.Classes.ListNames() {
			pkg := classfile.GetPackage(name)
			if library.Packages[pkg].ExportStatus != timeline.Supported && pkg != "sun/misc" {
				continue
			}
			f, err := library.Classes.Parse(name)
			if err != nil {
				return nil, err
			}
			for i := range f.Methods {
				if m := &f.Methods[i]; f.Flags.HasAny(classfile.Public) && m.Flags.HasAny(timeline.VisibleFlags) {
					key := name + " " + f.Pool.ReadUTF8(m.Name) + " " + f.Pool.ReadUTF8(m.Descriptor)
					t.setState(key, column, classifyMethod(f, m))
				}
			}
		}
	}
	maps.DeleteFunc(t, func(_ string, states []byte) bool {
		firstWorking := bytes.IndexByte(states, works)
		return !bytes.ContainsAny(states, "rm") && (firstWorking < 0 || !bytes.ContainsAny(states[firstWorking:], "UA"))
	})
	return t, nil
}

func classifyMethod(f *classfile.File, m *classfile.Member) byte {
	for annotation := range m.Attributes.ListAnnotations(&f.Pool) {
		if annotation.GetSimpleName() == "Restricted" {
			return restricted
		}
	}
	code, _ := f.ReadCode(m) // an abstract or native method has no instructions
	state := byte(works)
	mayReturn := false
	var constructedClass string
	for _, in := range code.ListInstructions {
		owner, name, _ := f.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
		switch {
		case in.Op.IsInvoke() && name == "beforeMemoryAccess":
			return accessesMemory
		case in.Op == classfile.InvokeSpecial && name == classfile.Constructor:
			constructedClass = owner
		case in.Op == classfile.AThrow && stateByException[constructedClass] != 0:
			state = stateByException[constructedClass]
		case in.Op.IsReturn():
			mayReturn = true
		}
	}
	isOverridable := !(f.Flags | m.Flags).HasAny(classfile.Final|classfile.Static) &&
		f.Pool.ReadUTF8(m.Name) != classfile.Constructor
	if mayReturn || isOverridable {
		return works
	}
	return state
}
