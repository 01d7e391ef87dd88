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
)

// fold returns name as segments match it: one rune for each unit, in upper case.
func fold(name string) string {
	if isASCII(name) {
		return strings.ToUpper(name)
	}
	return mapUnits(name, foldUnit)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// mapUnits returns s with one rune in place of each unit.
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

// foldUnit ignores case as a JavaScript regular expression does. Nothing outside
// ASCII folds into it, and a unit stays if its upper case takes two, which is
// where Go gives a title-case letter.
func foldUnit(unit rune) rune {
	upper := unicode.ToUpper(unit)
	if unit >= utf8.RuneSelf && (upper < utf8.RuneSelf || unicode.IsTitle(upper)) {
		return unit
	}
	return unitRune(upper)
}
