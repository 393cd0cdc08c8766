package nativemethod

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"strings"
)

// readExports returns the names of the symbols that a shared library defines for the dynamic linker, without the
// decoration of its platform. A file that is not valid ELF, Mach-O or PE has none, since it cannot be loaded.
func readExports(library []byte) (names []string) {
	defer func() { _ = recover() }() // the debug packages may panic on a malformed file
	content := bytes.NewReader(library)
	if file, err := elf.NewFile(content); err == nil {
		return readELFExports(file)
	}
	if file, err := macho.NewFile(content); err == nil {
		return readMachOExports(file)
	}
	if universal, err := macho.NewFatFile(content); err == nil {
		return readMachOExports(universal.Arches[0].File)
	}
	if file, err := pe.NewFile(content); err == nil {
		return readPEExports(file)
	}
	return nil
}

func readELFExports(file *elf.File) (names []string) {
	symbols, _ := file.DynamicSymbols() // none after an error
	for _, s := range symbols {
		if s.Section != elf.SHN_UNDEF && elf.ST_BIND(s.Info) != elf.STB_LOCAL {
			names = append(names, s.Name)
		}
	}
	return names
}

func readMachOExports(file *macho.File) (names []string) {
	const definedExternal = 0x0f // N_SECT | N_EXT, without N_PEXT or N_STAB
	if file.Symtab == nil {
		return nil
	}
	for _, s := range file.Symtab.Syms {
		if s.Type == definedExternal {
			names = append(names, strings.TrimPrefix(s.Name, "_"))
		}
	}
	return names
}

// readPEExports reads the name pointer table of the export directory (PE Format, "The .edata Section"), which
// debug/pe does not parse.
func readPEExports(file *pe.File) (names []string) {
	var directoryAddress uint32
	switch header := file.OptionalHeader.(type) {
	case *pe.OptionalHeader32:
		directoryAddress = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress
	case *pe.OptionalHeader64:
		directoryAddress = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress
	}
	for _, section := range file.Sections {
		if directoryAddress < section.VirtualAddress || directoryAddress-section.VirtualAddress >= section.Size {
			continue
		}
		data, _ := section.Data() // what a truncated section has
		getBytes := func(address uint32) []byte { return data[address-section.VirtualAddress:] }
		readUint32 := func(address uint32) uint32 { return binary.LittleEndian.Uint32(getBytes(address)) }
		const nameCountOffset, nameTableOffset, maxNameLength = 24, 32, 1024
		for i := range readUint32(directoryAddress + nameCountOffset) {
			text := getBytes(readUint32(readUint32(directoryAddress+nameTableOffset) + 4*i))
			name, _, _ := bytes.Cut(text[:min(len(text), maxNameLength)], []byte{0})
			name, _, _ = bytes.Cut(bytes.TrimPrefix(name, []byte("_")), []byte("@")) // __stdcall gives _name@8
			names = append(names, string(name))
		}
		break
	}
	return names
}
