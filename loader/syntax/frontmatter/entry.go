package frontmatter

import (
	"slices"
	"strconv"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// splitEntry cuts a line into what leads up to its value, in normal form, and
// the value. The lead is the indent, then "- " or "key: " if there is one.
func splitEntry(line string) (lead, value string) {
	indent := line[:span(line, blanks)]
	body := line[len(indent):]
	if startsWithAny(body, "-*") && startsWithAny(body[1:], blanks) {
		return indent + "- ", jstext.Trim(body[1:])
	}
	key, value, ok := strings.Cut(body, ":")
	isKey := madeOf(key, wordBytes+"_. ") && (value == "" || startsWithAny(value, blanks))
	if ok && (isKey || isPathsLine(body)) {
		return indent + key + ": ", jstext.Trim(value)
	}
	return indent, jstext.Trim(body)
}

func isEntry(line string) bool {
	lead, value := splitEntry(line)
	return !jstext.Blank(lead) && value != ""
}

// requote returns a line of patterns with the quotes that it needs, or "" if
// it is unclear what the patterns are.
func requote(line string) string {
	lead, value := splitEntry(line)
	patterns := meantPatterns(value)
	if patterns == nil || slices.ContainsFunc(patterns, func(p string) bool { return strings.ContainsAny(p, "\"\r") }) {
		return ""
	}
	_, comment := cutComment(value)
	if strings.HasSuffix(lead, ": ") {
		return lead + quoteList(patterns) + comment
	}
	return lead + strconv.Quote(strings.Join(patterns, ", ")) + comment
}

// meantPatterns reads a value as its author would: a list's dash or brackets,
// quotes and a comment are no part of the patterns.
func meantPatterns(value string) []string {
	value, _ = cutComment(strings.TrimPrefix(value, "- "))
	if isList(value) {
		value = value[1 : len(value)-1]
	}
	var patterns []string
	for _, piece := range splitCommas(value) {
		if piece = strings.Trim(piece, `"'`); piece != "" {
			patterns = append(patterns, piece)
		}
	}
	return patterns
}

// isList tells "[*.a, *.b]" from a pattern such as "[ab]/[cd]".
func isList(value string) bool {
	if !strings.HasPrefix(value, "[") {
		return false
	}
	depth := 0
	for i := range len(value) {
		switch value[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i == len(value)-1
			}
		}
	}
	return false
}

// cutComment cuts value before a "#" that follows a space and is outside quotes.
func cutComment(value string) (bare, comment string) {
	from := 0
	if startsWithAny(value, `"'[`) {
		from = strings.LastIndexAny(value, `"'`) + 1
	}
	bare, comment, ok := strings.Cut(value[from:], " #")
	if !ok {
		return jstext.Trim(value), ""
	}
	return jstext.Trim(value[:from] + bare), " #" + comment
}

// quoteList writes patterns as a YAML value. Go's escapes are all YAML's too.
func quoteList(patterns []string) string {
	quoted := make([]string, len(patterns))
	for i, p := range patterns {
		quoted[i] = strconv.Quote(p)
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
