package frontmatter

import "strings"

// Some characters are plain text to Claude Code, but the YAML library rejects
// them or takes them for syntax. Each is replaced by a placeholder before the
// parse, and restored after it. The placeholder of r is placeholderBase+r, in
// Unicode's last private-use plane.
const placeholderBase = 0x100000

// plainScalarSyntax holds the characters that need a placeholder only in
// unquoted values (testdata/cases/paths-flow-question-mark). A tab needs one
// only in a block scalar.
const plainScalarSyntax = ",:?"

// alwaysNeedsPlaceholder reports whether the library forbids r, or ends a line
// at it as YAML 1.1 did. NUL gets none, since Claude Code rejects it too.
func alwaysNeedsPlaceholder(r rune) bool {
	switch r {
	case 0, '\t', '\n', '\r':
		return false
	case '\u2028', '\u2029', '\uFEFF', '\uFFFE', '\uFFFF':
		return true
	}
	return r < ' ' || '\x7F' <= r && r <= '\u009F'
}

func insertPlaceholders(text string) string {
	return strings.Map(func(r rune) rune {
		if alwaysNeedsPlaceholder(r) {
			return placeholderBase + r
		}
		return r
	}, text)
}

func restorePlaceholders(value string) string {
	return strings.Map(func(r rune) rune {
		if c := r - placeholderBase; c > 0 && (alwaysNeedsPlaceholder(c) || strings.ContainsRune(plainScalarSyntax+"\t", c)) {
			return c
		}
		return r
	}, value)
}
