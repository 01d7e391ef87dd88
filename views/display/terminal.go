package display

import (
	"slices"
	"strings"
)

// A Terminal describes what the output device can show. The zero value is a
// pipe.
type Terminal struct {
	Width  int // In columns; 0 if unknown.
	Height int // In lines; 0 if unknown.
	Colour bool
}

// A Style is a colour or a weight of text.
type Style string

// The styles, as SGR parameters.
const (
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint returns s in a style, if the terminal has colour.
func (t Terminal) Paint(style Style, s string) string {
	if !t.Colour {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + "\x1b[0m"
}

// Columns returns the width to lay output out for: the terminal's, up to a
// length that is easy to read, or 80 for a pipe.
func (t Terminal) Columns() int {
	if t.Width == 0 {
		return 80
	}
	return min(t.Width, 100)
}

// TableColumns is Columns for a table, whose long names can use any width.
func (t Terminal) TableColumns() int { return max(t.Width, t.Columns()) }

// Room returns how many of some rows fit on one screen with the given number of other
// lines and the shell's prompt. A pipe has room for all, and a terminal for a few at least.
func (t Terminal) Room(rows, otherLines int) int {
	const promptLines, fewest = 2, 5
	if t.Height == 0 {
		return rows
	}
	return min(rows, max(t.Height-otherLines-promptLines, fewest))
}

// Paragraph returns a sentence in lines that fit the terminal.
func (t Terminal) Paragraph(sentence string) string { return t.wrap("", strings.Fields(sentence)) }

// List joins phrases with commas, in indented lines that fit the terminal.
func (t Terminal) List(phrases []string) string {
	phrases = slices.Clone(phrases)
	for i := range len(phrases) - 1 {
		phrases[i] += ","
	}
	return t.wrap("  ", phrases)
}

// wrap fills lines with words. A word that is longer than a line is broken, since
// any part of a path may be the one that matters.
func (t Terminal) wrap(indent string, words []string) string {
	var fitting []string
	for _, word := range words {
		for word != "" {
			var part string
			part, word = cutAtColumn(word, max(t.Columns()-len(indent), 2))
			fitting = append(fitting, part)
		}
	}
	return Wrap(indent, fitting, t.Columns())
}
