package glob

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// A translator rewrites an exclude as a regular expression. Doublestar is of no
// use here: it lacks groups and repeats, and it backtracks over braces.
type translator struct {
	text string
	pos  int
	out  strings.Builder
	open []group
}

// A group is a bracket that has been opened.
type group struct {
	closer byte
	end    string // What closes it in the regular expression.
}

// matchNothing is the translation of a brace that is never closed.
const matchNothing = `[^\x00-\x{10FFFF}]`

// translate returns the expression, which is malformed if the pattern is.
func translate(pattern string) (string, error) {
	t := translator{text: pattern}
	for t.pos < len(t.text) {
		if err := t.next(); err != nil {
			return "", err
		}
	}
	return `^(?s:` + t.out.String() + `)$`, nil
}

// emit writes expr in place of the next n bytes.
func (t *translator) emit(n int, expr string) {
	t.pos += n
	t.out.WriteString(expr)
}

// after reports whether the last byte read is one of set.
func (t *translator) after(set string) bool {
	return t.pos > 0 && strings.IndexByte(set, t.text[t.pos-1]) >= 0
}

// inside reports whether closer would end the innermost group.
func (t *translator) inside(closer byte) bool {
	return len(t.open) > 0 && t.open[len(t.open)-1].closer == closer
}

func (t *translator) begin(n int, g group) {
	t.open = append(t.open, g)
	t.emit(n, "(?:")
}

// next reads one piece of syntax, or one rune of plain text.
func (t *translator) next() error {
	rest := t.text[t.pos:]
	switch c := rest[0]; {
	case strings.HasPrefix(rest, "!("):
		return UnsupportedError{Feature: NegatedExtglob}
	case strings.HasPrefix(rest, "(?"):
		return UnsupportedError{Feature: RegexpGroup}
	case c == '"':
		return UnsupportedError{Feature: DoubleQuotes}
	case c == '(' && strings.Count(rest, "(") > strings.Count(rest, ")"):
		t.emit(1, `\(`)
	case strings.HasPrefix(rest, "@("):
		t.begin(2, group{')', ")"})
	case strings.HasPrefix(rest[1:], "(") && strings.IndexByte("?*+", c) >= 0:
		t.begin(2, group{')', ")" + rest[:1]})
	case c == '(':
		t.begin(1, group{')', ")"})
	case c == '{':
		return t.brace(rest)
	case t.inside(c):
		t.emit(1, t.open[len(t.open)-1].end)
		t.open = t.open[:len(t.open)-1]
	case c == '|', c == ',' && t.inside('}'):
		t.emit(1, "|")
	case c == '[':
		t.bracket(rest)
	case c == '*':
		t.stars(rest)
	case c == '?' && t.after(")"), c == '+' && (t.after(")]}") || t.inside(')')):
		t.emit(1, rest[:1]) // It repeats what it follows.
	case c == '?':
		t.emit(1, "[^/]")
	case rest == "/**" && !t.after("*"):
		t.emit(len(rest), "(?:/.*)?")
	default:
		r, size := utf8.DecodeRuneInString(rest)
		t.emit(size, regexp.QuoteMeta(string(r)))
	}
	return nil
}

// stars reads a run of stars. Exactly two match across slashes, if they are a
// whole name. The edge of a group counts as the edge of a name.
func (t *translator) stars(rest string) {
	following := strings.TrimLeft(rest, "*")
	count := len(rest) - len(following)
	grouped := len(t.open) > 0
	afterSlash := t.pos == 0 || t.after("/")
	startsName := afterSlash || grouped && t.after("{(,|")
	endsName := following == "" || strings.ContainsAny(following[:1], "/{(") ||
		grouped && strings.ContainsAny(following[:1], ",|)}")
	switch {
	case count != 2 || !startsName || !endsName:
		t.emit(count, "[^/]*")
	case following == "/**":
		t.emit(len(rest), ".*")
	case afterSlash && t.pos != 1 && strings.HasPrefix(following, "/"): // A leading `/**/` needs a folder.
		t.emit(count+1, "(?:.*/)?")
	default:
		t.emit(count, ".*")
	}
}

// brace reads a `{`: the start of alternatives, of a range or of plain text.
func (t *translator) brace(rest string) error {
	depth, commas, end := 0, false, -1
	for i := 0; i < len(rest) && end < 0; i++ {
		switch rest[i] {
		case '{':
			depth++
		case ',':
			commas = commas || depth == 1
		case '}':
			if depth--; depth == 0 {
				end = i
			}
		}
	}
	if end < 0 {
		t.emit(len(rest), matchNothing)
		return nil
	}
	lo, hi, isRange := strings.Cut(rest[1:end], "..")
	switch {
	case isRange && (len(lo) != 1 || len(hi) != 1 || !isWord(rune(lo[0])) || !isWord(rune(hi[0]))):
		return UnsupportedError{Feature: WideRange, Text: rest[:end+1]}
	case isRange:
		t.emit(end+1, "["+min(lo, hi)+"-"+max(lo, hi)+"]")
	case commas:
		t.begin(1, group{'}', ")"})
	default:
		t.open = append(t.open, group{'}', `\}`})
		t.emit(1, `\{`)
	}
	return nil
}

// bracket reads a `[`: a class, or plain text if nothing closes it.
func (t *translator) bracket(rest string) {
	end := classEnd(rest)
	if end < 0 {
		t.emit(1, `\[`)
		return
	}
	members := rest[1:end]
	switch {
	case members[0] == '^': // Add a slash, which it never matches. A final "-" must not form a range with that.
		if trimmed, dash := strings.CutSuffix(members, "-"); dash {
			members = trimmed + `\-`
		}
		t.emit(end+1, "["+members+"/]")
	case strings.ContainsAny(members, "-*+?.^${}(|)[]"):
		t.emit(end+1, "["+members+"]")
	default: // Match the text itself too, so that `[id]` finds a folder of that name.
		t.emit(end+1, `(?:\[`+members+`\]|[`+members+"])")
	}
}

// classEnd returns the index of the `]` that closes the class at the start of
// text, or -1. A `]` that is the first member, or that ends a name like
// `[:digit:]`, does not close it.
func classEnd(text string) int {
	first := len(text) - len(strings.TrimPrefix(text[1:], "^"))
	for i := first; i < len(text); i++ {
		if text[i] == ']' && i > first {
			return i
		}
		if strings.HasPrefix(text[i:], "[:") {
			if n := strings.Index(text[i+2:], ":]"); n >= 0 {
				i += n + len("[::")
			}
		}
	}
	return -1
}
