// Package display formats text and numbers for people. Text that comes from a
// file or a file name stays text: it cannot send commands to a terminal, or
// change the structure of the Markdown around it.
package display

import (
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
	return replace(s, unsafe, func(char string) string { return strings.Trim(strconv.Quote(char), `"`) })
}

// replace returns s with each unsafe character, or invalid byte, replaced by
// what spell returns for it. If there is none, s is not copied.
func replace(s string, unsafe func(rune) bool, spell func(char string) string) string {
	var done strings.Builder
	for {
		i := strings.IndexFunc(s, unsafe)
		if i < 0 {
			return done.String() + s
		}
		_, size := utf8.DecodeRuneInString(s[i:])
		done.WriteString(s[:i])
		done.WriteString(spell(s[i : i+size]))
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

// backticks returns a run of backticks that is longer than any in s.
func backticks(s string, atLeast int) string {
	run := 0
	for i := range len(s) {
		if s[i] == '`' {
			run++
		} else {
			run = 0
		}
		atLeast = max(atLeast, run+1)
	}
	return strings.Repeat("`", atLeast)
}
