// Package display shows users' text and our figures to people. Whatever comes
// from a file or a name stays text: it cannot drive a terminal, or break out of
// its place in Markdown.
package display

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s for one line of output, with control characters, direction
// overrides and invalid bytes written as escapes.
func Line(s string) string { return escape(s, "") }

// Text is [Line] for many lines: tabs and newlines stay.
func Text(s string) string { return escape(s, "\t\n") }

func escape(s, keep string) string {
	unsafe := func(r rune) bool {
		if r < utf8.RuneSelf {
			return (r < ' ' || r == 0x7f) && !strings.ContainsRune(keep, r)
		}
		return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	var escaped strings.Builder
	for {
		i := strings.IndexFunc(s, unsafe)
		if i < 0 && escaped.Len() == 0 {
			return s
		} else if i < 0 {
			return escaped.String() + s
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		escaped.WriteString(s[:i])
		escaped.WriteString(strings.Trim(strconv.Quote(s[i:i+size]), `"`))
		s = s[i+size:]
	}
}

// Code returns s as a Markdown code span.
func Code(s string) string {
	s = Line(s)
	ticks := backticks(s, 1)
	if len(ticks) > 1 || s == "" {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// Fence returns text as a fenced Markdown block in the given language.
func Fence(language, text string) string {
	ticks := backticks(text, 3)
	return ticks + language + "\n" + strings.TrimSuffix(Text(text), "\n") + "\n" + ticks + "\n"
}

// backticks returns a run longer than any in s.
func backticks(s string, atLeast int) string {
	run := 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		atLeast = max(atLeast, run+1)
	}
	return strings.Repeat("`", atLeast)
}

// Number returns n with its thousands set apart.
func Number(n int) string {
	if n < 0 {
		return "-" + Number(-n)
	}
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count returns "1 file" or "2,000 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Tokens estimates the tokens in a text of the given size, at four bytes each.
func Tokens(bytes int) int { return (bytes + 3) / 4 }

// Terminal is what the output can show. The zero Terminal is a pipe.
type Terminal struct {
	Width  int // In columns; 0 if unknown.
	Colour bool
}

// Style is a way to set text apart.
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
