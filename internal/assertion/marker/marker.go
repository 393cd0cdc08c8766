// Package marker finds the //VERIFY comments of a Java source file, and validates that each can be replaced by a check.
//
// An island parser (recursive descent) follows only the nesting of classes and statements, so it accepts the syntax of
// any Java release. It classifies the position before each token, using the reachability rules of JLS 14.22. It
// terminates because each loop consumes a token, and a syntax error skips to the end of the input.
//
// The parser knows no types or constants: a loop is infinite only if its condition is absent or the literal true. javac
// reports the unreachable markers that this heuristic misses. Sources may be in any encoding that extends ASCII.
package marker

import (
	"slices"
	"strings"
)

// keyword immediately follows the // or /* of a marker.
const keyword = "VERIFY"

// File is the result of scanning a source file.
type File struct {
	Markers     []Marker
	Diagnostics []LocatedDiagnostic
	// Package is the package name with Unicode escapes preserved. It is set only if the file has markers.
	Package string
}

// Marker is one VERIFY comment.
type Marker struct {
	// Start and End are the offsets of the whole comment.
	Start, End int
	Line       int
	// Code is the expression to compile, including the line breaks before its end. Rest is the remainder of the
	// comment.
	Code, Rest string
	// Text is the expression on one line, without comments.
	Text     string
	Operands []Operand
}

// LocatedDiagnostic is a diagnostic with its position in the file.
type LocatedDiagnostic struct {
	Line, Column int
	Diagnostic
}

// Diagnostic is an error or warning about a marker. Message is part of the finding's fingerprint, so rewording it
// reopens users' code-scanning alerts.
type Diagnostic struct {
	Message, Advice string
	// IsWarning is true if the source can still be preprocessed.
	IsWarning bool
}

func newError(message, advice string) *Diagnostic {
	return &Diagnostic{Message: message, Advice: advice}
}

// offsetDiagnostic is a diagnostic at an offset of the unescaped text.
type offsetDiagnostic struct {
	offset int
	Diagnostic
}

// Scan finds and validates the markers in content.
func Scan(content string) (file File) {
	src := newSource(content)
	if !strings.Contains(src.text, keyword) {
		return file
	}
	stream := tokenize(src.text, 0, len(src.text))
	if len(stream.comments) == 0 {
		return file
	}
	for _, t := range findPackageName(stream.tokens) {
		file.Package += src.sliceContent(t.Start, t.GetEnd())
	}
	positionKinds, syntaxError := classifyPositions(stream)
	variableNames := findVariableNames(stream.tokens)
	var diagnostics []offsetDiagnostic
	for _, c := range stream.comments {
		expr, diagnostic := readExpression(src.text, c)
		if !c.isMarker {
			if diagnostic == nil && positionKinds[c.nextTokenIndex] == statementStart && expr.looksLikeCode() {
				diagnostics = append(diagnostics, offsetDiagnostic{c.start, spacedKeywordWarning})
			}
			continue
		}
		if kind := positionKinds[c.nextTokenIndex]; syntaxError == nil && kind != statementStart {
			diagnostic = kind.newDiagnostic()
		}
		if diagnostic != nil {
			diagnostics = append(diagnostics, offsetDiagnostic{c.start, *diagnostic})
		}
		m := expr.buildMarker(src, c)
		if diagnostic == nil || diagnostic.IsWarning {
			m.Operands = expr.findOperands(src, c.bodyStart, variableNames)
		}
		file.Markers = append(file.Markers, m)
	}
	if syntaxError != nil && (len(file.Markers) > 0 || stream.lexicalError != nil) {
		diagnostics = append(diagnostics, *syntaxError)
	}
	slices.SortStableFunc(diagnostics, func(a, b offsetDiagnostic) int { return a.offset - b.offset })
	position := newCursor(content)
	for _, f := range diagnostics {
		position.advance(src.toContentOffset(f.offset))
		file.Diagnostics = append(file.Diagnostics, LocatedDiagnostic{position.line, position.column, f.Diagnostic})
	}
	position = newCursor(content)
	for i := range file.Markers {
		position.advance(file.Markers[i].Start)
		file.Markers[i].Line = position.line
	}
	return file
}

var spacedKeywordWarning = Diagnostic{
	Message:   "this is an ordinary comment and checks nothing, because of the space before VERIFY",
	Advice:    "remove the space to make it a marker",
	IsWarning: true,
}

// ListValidOffsets returns the offset of each token before which a marker is valid.
func ListValidOffsets(content string) (offsets []int) {
	src := newSource(content)
	stream := tokenize(src.text, 0, len(src.text))
	positionKinds, syntaxError := classifyPositions(stream)
	for i, kind := range positionKinds {
		if kind == statementStart && syntaxError == nil {
			offsets = append(offsets, src.toContentOffset(stream.tokens[i].Start))
		}
	}
	return offsets
}
