package glob

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Claude Code compares text in UTF-16 units, so `?` matches half of an emoji
// (testdata/cases/glob-question-mark). Here each unit is held in a rune, which
// leaves the runes above U+FFFF free for surrogates and boundary marks.
const (
	maxUnit        = 0xFFFF
	firstSurrogate = 0xD800
	lastSurrogate  = 0xDFFF
	surrogateShift = 0x10000 // Moves a surrogate, which UTF-8 cannot hold, to a free rune.
)

// foldCase returns name in the form that segments are matched against: in upper
// case, with one rune for each UTF-16 unit.
func foldCase(name string) string {
	if isASCII(name) {
		return strings.ToUpper(name)
	}
	return mapUnits(name, foldUnit)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// mapUnits returns s with each UTF-16 unit replaced by the rune that toRune
// gives for it.
func mapUnits(s string, toRune func(unit rune) rune) string {
	all := units(s)
	for i, unit := range all {
		all[i] = toRune(unit)
	}
	return string(all)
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

// unitRune returns the rune that stands for unit in a string.
func unitRune(unit rune) rune {
	if utf16.IsSurrogate(unit) {
		return unit + surrogateShift
	}
	return unit
}

// foldUnit returns the upper case of unit, as a JavaScript regular expression
// that ignores case does (testdata/cases/glob-case). A unit stays as it is if
// its upper case is ASCII and it is not, or if its upper case takes two
// characters. Go returns a title-case letter for the latter.
func foldUnit(unit rune) rune {
	upper := unicode.ToUpper(unit)
	if unit >= utf8.RuneSelf && (upper < utf8.RuneSelf || unicode.IsTitle(upper)) {
		return unit
	}
	return unitRune(upper)
}
