package nativemethod

import (
	"bufio"
	"bytes"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/classfile/archive"
	"tass/internal/memo"
)

const symbolPrefix = "Java_"

type symbolTables = memo.Map[*archive.Archive, *symbolTable]

// symbolsAnalyzer shares the symbols of an archive between its units.
var symbolsAnalyzer = &analysis.Analyzer{
	Name:       "jnisymbols",
	Doc:        "read the JNI symbols of bundled native libraries",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*symbolTables](),
	Run:        func(*analysis.Pass) (any, error) { return new(symbolTables), nil },
}

func getSymbolTable(pass *analysis.Pass, a *archive.Archive) *symbolTable {
	return program.GetResult[*symbolTables](
		pass,
		symbolsAnalyzer,
	).Get(a, func() *symbolTable { return newSymbolTable(a) })
}

type symbol struct{ name, library string }

// symbolTable has the JNI symbols of the native libraries in an archive. It is safe for concurrent use.
type symbolTable struct {
	archive   *archive.Archive
	libraries []*archive.Entry
	// listSymbols inflates every library in full.
	listSymbols       func() []symbol
	isMentionedPrefix memo.Map[string, bool]
}

func newSymbolTable(a *archive.Archive) *symbolTable {
	t := &symbolTable{archive: a, libraries: a.ListNativeLibraries()}
	t.listSymbols = sync.OnceValue(t.readSymbols)
	return t
}

func (t *symbolTable) readSymbols() (symbols []symbol) {
	for _, library := range t.libraries {
		content, _ := t.archive.ReadResource(library) // an unreadable library has no symbols
		for _, name := range readExports(content) {
			if strings.HasPrefix(name, symbolPrefix) {
				symbols = append(symbols, symbol{name, library.Path})
			}
		}
	}
	return symbols
}

// mentionsPrefix reports whether the bytes of some library contain prefix. Unlike the symbol table, which needs the
// headers at the end of a file, a search inflates only a small part of a library whose classes were not relocated.
func (t *symbolTable) mentionsPrefix(prefix string) bool {
	return t.isMentionedPrefix.Get(prefix, func() bool {
		return slices.ContainsFunc(t.libraries, func(library *archive.Entry) bool {
			content, err := t.archive.OpenResource(library)
			if err != nil {
				return false
			}
			defer content.Close()
			return containsText(content, prefix)
		})
	})
}

func containsText(stream io.Reader, text string) bool {
	const chunkSize = 64 << 10
	buffered := bufio.NewReaderSize(stream, chunkSize+len(text))
	for {
		window, err := buffered.Peek(buffered.Size())
		if isFound := bytes.Contains(window, []byte(text)); isFound || err != nil {
			return isFound
		}
		_, _ = buffered.Discard(chunkSize) // it is buffered
	}
}

// findBySuffix returns a symbol whose name, without the parameter types of an overload, ends with suffix.
func (t *symbolTable) findBySuffix(suffix string) (symbol, bool) {
	for _, s := range t.listSymbols() {
		if strings.HasSuffix(s.name, suffix) || strings.Contains(s.name, suffix+"__") {
			return s, true
		}
	}
	return symbol{}, false
}
