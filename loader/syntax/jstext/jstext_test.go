package jstext

import (
	"strings"
	"testing"
	"unicode"
)

func TestDecode(t *testing.T) {
	// "?" stands for U+FFFD.
	for data, want := range map[string]string{
		"\ufeffa\x00한":  "\ufeffa\x00한",
		"\ufeff\xff":    "\ufeff?",
		"a\xe2\x82b":    "a?b",
		"a\xe2\x82":     "a?",
		"\xe9\xe8":      "??",
		"\xc0\xaf":      "??",
		"\xed\xa0\x80":  "???",
		"\xf0\x9f\x98a": "?a",
		"\xff\xfea\x00": "??a\x00",
	} {
		if got := Decode(data); got != strings.ReplaceAll(want, "?", "\ufffd") {
			t.Errorf("Decode(%q) = %q, want %q", data, got, want)
		}
	}
}

func TestIsSpace(t *testing.T) {
	const spaces = "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a" +
		"\u2028\u2029\u202f\u205f\u3000\ufeff"
	for r := range unicode.MaxRune + 1 {
		if got, want := IsSpace(r), strings.ContainsRune(spaces, r); got != want {
			t.Errorf("IsSpace(%U) = %v, want %v", r, got, want)
		}
	}
}

func TestTrimAndBlank(t *testing.T) {
	for s, want := range map[string]string{
		"":                   "",
		"\ufeff \n\u3000":    "",
		"\ufeff a b\u00a0\n": "a b",
		" \u0085 ":           "\u0085",
		"\u200b":             "\u200b",
	} {
		if got := Trim(s); got != want {
			t.Errorf("Trim(%q) = %q, want %q", s, got, want)
		}
		if got := Blank(s); got != (want == "") {
			t.Errorf("Blank(%q) = %v", s, got)
		}
	}
}

func TestLen(t *testing.T) {
	for s, want := range map[string]int{"": 0, "ab": 2, "é한": 2, "a😀": 3, "\xff": 1} {
		if got := Len(s); got != want {
			t.Errorf("Len(%q) = %d, want %d", s, got, want)
		}
	}
}

func TestPrefix(t *testing.T) {
	const s = "a한😀b"
	for n, want := range []string{"", "a", "a한", "a한", "a한😀", s, s, s, s, s, s} {
		if got := Prefix(s, n); got != want {
			t.Errorf("Prefix(%q, %d) = %q, want %q", s, n, got, want)
		}
	}
}
