package frontmatter

import (
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's limits on expanding the braces of one rule: the patterns that
// result (testdata/cases/brace-budget-count), and the UTF-16 units that it
// handles on the way (testdata/cases/brace-budget-size).
const (
	MaxBracePatterns = 1000
	MaxBraceUnits    = 262144
)

// splitCommas splits s at each comma outside braces, and trims the parts. Quotes
// and backslashes do not protect a comma, and after an unmatched "{" or "}" no
// comma splits (testdata/cases/brace-unbalanced-commas).
func splitCommas(s string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(s) {
		switch s[i] {
		case '{':
			depth++
		case '}':
			depth--
		case ',':
			if depth == 0 {
				parts = append(parts, jstext.Trim(s[start:i]))
				start = i + 1
			}
		}
	}
	return append(parts, jstext.Trim(s[start:]))
}

// A braceBudget counts how much of the limits one rule has used. All its items
// share the limits, in order (testdata/cases/brace-budget-shared).
type braceBudget struct{ patterns, units int }

// expand returns the patterns that the braces of item expand to. If that would
// exceed a limit, it returns the item itself and false.
func (b *braceBudget) expand(item string) ([]string, bool) {
	if !strings.Contains(item, "{") {
		return []string{item}, true
	}
	results, ok := b.appendExpansion(nil, item)
	if !ok {
		return []string{item}, false
	}
	b.patterns += len(results)
	return results, true
}

// appendExpansion appends the expansions of s to results. It counts units as it
// goes, so an item that turns out too large has still used up those units.
func (b *braceBudget) appendExpansion(results []string, s string) ([]string, bool) {
	prefix, inside, suffix := firstGroup(s)
	if inside == "" {
		return append(results, s), b.patterns+len(results) < MaxBracePatterns
	}
	items := splitCommas(inside)
	cost := jstext.Len(s) + len(items)*(jstext.Len(prefix)+jstext.Len(suffix))
	if b.units+cost > MaxBraceUnits {
		return nil, false
	}
	b.units += cost
	for _, item := range items {
		var ok bool
		if results, ok = b.appendExpansion(results, prefix+item+suffix); !ok {
			return nil, false
		}
	}
	return results, true
}

// firstGroup cuts s around its first "{" and the matching "}". If there is no
// such pair, all three results are empty (testdata/cases/brace-literal).
func firstGroup(s string) (prefix, inside, suffix string) {
	prefix, rest, _ := strings.Cut(s, "{")
	depth := 1
	for i := range len(rest) {
		switch rest[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return prefix, rest[:i], rest[i+1:]
			}
		}
	}
	return "", "", ""
}
