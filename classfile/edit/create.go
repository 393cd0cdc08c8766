package edit

import (
	"encoding/binary"
	"slices"

	"tass/classfile"
)

// NewClass returns a class without members, for an Editor to fill. The names must be valid, and super is empty only
// for a module descriptor.
func NewClass(name, super string, flags classfile.Flags, version classfile.Version) *classfile.File {
	names := slices.DeleteFunc([]string{name, super}, func(name string) bool { return name == "" })
	var out writer
	out.writeU4(classfile.Magic)
	out.writeU2(int(version.Minor), int(version.Major), 1+2*len(names))
	var indexes [2]int
	for i, name := range names {
		out.writeBytes(byte(classfile.TagUTF8))
		out.writeU2(len(name))
		out.writeBytes([]byte(name)...)
		out.writeBytes(byte(classfile.TagClass))
		out.writeU2(2*i + 1)
		indexes[i] = 2*i + 2
	}
	out.writeU2(int(flags), indexes[0], indexes[1], 0, 0, 0, 0)
	f, err := classfile.Parse(out)
	if err != nil {
		panic(err)
	}
	return f
}

// EncodeModule returns the descriptor of a module that requires only java.base, and exports one package.
func EncodeModule(name, exportedPackage string) ([]byte, error) {
	const moduleFlag, mandatedFlag = 0x8000, 0x8000
	e := NewEditor(NewClass("module-info", "", moduleFlag, classfile.GetVersion(9)))
	var module writer
	module.writeU2(int(e.AddNamedConstant(classfile.TagModule, name)), 0, 0)
	module.writeU2(1, int(e.AddNamedConstant(classfile.TagModule, "java.base")), mandatedFlag, 0)
	module.writeU2(1, int(e.AddNamedConstant(classfile.TagPackage, exportedPackage)), 0, 0)
	module.writeU2(0, 0, 0) // opens, uses and provides
	e.SetAttribute("Module", module)
	return e.EncodeClass()
}

// AddRequires adds a dependence to a module descriptor (JVMS 4.7.25).
func (e *Editor) AddRequires(module string) {
	const countOffset = 6
	body := slices.Clone(e.attributes.Find(&e.File.Pool, "Module"))
	if len(body) < countOffset+2 {
		e.failf("malformed Module attribute")
		return
	}
	putU2(body, countOffset, int(binary.BigEndian.Uint16(body[countOffset:]))+1)
	var dependence writer
	dependence.writeU2(int(e.AddNamedConstant(classfile.TagModule, module)), 0, 0)
	e.SetAttribute("Module", slices.Insert(body, countOffset+2, dependence...))
}
