package escape

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const headingMark = "[text of this file, not a heading from Claude Code] "

// Headings puts a warning before each line whose first letters are "contents"
// and then "of", as Claude Code does in the start block
// (testdata/cases/escape-heading-start-only). The line need not be a Markdown
// heading: prose and code get the warning too
// (testdata/cases/escape-heading-forms, escape-heading-lookalikes).
func Headings(text string) string {
	var marked strings.Builder
	copied := 0
	for start := 0; start < len(text); {
		line := text[start:]
		if end := strings.IndexFunc(line, isLineBreak); end >= 0 {
			line = line[:end]
		}
		if isHeading(line) || strings.ContainsAny(line, "<&") && isHeading(withoutMarkup(line)) {
			marked.WriteString(text[copied:start])
			marked.WriteString(headingMark)
			copied = start
		}
		_, size := utf8.DecodeRuneInString(text[start+len(line):])
		start += len(line) + size
	}
	if marked.Len() == 0 {
		return text
	}
	return marked.String() + text[copied:]
}

func isHeading(line string) bool {
	rest, found := cutWord(fromFirstLetter(line), "contents")
	if found {
		_, found = cutWord(fromFirstLetter(rest), "of")
	}
	return found
}

func fromFirstLetter(text string) string {
	return strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(toASCII(r)) })
}

// withoutMarkup deletes what looks like a tag or a character reference.
func withoutMarkup(line string) string {
	var plain strings.Builder
	for {
		i := strings.IndexAny(line, "<&")
		if i < 0 {
			return plain.String() + line
		}
		plain.WriteString(line[:i])
		rest, found := cutMarkup(line[i:])
		if !found {
			plain.WriteByte(line[i])
			rest = line[i+1:]
		}
		line = rest
	}
}

// cutMarkup returns what follows the tag or reference that text starts with.
func cutMarkup(text string) (rest string, found bool) {
	if text[0] == '<' {
		end := 1 + strings.IndexAny(text[1:], "<>")
		return strings.CutPrefix(text[end:], ">")
	}
	name := strings.TrimPrefix(text[1:], "#")
	rest = strings.TrimLeftFunc(name, isWord)
	if len(rest) == len(name) {
		return "", false
	}
	return strings.CutPrefix(rest, ";")
}
