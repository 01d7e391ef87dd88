package display

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Columns returns the width to lay output out for: the terminal's, up to a
// length that is easy to read, or 80 for a pipe.
func (t Terminal) Columns() int {
	if t.Width == 0 {
		return 80
	}
	return min(t.Width, 100)
}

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

// Elide returns s, or as much of its end as fits the columns after "…". A path
// says most at its end.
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

// List joins phrases with commas, in indented lines that fit the columns.
func List(phrases []string, indent string, columns int) string {
	phrases = slices.Clone(phrases)
	for i := range len(phrases) - 1 {
		phrases[i] += ","
	}
	return Wrap(phrases, indent, columns)
}

// Wrap is [List] with only spaces between the phrases.
func Wrap(phrases []string, indent string, columns int) string {
	var lines, line string
	for _, phrase := range phrases {
		phrase = Elide(phrase, columns-len(indent))
		switch {
		case line == "":
			line = indent + phrase
		case Width(line)+1+Width(phrase) > columns:
			lines, line = lines+line+"\n", indent+phrase
		default:
			line += " " + phrase
		}
	}
	return lines + line + "\n"
}

// Few joins up to limit names, each passed through quote, and counts the rest.
func Few(names []string, limit int, quote func(string) string) string {
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, quote(name))
	}
	if len(names) > limit {
		shown = append(shown, "and "+Number(len(names)-limit)+" more")
	}
	return strings.Join(shown, ", ")
}
