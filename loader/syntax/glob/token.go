package glob

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	literal    tokenKind = iota
	anyUnit              // `?`
	oneOf                // a class
	stars                // a run of `*`
	boundary             // `\b`
	noBoundary           // `\B`
	slash
)

// A token is the smallest piece of a rule's pattern.
type token struct {
	kind  tokenKind
	unit  rune // For a literal: its UTF-16 unit, with the case folded.
	count int  // For stars: how many.
	class class
}

// writeGlob writes t in doublestar's syntax, which has none for a boundary.
func (t token) writeGlob(glob *strings.Builder) {
	switch t.kind {
	case stars:
		glob.WriteByte('*')
	case anyUnit:
		glob.WriteByte('?')
	case oneOf:
		t.class.writeGlob(glob)
	case literal:
		if strings.ContainsRune(`\*?[]{}`, t.unit) {
			glob.WriteByte('\\')
		}
		glob.WriteRune(t.unit)
	}
}

// tokenize splits the text of a pattern, or says why it can match nothing.
func tokenize(pattern string) (tokens []token, defect Defect) {
	text := units(pattern)
	tokens = make([]token, 0, len(text))
	for len(text) > 0 {
		unit := text[0]
		text = text[1:]
		next := token{kind: literal, unit: foldUnit(unit)}
		switch unit {
		case '/':
			next = token{kind: slash}
		case '?':
			next = token{kind: anyUnit}
		case '*':
			if last := len(tokens) - 1; last >= 0 && tokens[last].kind == stars {
				tokens[last].count++
				continue
			}
			next = token{kind: stars, count: 1}
		case '[':
			end := slices.Index(text, ']')
			if end < 0 {
				return nil, UnclosedClass
			}
			next = token{kind: oneOf, class: parseClass(text[:end])}
			if text = text[end+1:]; next.class == nil {
				return nil, InvalidClass
			}
		case '\\':
			if len(text) == 0 {
				return nil, TrailingBackslash
			}
			if text[0] == '?' {
				return nil, EscapedQuestionMark
			}
			next, text = escapeToken(text)
		}
		tokens = append(tokens, next)
	}
	return tokens, NoDefect
}

// escapeToken reads what follows a backslash (testdata/cases/glob-escapes,
// testdata/tables/matrix.json).
func escapeToken(text []rune) (t token, rest []rune) {
	switch unit := text[0]; {
	case unit == 'b':
		return token{kind: boundary}, text[1:]
	case unit == 'B':
		return token{kind: noBoundary}, text[1:]
	case unit == '*' && len(text) == 1: // A final star cannot be escaped.
		return token{kind: stars, count: 1}, nil
	case unit == '/': // Nor can a slash: the backslash is part of the name.
		return token{kind: literal, unit: '\\'}, text
	}
	if c := escapeClass(text[0]); c != nil {
		return token{kind: oneOf, class: c}, text[1:]
	}
	unit, rest := unescape(text)
	return token{kind: literal, unit: foldUnit(unit)}, rest
}

// unescape reads the one unit that a backslash and the start of text stand for.
func unescape(text []rune) (unit rune, rest []rune) {
	if i := strings.IndexRune("tnvfr", text[0]); i >= 0 {
		return '\t' + rune(i), text[1:]
	}
	return text[0], text[1:]
}
