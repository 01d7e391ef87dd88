package frontmatter

import "strings"

// A character that is plain text to Claude Code, but that the YAML library would
// refuse or take for syntax, is masked: it passes through the library as its
// counterpart in the last private-use plane.
const maskPlane = 0x100000

// maskedSyntax is masked only in plain scalars, as a tab is in block scalars.
const maskedSyntax = ",:?"

// alwaysMasked reports whether the library forbids r, or ends a line at it as
// YAML 1.1 did. NUL is an error to both parsers.
func alwaysMasked(r rune) bool {
	switch r {
	case 0, '\t', '\n', '\r':
		return false
	case '\u2028', '\u2029', '\uFEFF', '\uFFFE', '\uFFFF':
		return true
	}
	return r < ' ' || '\x7F' <= r && r <= '\u009F'
}

func mask(text string) string {
	return strings.Map(func(r rune) rune {
		if alwaysMasked(r) {
			return maskPlane + r
		}
		return r
	}, text)
}

func unmask(value string) string {
	return strings.Map(func(r rune) rune {
		if c := r - maskPlane; c > 0 && (alwaysMasked(c) || strings.ContainsRune(maskedSyntax+"\t", c)) {
			return c
		}
		return r
	}, value)
}
