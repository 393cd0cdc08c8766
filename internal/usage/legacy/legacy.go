// Package legacy reads the usage databases of TASS 0.4.1.
//
// Numbers are big-endian, and a string is a u16 length and modified UTF-8:
//
//	i32 magic, i32 version, i32 last tracking number
//	i32 n, n × { string class,                         runs }
//	i32 n, n × { string class.field,                   runs }
//	i32 n, n × { string class.method, i32 n, n × type, runs }
//	runs = i32 n, n × { i32 length, length × i32 }
//
// A run is one application. Its ID is a path of numbers, since each merge
// prepended a new number.
package legacy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/internal/usage"
)

// Magic is the first four bytes of a file.
const Magic = "\x07\xA5\x5D\x8A"

// Parse reads a file. Runs have no names, so each is named after the file and
// its ID, as in usage.tdb#3.1.
func Parse(name string, data []byte) (*usage.Survey, error) {
	p := parser{rest: data, name: name, survey: usage.NewSurvey(), runIndexes: map[string]int{}}
	if string(p.readBytes(len(Magic))) != Magic {
		return nil, errors.New("not a TASS file")
	}
	if version := p.readInt32(); p.err == nil && version != 1 {
		return nil, fmt.Errorf("unsupported TASS file version %d, expected 1", version)
	}
	p.readInt32() // the last tracking number
	for _, symbol := range []func() usage.Symbol{p.readClass, p.readField, p.readMethod} {
		for n := p.readCount(); n > 0 && p.err == nil; n-- {
			p.readUsers(symbol())
		}
	}
	if len(p.rest) > 0 {
		p.fail(fmt.Sprintf("%d extra bytes after the last method", len(p.rest)))
	}
	if p.err != nil {
		return nil, fmt.Errorf("malformed TASS file: %w", p.err)
	}
	return p.survey, usage.CheckApplicationCount(len(p.runIndexes))
}

// parser records its first error, after which every read returns zero.
type parser struct {
	rest   []byte
	err    error
	name   string
	survey *usage.Survey
	// runIndexes maps an encoded run ID to the application's index.
	runIndexes map[string]int
}

func (p *parser) fail(reason string) {
	if p.err == nil {
		p.err = errors.New(reason)
		p.rest = nil
	}
}

func (p *parser) readBytes(n int) (data []byte) {
	if n > len(p.rest) {
		p.fail(fmt.Sprintf("truncated: expected %d more bytes, found %d", n, len(p.rest)))
		return make([]byte, 4)
	}
	data, p.rest = p.rest[:n], p.rest[n:]
	return data
}

func (p *parser) readInt32() int { return int(int32(binary.BigEndian.Uint32(p.readBytes(4)))) }

// readCount reads the length of a list whose elements are at least two bytes long.
func (p *parser) readCount() int {
	n := p.readInt32()
	if n < 0 || n > len(p.rest)/2 {
		p.fail(fmt.Sprintf("truncated, or invalid count %d with %d bytes remaining", n, len(p.rest)))
		return 0
	}
	return n
}

func (p *parser) readString() string {
	return classfile.DecodeModifiedUTF8(string(p.readBytes(int(binary.BigEndian.Uint16(p.readBytes(2))))))
}

func (p *parser) readClass() usage.Symbol { return usage.Symbol{Class: p.readString()} }

func (p *parser) readField() usage.Symbol {
	name := p.readString()
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || dot == len(name)-1 {
		p.fail(fmt.Sprintf("%.80q is not of the form class.member", name))
		return usage.Symbol{}
	}
	return usage.Symbol{Class: name[:dot], Member: name[dot+1:]}
}

func (p *parser) readMethod() usage.Symbol {
	symbol := p.readField()
	types := make([]string, p.readCount())
	for i := range types {
		types[i] = p.readString()
	}
	symbol.Member += "(" + strings.Join(types, ", ") + ")"
	return symbol
}

func (p *parser) readUsers(symbol usage.Symbol) {
	if symbol.Class == "" {
		p.fail("empty class name")
	}
	indexes := make([]int, p.readCount())
	for i := range indexes {
		indexes[i] = p.readRun()
	}
	slices.Sort(indexes)
	var users usage.Set
	for _, index := range indexes {
		users = users.With(index)
	}
	if len(users) > 0 {
		p.survey.Users[symbol] = p.survey.Users[symbol].Union(users)
	}
}

func (p *parser) readRun() (index int) {
	id := p.readBytes(4 * p.readCount())
	index, known := p.runIndexes[string(id)]
	if known {
		return index
	}
	var path []string
	for number := range slices.Chunk(id, 4) {
		path = append(path, strconv.Itoa(int(binary.BigEndian.Uint32(number))))
	}
	index = len(p.runIndexes)
	p.runIndexes[string(id)] = index
	p.survey.Add(usage.Application{Name: p.name + "#" + strings.Join(path, "."), Prefixes: []string{""}}, nil)
	return index
}
