// Package textutil formats counts for messages, and splits text into lines.
package textutil

import (
	"fmt"
	"strconv"
	"strings"
)

// Pluralize returns count with noun, as in "1 error" or "1,200 errors".
func Pluralize(count int, noun string) string {
	switch {
	case count == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	case strings.HasSuffix(noun, "y"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	return FormatNumber(count) + " " + noun
}

// FormatNumber returns n with thousands separators.
func FormatNumber(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", FormatNumber(n/1000), n%1000)
}

// SplitLines returns the lines of text without a byte-order mark, whether they end in LF, CRLF or CR.
func SplitLines(text string) []string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n")
}
