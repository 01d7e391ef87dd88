package explain

import (
	"strings"

	"claudemdfs/views/display"
)

// width is the column at which why.md wraps.
const width = 80

// prose makes a clause from another package safe in a sentence. Such a clause
// may quote a character or two of a user's file.
func prose(clause string) string {
	words := strings.Split(display.Line(clause), " ")
	for i, word := range words {
		if strings.ContainsAny(word, "`*<[\\&~") {
			words[i] = display.Code(word)
		}
	}
	return strings.Join(words, " ")
}

// bullet returns text as a list item.
func bullet(text string) string { return wrap("- ", text) }

// wrap returns text after a prefix, in lines that hang under its start. A code
// span is never broken, so a long one overruns the width.
func wrap(prefix, text string) string {
	if len(prefix)+len(text) <= width {
		return prefix + text + "\n"
	}
	var words []string
	for text != "" {
		end := nextBreak(text)
		words = append(words, text[:end])
		text = strings.TrimPrefix(text[end:], " ")
	}
	return display.Wrap(prefix, words, width)
}

// nextBreak returns the offset of the first space at which a line may end: one
// outside code spans, before nothing that could open a Markdown block.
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
		} else if next := text[i+1]; open == 0 && text[i] == ' ' && (isLetter(next) || next == '`' || next == '(') {
			return i
		}
	}
	return len(text)
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
