package glob

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is compared in UTF-16 units, each held in a rune. That leaves the runes
// above U+FFFF free for other uses.
const (
	maxUnit        = 0xFFFF
	firstSurrogate = 0xD800
	lastSurrogate  = 0xDFFF
	surrogateShift = 0x10000 // moves a surrogate, which UTF-8 cannot hold, to a free rune
	markBoundary   = "\U00020000"
	markNoBoundary = "\U00020001"
)

// fold returns name as segments match it: one rune for each unit, in upper case.
func fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToUpper(name)
	}
	var folded strings.Builder
	for _, unit := range units(name) {
		folded.WriteRune(foldUnit(unit))
	}
	return folded.String()
}

// units splits s into UTF-16 units.
func units(s string) []rune {
	all := make([]rune, 0, len(s))
	for _, r := range s {
		if r > maxUnit {
			high, low := utf16.EncodeRune(r)
			all = append(all, high, low)
		} else {
			all = append(all, r)
		}
	}
	return all
}

// foldUnit ignores case as a JavaScript regular expression does. Nothing outside
// ASCII folds into it, and a unit stays if its upper case takes two, which is
// where Go gives a title-case letter.
func foldUnit(unit rune) rune {
	upper := unicode.ToUpper(unit)
	switch {
	case unit < utf8.RuneSelf:
		return upper
	case utf16.IsSurrogate(unit):
		return unit + surrogateShift
	case upper < utf8.RuneSelf || unicode.IsTitle(upper):
		return unit
	}
	return upper
}

// markBoundaries puts a mark before each unit of a folded name and after the
// last, to say whether a word starts or ends there. So a glob can test for `\b`.
func markBoundaries(name string) string {
	var marked strings.Builder
	inWord := false
	mark := func(word bool) {
		if word != inWord {
			marked.WriteString(markBoundary)
		} else {
			marked.WriteString(markNoBoundary)
		}
		inWord = word
	}
	for _, unit := range name {
		mark(isWord(unit))
		marked.WriteRune(unit)
	}
	mark(false)
	return marked.String()
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isWord(r rune) bool { return isLetter(r) || '0' <= r && r <= '9' || r == '_' }
