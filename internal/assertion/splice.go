package assertion

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"tass/internal/assertion/marker"
	"tass/internal/jvmruntime"
)

// checkTemplate is the replacement for a marker. It is a try statement because a lambda cannot capture a mutable local
// variable. It names no package in an expression, where a variable could obscure it (JLS 6.4.2).
const checkTemplate = "try { %[1]s.check(%[2]s); } catch (java.lang.Throwable tass$) { %[1]s.threw(tass$); }"

// capturingTemplate is the replacement for a marker with operands. The table class extends VerifyOperands, so that the
// check need not name the runtime's package.
const capturingTemplate = `{ java.lang.Object[] tass$objects = new java.lang.Object[%[3]d]; ` +
	`long[] tass$bits = new long[%[3]d]; ` +
	`try { boolean tass$value = %[2]s; if (tass$value) %[1]s.check(true); else %[4]s.report(%[1]s, null); } ` +
	`catch (java.lang.Throwable tass$) { %[4]s.report(%[1]s, tass$); } }`

// maxTableSize keeps a table's static initializer below the 64 KiB limit on a method's code.
const maxTableSize = 2000

// maxExpressionBytes limits the expression text in the log.
const maxExpressionBytes = 1000

// insertChecks replaces each marker in content with a check. file is the output path.
func insertChecks(content, file string, markers []marker.Marker) string {
	return replaceMarkers(content, markers, func(i int, m marker.Marker) string {
		table := getTableName(file, i/maxTableSize)
		field := fmt.Sprintf("%s.s%d", table, i%maxTableSize)
		if len(m.Operands) == 0 {
			return fmt.Sprintf(checkTemplate, field, m.Code) + extractLineBreaks(m.Rest)
		}
		return fmt.Sprintf(capturingTemplate, field, captureOperands(m, table), len(m.Operands),
			formatOperandCopy(m, table)) + extractLineBreaks(m.Rest)
	})
}

// formatOperandCopy returns the expression that creates the VerifyOperands of m. It copies element by element, since
// the JIT compiler allocates an array that any branch passes on.
func formatOperandCopy(m marker.Marker, table string) string {
	var names, objects, bits strings.Builder
	for i, operand := range m.Operands {
		names.WriteString(strings.ReplaceAll(truncateExpression(operand.Text), "\n", " ") + "\n")
		fmt.Fprintf(&objects, "tass$objects[%d],", i)
		fmt.Fprintf(&bits, "tass$bits[%d],", i)
	}
	return fmt.Sprintf(`new %s("%s", new java.lang.Object[] {%s}, new long[] {%s})`, table,
		escapeString(names.String()), &objects, &bits)
}

// captureOperands returns the code of m, with each operand passed through VerifyOperands.capture.
func captureOperands(m marker.Marker, table string) string {
	prefixes, suffixes := map[int]string{}, map[int]string{}
	for i, operand := range m.Operands {
		prefixes[operand.Start] += fmt.Sprintf("%s.capture(tass$objects, tass$bits, %d, ", table, i)
		suffixes[operand.End-1] += ")"
	}
	var code strings.Builder
	for i := range len(m.Code) {
		code.WriteString(prefixes[i] + m.Code[i:i+1] + suffixes[i])
	}
	return code.String()
}

// stripMarkers replaces each marker with a space, because a comment also separates tokens.
func stripMarkers(content string, markers []marker.Marker) string {
	return replaceMarkers(content, markers, func(_ int, m marker.Marker) string {
		return " " + extractLineBreaks(content[m.Start:m.End])
	})
}

func replaceMarkers(content string, markers []marker.Marker, getReplacement func(int, marker.Marker) string) string {
	if len(markers) == 0 {
		return content
	}
	var out strings.Builder
	out.Grow(len(content) + 2*len(checkTemplate)*len(markers))
	from := 0
	for i, m := range markers {
		out.WriteString(content[from:m.Start])
		out.WriteString(getReplacement(i, m))
		from = m.End
	}
	out.WriteString(content[from:])
	return out.String()
}

// extractLineBreaks returns the line breaks of text. It keeps a space after a lone CR, so that a later LF does not
// merge with it into one CRLF.
func extractLineBreaks(text string) string {
	var out []byte
	for i := range len(text) {
		if text[i] == '\r' || text[i] == '\n' {
			out = append(out, text[i])
		} else if i > 0 && text[i-1] == '\r' {
			out = append(out, ' ')
		}
	}
	return string(out)
}

// getTableName returns the class name of table n of file. The name is always ASCII.
func getTableName(file string, n int) string {
	var name strings.Builder
	name.WriteString("TassVerify")
	if n > 0 {
		fmt.Fprint(&name, n+1)
	}
	name.WriteByte('_')
	for _, c := range strings.TrimSuffix(path.Base(file), ".java") {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' {
			name.WriteRune(c)
		} else {
			fmt.Fprintf(&name, "_%04x", c)
		}
	}
	return name.String()
}

// generateTables returns the classes that declare the statements of file, in Java 1.1 syntax and in the encoding of
// file. name is the file's path in the log.
func (o Options) generateTables(file marker.File, checked outputFile, name string) (tables []outputFile) {
	for chunk := range slices.Chunk(file.Markers, maxTableSize) {
		class := getTableName(checked.path, len(tables))
		var java strings.Builder
		java.WriteString(generatedHeader)
		if file.Package != "" {
			fmt.Fprintf(&java, "package %s;\n", file.Package)
		}
		fmt.Fprintf(&java, "%s\nfinal class %s extends VerifyOperands {\n", formatImport(jvmruntime.Package), class)
		for i, m := range chunk {
			fmt.Fprintf(&java, "    static final Verify s%d = Verify.declare(\"%s\", %d, \"%s\", \"%s\", %t);\n",
				i, escapeFileName(name), m.Line, escapeString(truncateExpression(m.Text)), o.Policy, o.Panel)
		}
		fmt.Fprintf(
			&java,
			"\n    %s(java.lang.String names, java.lang.Object[] objects, long[] bits) {\n"+
				"        super(names, objects, bits);\n    }\n}\n",
			class,
		)
		tablePath := path.Join(path.Dir(checked.path), class+".java")
		tables = append(tables, outputFile{path: tablePath, content: java.String(), source: checked.source})
	}
	return tables
}

const generatedHeader = "// Written by tass verify. Do not edit.\n"

func formatImport(pkg string) string {
	return "\nimport " + pkg + ".Verify;\nimport " + pkg + ".VerifyOperands;\n"
}

// truncateExpression truncates text after an ASCII character, which is a character boundary in any encoding.
func truncateExpression(text string) string {
	if len(text) <= maxExpressionBytes {
		return text
	}
	end := maxExpressionBytes
	for end > 0 && text[end-1] >= utf8.RuneSelf {
		end--
	}
	return text[:end] + "..."
}

// escapeString escapes text for a Java string literal, and preserves non-ASCII bytes.
func escapeString(text string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\':
			out.Write([]byte{'\\', c})
		case c < ' ':
			fmt.Fprintf(&out, `\%03o`, c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// escapeFileName also escapes non-ASCII characters, because the encoding of name can differ from that of the source.
func escapeFileName(name string) string {
	var out strings.Builder
	for _, c := range utf16.Encode([]rune(escapeString(name))) {
		if c < utf8.RuneSelf {
			out.WriteByte(byte(c))
		} else {
			fmt.Fprintf(&out, `\u%04x`, c)
		}
	}
	return out.String()
}
