package explain

import (
	"strings"

	"claudemdfs/views/display"
)

// columns is a width to wrap Markdown at.
type columns int

// defaultWidth is the width of why.md.
const defaultWidth columns = 80

// paragraph returns text as a paragraph.
func (w columns) paragraph(text string) string { return w.wrap("", text) }

// item returns text as a list item.
func (w columns) item(text string) string { return w.wrap("- ", text) }

// subitem returns text as an item of a nested list.
func (w columns) subitem(text string) string { return w.wrap("  - ", text) }

// wrap fills lines with text. The first line starts with prefix, and the others are
// indented to match. A code span is never broken, so a long one exceeds the width.
func (w columns) wrap(prefix, text string) string {
	if len(prefix)+len(text) <= int(w) {
		return prefix + text + "\n"
	}
	var words []string
	for text != "" {
		end := nextBreak(text)
		words = append(words, text[:end])
		text = strings.TrimPrefix(text[end:], " ")
	}
	return display.Wrap(prefix, words, int(w))
}

// nextBreak returns the offset of the first space at which a line may end. That is
// outside code spans, and not before anything that could start a Markdown block.
func nextBreak(text string) int {
	open := 0 // The length of the run of backticks that opened a span.
	for i := 0; i+1 < len(text); i++ {
		if run := len(text[i:]) - len(strings.TrimLeft(text[i:], "`")); run > 0 {
			i += run - 1
			switch open {
			case 0:
				open = run
			case run:
				open = 0
			}
		} else if open == 0 && text[i] == ' ' && canStartLine(text[i+1:]) {
			return i
		}
	}
	return len(text)
}

// canStartLine reports whether text stays part of a paragraph at the start of a line.
// A number followed by "." or ")" would start a list.
func canStartLine(text string) bool {
	if rest := strings.TrimLeft(text, "0123456789"); rest != text {
		return strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, ",")
	}
	return isLetter(text[0]) || text[0] == '`' || text[0] == '('
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// safeClause makes a clause from another package safe to put in Markdown. Such a
// clause may quote a few characters of a user's file.
func safeClause(clause string) string {
	words := strings.Split(display.Line(clause), " ")
	for i, word := range words {
		if strings.ContainsAny(word, "`*<[\\&~") {
			words[i] = display.Code(word)
		}
	}
	return strings.Join(words, " ")
}

// section returns a list under a heading, or "" if it has no items.
func section(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n## " + title + "\n\n" + strings.Join(items, "")
}
