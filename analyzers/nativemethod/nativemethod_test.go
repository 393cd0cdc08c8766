package nativemethod

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"strings"
	"testing"

	"tass/analyzers/analyzertest"
	"tass/classfile"
	ct "tass/classfile/classtest"
)

const original = "Java_v_A_00024B_get_1id"

func encode(order binary.ByteOrder, parts ...any) (data []byte) {
	for _, part := range parts {
		data, _ = binary.Append(data, order, part) // each part has a fixed size
	}
	return data
}

// buildELF returns a library with one dynamic symbol, which is undefined if section is zero.
func buildELF(name string, section uint16) []byte {
	const symbolsOffset, symbolsSize = 64 + 3*64, 2 * elf.Sym64Size
	return encode(binary.LittleEndian,
		elf.Header64{Ident: [16]byte{0x7f, 'E', 'L', 'F', 2, 1, 1}, Version: 1, Shoff: 64, Shentsize: 64, Shnum: 3},
		elf.Section64{},
		elf.Section64{Type: uint32(elf.SHT_DYNSYM), Off: symbolsOffset, Size: symbolsSize, Link: 2},
		elf.Section64{Type: uint32(elf.SHT_STRTAB), Off: symbolsOffset + symbolsSize, Size: uint64(len(name) + 1)},
		elf.Sym64{}, elf.Sym64{Info: elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC), Shndx: section},
		[]byte(name+"\x00"))
}

func buildMachO(name string, symbolType uint8) []byte {
	const symbolsOffset, symbolSize = 28 + 24, 12
	return encode(binary.LittleEndian,
		macho.FileHeader{Magic: macho.Magic32, Type: macho.TypeDylib, Ncmd: 1, Cmdsz: 24},
		macho.SymtabCmd{
			Cmd: macho.LoadCmdSymtab, Len: 24, Symoff: symbolsOffset, Nsyms: 1,
			Stroff: symbolsOffset + symbolSize, Strsize: uint32(len(name) + 1),
		},
		macho.Nlist32{Type: symbolType}, []byte(name+"\x00"))
}

func buildUniversal(library []byte) []byte {
	return encode(binary.BigEndian, macho.MagicFat, uint32(1),
		macho.FatArchHeader{Offset: 28, Size: uint32(len(library))}, library)
}

func buildPE(name string) []byte {
	const address, optionalHeaderSize, directorySize = 0x1000, 224, 40
	header := pe.OptionalHeader32{Magic: 0x10b, NumberOfRvaAndSizes: 16}
	header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress = address
	return encode(
		binary.LittleEndian,
		pe.FileHeader{
			Machine:              pe.IMAGE_FILE_MACHINE_I386,
			NumberOfSections:     1,
			SizeOfOptionalHeader: optionalHeaderSize,
		},
		header,
		pe.SectionHeader32{
			VirtualAddress: address, PointerToRawData: 20 + optionalHeaderSize + 40,
			SizeOfRawData: uint32(directorySize + 4 + len(name) + 1),
		},
		[10]uint32{6: 1, 8: address + directorySize},
		uint32(address+directorySize+4),
		[]byte(name+"\x00"),
	)
}

func TestRelocation(t *testing.T) {
	const relocated = "Java_shaded_v_A_00024B_get_1id"
	class := ct.New("shaded/v/A$B").AddMethod(classfile.Public|classfile.Native, "get_id()I").ToFile()
	library := buildELF(original, 1)
	for name, test := range map[string]struct {
		library        []byte
		expectedSymbol string
	}{
		"ELF":              {library, original},
		"overload":         {buildELF(original+"__", 1), original + "__"},
		"Mach-O":           {buildMachO("_"+original, 0x0f), original},
		"universal Mach-O": {buildUniversal(buildMachO("_"+original, 0x0f)), original},
		"PE":               {buildPE("_" + original + "@8"), original},
		"other class":      {buildELF("Java_v_Other_get_1id", 1), ""},
		"imported symbol":  {buildELF(original, 0), ""},
		"local symbol":     {buildMachO("_"+original, 0x0e), ""},
		"only a string":    {append(buildELF("JNI_OnLoad", 1), original+"\x00"...), ""},
		"truncated":        {buildPE(original)[:300], ""},
		"relocated across chunks": {
			append(bytes.Clone(library), strings.Repeat("\x00", 64<<10-3-len(library))+relocated...), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var expected []string
			if test.expectedSymbol != "" {
				expected = append(expected,
					"warning: native method shaded.v.A$B.get_id() has no JNI symbol; x.so has "+test.expectedSymbol)
			}
			files := []ct.File{ct.NewZip("a.jar", class, ct.File{Path: "x.so", Data: test.library})}
			analyzertest.AssertMessages(t, Analyzer, "inputs = ['a.jar']", files, expected...)
		})
	}
}

func FuzzReadExports(f *testing.F) {
	f.Add(buildELF(original, 1))
	f.Add(buildUniversal(buildMachO(original, 0x0f)))
	f.Add(buildPE(original))
	f.Fuzz(func(t *testing.T, library []byte) {
		if names := readExports(library); len(names) > len(library) {
			t.Errorf("%d exports from %d bytes", len(names), len(library))
		}
	})
}
