package markdown

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"claudemdfs/loader/syntax/jstext"
)

// A Mention is an @ and the path after it, in a place where Claude Code looks
// for imports.
type Mention struct {
	// Path is the path to import, not yet resolved, and never empty. With a
	// Fault, it is the path that the author probably meant.
	Path string
	// Line is the line of the body, from 1. LF, CRLF and CR each end a line.
	Line int
	// Offset is the index of the @ in [Document.Text].
	Offset int
	Fault  Fault
	// InCode marks a mention in a list item's code span, inline comment or link title.
	// Only in a list item does such a mention count, so it is rarely meant as an import.
	InCode bool
}

// A Fault is why a mention imports nothing.
type Fault int

const (
	// None means that Claude Code tries to import the path.
	None Fault = iota
	// Punctuation means that punctuation follows a path that does not end in .md
	// (testdata/cases/include-trailing-punctuation-other).
	Punctuation
	// FirstCharacter means that the path starts with a character that is allowed
	// only after "./" (testdata/cases/include-first-character).
	FirstCharacter
	// NUL means that the path has a NUL byte. Claude Code then drops the whole
	// file that mentions it (testdata/cases/include-nul-in-path).
	NUL
)

// mayMention reports whether text has an @ that could start a mention, however
// the text parses. It saves parsing a text whose only @ signs are in email
// addresses or in versions such as pkg@1.2.
func mayMention(text string) bool {
	// After one of these a new run of text may start, and so may a mention
	// (testdata/cases/include-in-inlines).
	const beforeRun = "*_`>)[]"
	for at := 0; ; at++ {
		i := strings.IndexByte(text[at:], '@')
		if i < 0 {
			return false
		}
		at += i
		next, size := utf8.DecodeRuneInString(text[at+1:])
		if size == 0 || jstext.IsSpace(next) {
			continue
		}
		if startsWord(text, at) || strings.IndexByte(beforeRun, text[at-1]) >= 0 || at >= 2 && isEscape(text[at-2:]) {
			return true
		}
	}
}

// startsWord reports whether text[at] is at the start or follows white space.
// Only there does an @ count (testdata/cases/include-before-the-at).
func startsWord(text string, at int) bool {
	r, size := utf8.DecodeLastRuneInString(text[:at])
	return size == 0 || jstext.IsSpace(r)
}

// isEscape reports whether text starts with a backslash escape.
func isEscape(text string) bool {
	return len(text) >= 2 && text[0] == '\\' && util.IsPunct(text[1])
}

// mentionsIn yields the mentions in plain text. Their offsets are in that text,
// and their lines are not set.
func mentionsIn(text string) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for from := 0; ; {
			i := strings.IndexByte(text[from:], '@')
			if i < 0 {
				return
			}
			at := from + i
			from = at + 1
			if !startsWord(text, at) {
				continue
			}
			word := firstWord(text[from:])
			from += len(word)
			path, fault := pathOf(word)
			if path != "" && !yield(Mention{Path: path, Offset: at, Fault: fault}) {
				return
			}
		}
	}
}

// firstWord returns text up to white space or a backslash. An escaped space does
// not end it (testdata/cases/include-spaces, include-backslash).
func firstWord(text string) string {
	for i, r := range text {
		if strings.HasPrefix(text[i:], `\ `) || r == ' ' && i > 0 && text[i-1] == '\\' {
			continue
		}
		if r == '\\' || jstext.IsSpace(r) {
			return text[:i]
		}
	}
	return text
}

// pathOf returns the path that the word after an @ names, or "" for none.
// Everything from a "#" on is ignored (testdata/cases/include-fragment).
func pathOf(word string) (string, Fault) {
	word, _, _ = strings.Cut(word, "#")
	word = strings.ReplaceAll(word, `\ `, " ")
	path := trimPunctuation(word)
	switch {
	case path == "":
		return "", None
	case path != word && !strings.EqualFold(path[max(0, len(path)-len(".md")):], ".md"):
		return jstext.Trim(path), Punctuation
	case !hasValidStart(path):
		return jstext.Trim(strings.Trim(path, `"'`)), FirstCharacter
	case strings.Contains(path, "\x00"):
		return jstext.Trim(path), NUL
	}
	return jstext.Trim(path), None
}

// trimPunctuation removes sentence punctuation from the end of path, and closing
// brackets that have no opening one in it
// (testdata/cases/include-trailing-punctuation, include-trailing-bracket).
func trimPunctuation(path string) string {
	const openers, closers = "([{", ")]}"
	var unopened [len(closers)]int
	if strings.ContainsAny(path, closers) {
		for i := range unopened {
			unopened[i] = strings.Count(path, closers[i:i+1]) - strings.Count(path, openers[i:i+1])
		}
	}
	for {
		path = strings.TrimRight(path, ".,;:!?")
		if path == "" {
			return ""
		}
		i := strings.IndexByte(closers, path[len(path)-1])
		if i < 0 || unopened[i] <= 0 {
			return path
		}
		unopened[i]--
		path = path[:len(path)-1]
	}
}

func hasValidStart(path string) bool {
	return util.IsAlphaNumeric(path[0]) || strings.IndexByte("/._-", path[0]) >= 0 || strings.HasPrefix(path, "~/")
}
