package frontmatter

import (
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// What one rule may spend on braces.
const (
	maxBracePatterns = 1000
	maxBraceUnits    = 262144
)

// splitCommas cuts s at each comma outside braces, and trims the parts. Nothing
// else protects a comma, and a stray "}" counts as much as a stray "{".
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

// A braceBudget is what the pieces of one rule have spent so far.
type braceBudget struct{ patterns, units int }

// expand returns what the braces of piece stand for. If that would overrun the
// budget, it returns the piece itself and false.
func (b *braceBudget) expand(piece string) ([]string, bool) {
	if !strings.Contains(piece, "{") {
		return []string{piece}, true
	}
	results, ok := b.appendExpansion(nil, piece)
	if !ok {
		return []string{piece}, false
	}
	b.patterns += len(results)
	return results, true
}

// appendExpansion charges units step by step, so a piece that fails still pays
// for the work done on it.
func (b *braceBudget) appendExpansion(results []string, s string) ([]string, bool) {
	prefix, inside, suffix := firstGroup(s)
	if inside == "" {
		return append(results, s), b.patterns+len(results) < maxBracePatterns
	}
	items := splitCommas(inside)
	cost := jstext.Len(s) + len(items)*(jstext.Len(prefix)+jstext.Len(suffix))
	if b.units+cost > maxBraceUnits {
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

// firstGroup cuts s around its first "{" and the "}" that balances it. Without
// such a pair, all three results are empty.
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
