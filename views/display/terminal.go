package display

import (
	"slices"
	"strings"
)

// A Terminal describes what the output device can show. The zero value is a
// pipe.
type Terminal struct {
	Width  int // In columns; 0 if unknown.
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

// wrap fills lines with words. It shortens, in place, any word that is longer
// than a line.
func (t Terminal) wrap(indent string, words []string) string {
	for i, word := range words {
		words[i] = Elide(word, t.Columns()-len(indent))
	}
	return Wrap(indent, words, t.Columns())
}
