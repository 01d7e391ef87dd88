// Package jstext treats text as JavaScript does, because Claude Code's trimming
// and size limits are defined in its terms: its own set of white space, and
// lengths in UTF-16 units.
package jstext

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
)

// Decode reads data as UTF-8, even if it is in another encoding. A byte order
// mark is kept, and each invalid sequence becomes one U+FFFD
// (testdata/cases/encoding-invalid-utf8).
func Decode(data string) string {
	if utf8.ValidString(data) {
		return data
	}
	text, _ := xunicode.UTF8.NewDecoder().String(data) // It replaces and never fails.
	return text
}

// IsSpace reports whether r is white space. Unlike [unicode.IsSpace], it
// includes U+FEFF and excludes U+0085 (testdata/cases/body-trimming-unicode).
func IsSpace(r rune) bool {
	return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r)
}

// Trim removes white space from both ends of s.
func Trim(s string) string { return strings.TrimFunc(s, IsSpace) }

// Blank reports whether s holds only white space.
func Blank(s string) bool { return strings.TrimLeftFunc(s, IsSpace) == "" }

// Len returns the length of s in UTF-16 units.
func Len(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Prefix returns the longest prefix of s that has at most n UTF-16 units.
func Prefix(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for i, r := range s {
		if n -= utf16.RuneLen(r); n < 0 {
			return s[:i]
		}
	}
	return s
}
