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

	// localTag replaces every tag of one "!", since their names mean nothing.
	localTag = "!local"
)

// translate turns the YAML that Claude Code reads, which is close to 1.2, into
// YAML that means the same to the library, which is close to 1.1. The two differ
// on tabs, tags, escapes, indentation and what a plain scalar may hold. It
// reports false for text that only the library would accept; all other errors,
// and all structure, are left to the library. Each token stays on its line.
func translate(text string) (string, bool) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, bom), "\r\n", "\n")
	t := translator{src: mask(strings.ReplaceAll(text, "\r", "\n")), parent: -1}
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

	lineStart int  // the offset of the current line
	tabbed    bool // whether a tab precedes node, which then cannot be a key or dash
	node      int  // the column of the node that a ":" would make a key, or -1
	parent    int  // the column of the last block key or dash, or -1
	flow      int  // how many brackets are open
	afterJSON bool // whether the last token ended in a quote or a bracket
}

func (t *translator) rest() string { return t.src[t.pos:] }

// keep passes n bytes on.
func (t *translator) keep(n int) { t.replace(n, t.src[t.pos:t.pos+n]) }

func (t *translator) replace(n int, with string) {
	t.out.WriteString(with)
	t.pos += n
}

// startLine passes the indent on. A tab may follow the spaces that a value
// needs, but does not count as one of them.
func (t *translator) startLine() {
	t.lineStart, t.node = t.pos, -1
	spaces, width := span(t.rest(), " "), span(t.rest(), blanks)
	t.tabbed = width > spaces
	t.replace(width, strings.Repeat(" ", width))
	exempt := t.rest() == "" || startsWithAny(t.rest(), "\n#,]}")
	if !exempt && (t.tabbed || t.flow > 0) && spaces <= t.parent {
		t.invalid = true
	}
}

func (t *translator) token() {
	switch rest := t.rest(); rest[0] {
	case '\n':
		t.keep(1)
		t.startLine()
	case ' ':
		t.keep(1)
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

func (t *translator) content(rest string) {
	switch c := rest[0]; {
	case c == '[' || c == '{':
		t.flow++
		t.keep(1)
	case t.flow > 0 && (c == ']' || c == '}'):
		t.flow--
		t.keep(1)
	case t.flow > 0 && (c == ',' || c == ':' && t.afterJSON):
		t.keep(1)
	case startsWithAny(rest, "-?:") && t.separates(rest[1:]):
		if t.flow == 0 {
			t.parent, t.node, t.invalid = t.node, -1, t.tabbed
		}
		t.keep(1)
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

// separates reports whether rest makes an indicator of the byte before it.
func (t *translator) separates(rest string) bool {
	return rest == "" || startsWithAny(rest, blanks+"\n") || t.flow > 0 && startsWithAny(rest, flowIndicators)
}

// tag ends at the first byte that no tag may hold, where the library wants a
// space. So "!gen/*.{a,b}" is a tagged mapping, and "!a,b" the tagged text ",b".
func (t *translator) tag() {
	const nameBytes = wordBytes + "#;/?:@&=+$_.~*'()%"
	switch name := t.rest()[1:]; {
	case strings.HasPrefix(name, "!"):
		t.keep(2 + span(name[1:], nameBytes))
	case startsWithAny(name, wordBytes), name == "", startsWithAny(name, blanks+"\n"):
		t.replace(1+span(name, nameBytes), localTag+" ")
	default:
		t.invalid = true
	}
}

// anchor spells the name of an anchor or alias in hex, since the library allows
// few characters in one.
func (t *translator) anchor() {
	t.keep(1)
	n := 0
	for !t.separates(t.rest()[n:]) && !startsWithAny(t.rest()[n:], flowIndicators) {
		n++
	}
	t.replace(n, hex.EncodeToString([]byte(t.rest()[:n])))
}

func (t *translator) plain() {
	for first := true; t.pos < len(t.src); first = false {
		switch rest := t.rest(); {
		case rest[0] == '\n':
			if !t.fold("#") {
				return
			}
		case rest[0] == ':' && t.separates(rest[1:]),
			rest[0] == '#' && startsWithAny(t.src[t.pos-1:], blanks),
			t.flow > 0 && startsWithAny(rest, flowIndicators):
			return
		case (first || t.flow > 0) && startsWithAny(rest, maskedSyntax):
			t.replace(1, string(maskPlane+rune(rest[0])))
		default:
			t.keep(1)
		}
	}
}

// fold moves from the end of a line to the next one that has text, if that is
// indented enough to continue a scalar and starts with no byte of stop.
func (t *translator) fold(stop string) bool {
	gap := t.rest()[:span(t.rest(), blanks+"\n")]
	start := strings.LastIndexByte(gap, '\n') + 1
	if span(gap[start:], " ") <= t.parent || startsWithAny(t.rest()[len(gap):], stop) {
		return false
	}
	t.lineStart = t.pos + start
	t.replace(len(gap), strings.ReplaceAll(gap, "\t", " "))
	return true
}

func (t *translator) quoted(mark byte) {
	t.keep(1)
	for t.pos < len(t.src) && !t.invalid {
		switch c := t.src[t.pos]; {
		case c == mark: // The pair '' reads as two scalars here, to the same effect.
			t.keep(1)
			return
		case c == '\n':
			t.invalid = !t.fold("")
		case c == '\\' && mark == '"':
			t.escape()
		default:
			t.keep(1)
		}
	}
}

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
		t.keep(2)
	default:
		t.keep(1)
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

// blockScalar passes on the line of a "|" or ">" and the text below it.
func (t *translator) blockScalar() {
	t.keep(lineLen(t.rest()))
	for t.pos < len(t.src) {
		next := t.rest()[1:]
		line := next[:lineLen(next)]
		if spaces := span(line, " "); spaces < len(line) && spaces <= t.parent {
			return
		}
		t.replace(1+len(line), "\n"+strings.ReplaceAll(line, "\t", string(maskPlane+'\t')))
	}
}

// span returns how many bytes at the start of s are in set.
func span(s, set string) int {
	n := 0
	for startsWithAny(s[n:], set) {
		n++
	}
	return n
}

func lineLen(s string) int {
	line, _, _ := strings.Cut(s, "\n")
	return len(line)
}
