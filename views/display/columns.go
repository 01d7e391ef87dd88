package display

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width returns how many columns of a terminal s takes.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.Is(unicode.Mn, r) {
		return 0
	}
	return 1
}

// Pad returns s with spaces after it, so that it takes at least that many columns.
func Pad(s string, columns int) string { return s + strings.Repeat(" ", max(columns-Width(s), 0)) }

// Elide shortens s to the given columns by replacing its start with "…". It
// keeps the end, which is the most telling part of a path.
func Elide(s string, columns int) string {
	rest := Width(s)
	if rest <= columns {
		return s
	}
	for i, r := range s {
		if rest < columns {
			return "…" + s[i:]
		}
		rest -= runeWidth(r)
	}
	return "…"
}

// Wrap fills lines with words. The first line starts with prefix, and the others
// are indented to match. A word is never broken, so a long one exceeds the
// columns.
func Wrap(prefix string, words []string, columns int) string {
	var lines strings.Builder
	lines.WriteString(prefix)
	column := len(prefix)
	for i, word := range words {
		length := Width(word)
		switch {
		case i == 0:
		case column+1+length > columns:
			lines.WriteString("\n" + strings.Repeat(" ", len(prefix)))
			column = len(prefix)
		default:
			lines.WriteByte(' ')
			column++
		}
		lines.WriteString(word)
		column += length
	}
	return lines.String() + "\n"
}

// Truncate returns s, or as much of its start as fits the columns before "…".
func Truncate(s string, columns int) string {
	if Width(s) <= columns {
		return s
	}
	start, _ := cutAtColumn(s, columns-1)
	return start + "…"
}

// Fold returns all of s after an indent, broken wherever a line is full.
func Fold(indent, s string, columns int) string {
	var lines strings.Builder
	for s != "" {
		var line string
		line, s = cutAtColumn(s, max(columns-len(indent), 2))
		lines.WriteString(indent + line + "\n")
	}
	return lines.String()
}

func cutAtColumn(s string, columns int) (fits, rest string) {
	for i, r := range s {
		if columns -= runeWidth(r); columns < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}
