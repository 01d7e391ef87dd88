package glob

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A unitRange is a range of UTF-16 units, with both ends included.
type unitRange struct{ lo, hi rune }

// A class is a set of UTF-16 units, as written with [...] or an escape like \d.
type class []unitRange

func (c class) has(unit rune) bool {
	return slices.ContainsFunc(c, func(s unitRange) bool { return s.lo <= unit && unit <= s.hi })
}

// escapeClass returns the class that a backslash and letter stand for in a
// regular expression, or nil if that is not a class
// (testdata/cases/glob-escapes). The result needs no case folding.
func escapeClass(letter rune) class {
	var c class
	switch letter {
	case 'd', 'D':
		c = class{{'0', '9'}}
	case 'w', 'W':
		c = class{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	case 's', 'S':
		c = class{
			{'\t', '\r'}, {' ', ' '}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029},
			{0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
		}
	default:
		return nil
	}
	if unicode.IsLower(letter) {
		return c
	}
	var others class
	var from rune
	for _, s := range c {
		others = append(others, unitRange{from, s.lo - 1})
		from = s.hi + 1
	}
	return append(others, unitRange{from, maxUnit})
}

// parseClass reads the text between brackets and folds its case. It returns nil
// if the class is invalid or empty (testdata/cases/glob-invalid-class). There is
// no negation: `!` and `^` are ordinary members (testdata/cases/glob-classes).
func parseClass(text []rune) class {
	if slices.Contains(text, '*') || slices.Contains(text, '?') {
		return nil
	}
	var c class
	for len(text) > 0 {
		var first, last class
		if first, text = classMember(text); first == nil {
			return nil
		}
		if len(text) < 2 || text[0] != '-' {
			c = append(c, first...)
			continue
		}
		if last, text = classMember(text[1:]); last == nil {
			return nil
		}
		switch lo, hi := first[0].lo, last[0].lo; {
		case lo != first[len(first)-1].hi || hi != last[len(last)-1].hi: // `\d-x` is not a range.
			c = append(append(append(c, first...), last...), unitRange{'-', '-'})
		case lo <= hi:
			c = append(c, unitRange{lo, hi})
		case hi < '0' || lo > 'z': // Any other reversed range is skipped, and the class stays valid.
			return nil
		}
	}
	return c.folded()
}

// classMember reads one unit or escape. A backslash with nothing after it gives nil.
func classMember(text []rune) (member class, rest []rune) {
	unit, rest := text[0], text[1:]
	if unit == '\\' {
		if len(rest) == 0 {
			return nil, nil
		}
		if c := escapeClass(rest[0]); c != nil {
			return c, rest[1:]
		}
		unit, rest = unescape(rest)
	}
	return class{{unit, unit}}, rest
}

// folded returns c with the upper case of each member added.
func (c class) folded() class {
	c = c.merged()
	for _, s := range c {
		for _, cased := range unicode.CaseRanges {
			if rune(cased.Lo) > s.hi {
				break
			}
			for unit := max(s.lo, rune(cased.Lo)); unit <= min(s.hi, rune(cased.Hi)); unit++ {
				if upper := foldUnit(unit); upper < s.lo || upper > s.hi {
					c = append(c, unitRange{upper, upper})
				}
			}
		}
	}
	return c.merged()
}

// merged sorts c in place and joins the ranges that touch.
func (c class) merged() class {
	slices.SortFunc(c, func(a, b unitRange) int { return cmp.Compare(a.lo, b.lo) })
	fewest := c[:0]
	for _, s := range c {
		if last := len(fewest) - 1; last >= 0 && s.lo <= fewest[last].hi+1 {
			fewest[last].hi = max(fewest[last].hi, s.hi)
		} else {
			fewest = append(fewest, s)
		}
	}
	return fewest
}

// writeGlob writes c in doublestar's syntax.
func (c class) writeGlob(glob *strings.Builder) {
	write := func(lo, hi rune) {
		if lo <= hi {
			glob.WriteByte('\\')
			glob.WriteRune(lo)
		}
		if lo < hi {
			glob.WriteString(`-\`)
			glob.WriteRune(hi)
		}
	}
	glob.WriteByte('[')
	for _, s := range c {
		write(s.lo, min(s.hi, firstSurrogate-1))
		write(max(s.lo, firstSurrogate)+surrogateShift, min(s.hi, lastSurrogate)+surrogateShift)
		write(max(s.lo, lastSurrogate+1), s.hi)
	}
	glob.WriteByte(']')
}
