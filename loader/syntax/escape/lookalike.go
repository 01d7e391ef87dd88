package escape

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// angleLookAlikes holds the characters that Claude Code treats as "<"
// (testdata/cases/escape-tag-lookalikes).
const angleLookAlikes = "\u02c2\u1438\u16b2\u2039\u226a\u226e\u227a\u2280\u22d6\u22d8\u2329\u276c\u276e\u2770" +
	"\u27e8\u27ea\u2991\u2993\u29fc\u2a79\u2aa1\u2aa6\u2af7\u3008\ufe3d\ufe3f\ufe64\uff1c\U0001d236"

// Each string of lookAlikes is an ASCII character, followed by the characters
// that look like it but do not decompose to it. Most are Cyrillic or Greek.
var lookAlikes = [...]string{
	"aаАαΑ", "bВΒ", "cсС", "dԁ", "eеЕεΕ", "hһНΗ", "iіІιΙı", "jјЈ", "kкКκΚ", "mМΜ", "nΝ",
	"oоОοΟ", "pрРρΡ", "sѕЅ", "tтТτΤ", "uυ", "vν", "xхХχΧ", "yуУΥ", "-−",
}

func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || '\x1c' <= r && r <= '\x1e' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// isInvisible reports whether Unicode lets a renderer draw nothing for r.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// recentEmoji holds the emoji that Claude Code knows and Go's tables, which are
// those of Unicode 15, do not.
const recentEmoji = "\U0001f6d8\U0001fa89\U0001fa8a\U0001fa8e\U0001fa8f\U0001fabe\U0001fac6" +
	"\U0001fac8\U0001facd\U0001fadc\U0001fadf\U0001fae9\U0001faea\U0001faef"

// isVisible reports whether r is drawn: it is not a control character, and is
// not invisible, private or unassigned.
func isVisible(r rune) bool {
	if unicode.IsGraphic(r) {
		return r < utf8.RuneSelf || !isInvisible(r)
	}
	return strings.ContainsRune(recentEmoji, r)
}

// ignored is what toASCII returns for a character that a reader would not
// notice.
const ignored = -1

// toASCII returns the lower-case ASCII character that r looks like. If there is
// none, it returns ignored or r itself.
func toASCII(r rune) rune {
	switch {
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 'a'
	case ' ' <= r && r <= '~' || '\t' <= r && r <= '\r':
		return r
	case unicode.IsControl(r) || unicode.IsMark(r) || isInvisible(r):
		return ignored
	case unicode.Is(unicode.Pd, r):
		return '-'
	}
	base := baseLetter(r)
	if base < utf8.RuneSelf {
		return toASCII(base)
	}
	for _, like := range lookAlikes {
		if strings.ContainsRune(like, base) {
			return rune(like[0])
		}
	}
	return r
}

// baseLetter returns r without its accents and style. If the result would not be
// a single character, it returns r.
func baseLetter(r rune) rune {
	parts := norm.NFKD.PropertiesString(string(r)).Decomposition()
	base, size := utf8.DecodeRune(parts)
	if size == 0 || strings.TrimLeftFunc(string(parts[size:]), unicode.IsMark) != "" {
		return r
	}
	return base
}

// cutWord reports whether text starts with something that looks like word, and
// returns what follows that. The word must be in lower case. A "-" in it also
// matches "_".
func cutWord(text, word string) (rest string, found bool) {
	for text != "" && word != "" {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch r = toASCII(r); {
		case r == rune(word[0]), r == '_' && word[0] == '-':
			word = word[1:]
		case r != ignored:
			return "", false
		}
	}
	return text, word == ""
}

// isWord reports whether r is an ASCII letter or digit, or "_".
func isWord(r rune) bool {
	return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
