package frontmatter

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

const (
	blanks         = " \t"
	flowIndicators = ",[]{}"
	wordBytes      = letters + "0123456789-"

	// localTag replaces every tag that starts with a single "!". Only the
	// presence of such a tag matters, not its name.
	localTag = "!local"
)

// translate rewrites a header so that the YAML library, which is close to YAML
// 1.1, reads it as Claude Code's parser does, which is close to 1.2. The two
// differ on tabs, tags, escapes, indentation and what an unquoted value may hold
// (testdata/tables/forms.json, and edges.json in this package's testdata).
//
// It reports false for text that Claude Code rejects and the library would
// accept. All other errors, and all structure, are left to the library. Each
// token stays on its line.
func translate(text string) (string, bool) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, bom), "\r\n", "\n")
	t := translator{src: insertPlaceholders(strings.ReplaceAll(text, "\r", "\n")), parent: -1}
	t.out.Grow(len(t.src))
	t.startLine()
	for t.pos < len(t.src) && !t.invalid {
		t.token()
	}
	return t.out.String(), !t.invalid
}

// A translator knows just enough of YAML to tell where each token ends.
type translator struct {
	src     string
	pos     int
	out     strings.Builder
	invalid bool

	lineStart int  // The offset of the current line.
	tabbed    bool // Whether a tab comes before node, which then cannot be a key or a dash.
	node      int  // The column of the value that a ":" would turn into a key, or -1.
	parent    int  // The column of the last key or dash outside brackets, or -1.
	flow      int  // How many brackets are open. YAML calls their content flow style.
	afterJSON bool // Whether the last token ended in a quote or a bracket.
}

func (t *translator) rest() string { return t.src[t.pos:] }

// copyBytes copies the next n bytes to the output unchanged.
func (t *translator) copyBytes(n int) { t.replace(n, t.src[t.pos:t.pos+n]) }

// replace writes with in place of the next n bytes.
func (t *translator) replace(n int, with string) {
	t.out.WriteString(with)
	t.pos += n
}

// startLine copies the indent of a line, as spaces. A tab is allowed after the
// spaces that the line needs, but does not count as one of them
// (testdata/cases/paths-tabs, paths-flow-list-indent).
func (t *translator) startLine() {
	t.lineStart, t.node = t.pos, -1
	spaces, width := countLeading(t.rest(), " "), countLeading(t.rest(), blanks)
	t.tabbed = width > spaces
	t.replace(width, strings.Repeat(" ", width))
	exempt := t.rest() == "" || startsWithAny(t.rest(), "\n#,]}")
	if !exempt && (t.tabbed || t.flow > 0) && spaces <= t.parent {
		t.invalid = true
	}
}

// token translates the next token, white space or comment.
func (t *translator) token() {
	switch rest := t.rest(); rest[0] {
	case '\n':
		t.copyBytes(1)
		t.startLine()
	case ' ':
		t.copyBytes(1)
	case '\t':
		t.tabbed = t.tabbed || t.node < 0
		t.replace(1, " ")
	case '#':
		t.invalid = t.pos > t.lineStart && !startsWithAny(t.src[t.pos-1:], blanks)
		t.replace(lineLen(rest), "")
	default:
		if t.node < 0 {
			t.node = t.pos - t.lineStart
		}
		t.content(rest)
		t.afterJSON = startsWithAny(rest, `"']}`)
	}
}

// content translates the token at the start of rest.
func (t *translator) content(rest string) {
	switch c := rest[0]; {
	case c == '[' || c == '{':
		t.flow++
		t.copyBytes(1)
	case t.flow > 0 && (c == ']' || c == '}'):
		t.flow--
		t.copyBytes(1)
	case t.flow > 0 && (c == ',' || c == ':' && t.afterJSON):
		t.copyBytes(1)
	case startsWithAny(rest, "-?:") && t.isSeparator(rest[1:]):
		if t.flow == 0 {
			t.parent, t.node, t.invalid = t.node, -1, t.tabbed
		}
		t.copyBytes(1)
	case c == '"' || c == '\'':
		t.quoted(c)
	case c == '!':
		t.tag()
	case c == '&' || c == '*':
		t.anchor()
	case c == '|' || c == '>':
		t.blockScalar()
	default:
		t.plain()
	}
}

// isSeparator reports whether rest starts with something that ends a token. A
// "-", "?" or ":" is syntax only before that, and is text otherwise.
func (t *translator) isSeparator(rest string) bool {
	return rest == "" || startsWithAny(rest, blanks+"\n") || t.flow > 0 && startsWithAny(rest, flowIndicators)
}

// tag translates a tag. For Claude Code it ends at the first byte that a tag may
// not hold, while the library requires a space. So "!gen/*.{a,b}" is a tagged
// mapping, and "!a,b" is the tagged text ",b"
// (testdata/cases/paths-unquoted-negation).
func (t *translator) tag() {
	const nameBytes = wordBytes + "#;/?:@&=+$_.~*'()%"
	switch name := t.rest()[1:]; {
	case strings.HasPrefix(name, "!"):
		t.copyBytes(2 + countLeading(name[1:], nameBytes))
	case startsWithAny(name, wordBytes), name == "", startsWithAny(name, blanks+"\n"):
		t.replace(1+countLeading(name, nameBytes), localTag+" ")
	default:
		t.invalid = true
	}
}

// anchor writes the name of an anchor or alias in hex, since the library allows
// fewer characters in a name than Claude Code does.
func (t *translator) anchor() {
	t.copyBytes(1)
	n := 0
	for !t.isSeparator(t.rest()[n:]) && !startsWithAny(t.rest()[n:], flowIndicators) {
		n++
	}
	t.replace(n, hex.EncodeToString([]byte(t.rest()[:n])))
}

// plain translates an unquoted value, which may span lines.
func (t *translator) plain() {
	for first := true; t.pos < len(t.src); first = false {
		switch rest := t.rest(); {
		case rest[0] == '\n':
			if !t.continueScalar("#") {
				return
			}
		case rest[0] == ':' && t.isSeparator(rest[1:]),
			rest[0] == '#' && startsWithAny(t.src[t.pos-1:], blanks),
			t.flow > 0 && startsWithAny(rest, flowIndicators):
			return
		case (first || t.flow > 0) && startsWithAny(rest, plainScalarSyntax):
			t.replace(1, string(placeholderBase+rune(rest[0])))
		default:
			t.copyBytes(1)
		}
	}
}

// continueScalar moves from the end of a line to the next line that has text,
// and reports true, if that line continues the current value: it is indented
// enough, and does not start with a byte of stop.
func (t *translator) continueScalar(stop string) bool {
	gap := t.rest()[:countLeading(t.rest(), blanks+"\n")]
	start := strings.LastIndexByte(gap, '\n') + 1
	if countLeading(gap[start:], " ") <= t.parent || startsWithAny(t.rest()[len(gap):], stop) {
		return false
	}
	t.lineStart = t.pos + start
	t.replace(len(gap), strings.ReplaceAll(gap, "\t", " "))
	return true
}

// quoted translates a value in single or double quotes.
func (t *translator) quoted(mark byte) {
	t.copyBytes(1)
	for t.pos < len(t.src) && !t.invalid {
		switch c := t.src[t.pos]; {
		case c == mark: // The pair '' reads as two scalars here, to the same effect.
			t.copyBytes(1)
			return
		case c == '\n':
			t.invalid = !t.continueScalar("")
		case c == '\\' && mark == '"':
			t.escape()
		default:
			t.copyBytes(1)
		}
	}
}

// escape translates a backslash escape. The library lacks surrogate pairs and
// "\/", and allows "\'", which Claude Code does not.
func (t *translator) escape() {
	rest := t.rest()
	if r := utf16.DecodeRune(escapedUnit(rest), escapedUnit(rest[min(6, len(rest)):])); r != unicode.ReplacementChar {
		t.replace(12, string(r))
		return
	}
	switch next := rest[1:]; {
	case startsWithAny(next, "/"):
		t.replace(2, "/")
	case startsWithAny(next, "'"):
		t.invalid = true
	case startsWithAny(next, `"\`):
		t.copyBytes(2)
	default:
		t.copyBytes(1)
	}
}

// escapedUnit returns the value of the \uXXXX that s starts with, or 0.
func escapedUnit(s string) rune {
	if len(s) < 6 || !strings.HasPrefix(s, `\u`) {
		return 0
	}
	unit, err := strconv.ParseUint(s[2:6], 16, 16)
	if err != nil {
		return 0
	}
	return rune(unit)
}

// blockScalar copies the line of a "|" or ">" and the indented text below it.
func (t *translator) blockScalar() {
	t.copyBytes(lineLen(t.rest()))
	for t.pos < len(t.src) {
		next := t.rest()[1:]
		line := next[:lineLen(next)]
		if spaces := countLeading(line, " "); spaces < len(line) && spaces <= t.parent {
			return
		}
		t.replace(1+len(line), "\n"+strings.ReplaceAll(line, "\t", string(placeholderBase+'\t')))
	}
}

// countLeading returns how many bytes at the start of s are in set.
func countLeading(s, set string) int { return len(s) - len(strings.TrimLeft(s, set)) }

func lineLen(s string) int {
	line, _, _ := strings.Cut(s, "\n")
	return len(line)
}
