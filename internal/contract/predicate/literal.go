package predicate

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
)

// parseNumber returns the value of a numeric literal as an int32, int64, float32 or float64.
// It takes the sign because the minimum int and long are valid only after a minus (JLS 3.10.1).
func parseNumber(text string, negative bool) any {
	word := strings.ToLower(strings.ReplaceAll(text, "_", ""))
	isHex := strings.HasPrefix(word, "0x")
	if isHex && strings.Contains(word, "p") || !isHex && strings.ContainsAny(word, ".efd") {
		return parseFloat(text, word, negative)
	}
	word, isLong := strings.CutSuffix(word, "l")
	bits, expected := 32, "an int; a long ends in L"
	if isLong {
		bits, expected = 64, "a long"
	}
	n, err := strconv.ParseUint(word, 0, bits)
	if limit := uint64(1) << (bits - 1); err != nil || word[0] != '0' && (n > limit || n == limit && !negative) {
		failf("%s is not %s", text, expected)
	}
	if negative {
		n = -n
	}
	if isLong {
		return int64(n)
	}
	return int32(n)
}

func parseFloat(text, word string, negative bool) any {
	word, isSingle := strings.CutSuffix(strings.TrimSuffix(word, "d"), "f")
	bits := 64
	if isSingle {
		bits = 32
	}
	f, err := strconv.ParseFloat(word, bits)
	if err != nil {
		failf("%s is not a number", text)
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	if isSingle {
		return float32(f)
	}
	return f
}

var escapePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(?:u+[[:xdigit:]]{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)|(?s:.)`)
})

// unquoteLiteral returns the UTF-16 code units of a string or character literal.
func unquoteLiteral(literal string) (units []uint16) {
	for _, element := range escapePattern().FindAllString(literal[1:len(literal)-1], -1) {
		escape, escaped := strings.CutPrefix(element, `\`)
		if !escaped {
			units = append(units, utf16.Encode([]rune(element))...)
			continue
		}
		unit, err := strconv.ParseUint(escape, 8, 16)
		if i := strings.Index(`btnfrs"'\`, escape); i >= 0 {
			unit, err = uint64("\b\t\n\f\r \"'\\"[i]), nil
		} else if strings.HasPrefix(escape, "u") {
			unit, err = strconv.ParseUint(strings.TrimLeft(escape, "u"), 16, 16)
		}
		if err != nil {
			failf(`%s is not an escape in Java; a backslash is written \\`, element)
		}
		units = append(units, uint16(unit))
	}
	return units
}
