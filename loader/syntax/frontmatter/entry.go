package frontmatter

import (
	"slices"
	"strconv"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// This file reads single lines as their author meant them, whether or not they
// are valid YAML. It serves only Diagnose.

// splitEntry cuts a line into its lead and its value. The lead is the indent,
// followed by "- " or "key: " if the line has one, with the spacing corrected.
func splitEntry(line string) (lead, value string) {
	indent := line[:countLeading(line, blanks)]
	body := line[len(indent):]
	if startsWithAny(body, "-*") && startsWithAny(body[1:], blanks) {
		return indent + "- ", jstext.Trim(body[1:])
	}
	key, value, ok := strings.Cut(body, ":")
	isKey := consistsOf(key, wordBytes+"_. ") && (value == "" || startsWithAny(value, blanks))
	if ok && (isKey || isPathsLine(body)) {
		return indent + key + ": ", jstext.Trim(value)
	}
	return indent, jstext.Trim(body)
}

// isEntry reports whether line is a list item or a key, with a value.
func isEntry(line string) bool {
	lead, value := splitEntry(line)
	return !jstext.Blank(lead) && value != ""
}

// quotePatterns returns a line of patterns with the quotes that it needs, or ""
// if it is unclear what the patterns are.
func quotePatterns(line string) string {
	lead, value := splitEntry(line)
	patterns := intendedPatterns(value)
	if patterns == nil || slices.ContainsFunc(patterns, func(p string) bool { return strings.ContainsAny(p, "\"\r") }) {
		return ""
	}
	_, comment := cutComment(value)
	if strings.HasSuffix(lead, ": ") {
		return lead + quoteList(patterns) + comment
	}
	return lead + strconv.Quote(strings.Join(patterns, ", ")) + comment
}

// intendedPatterns reads a value as its author would: a list's dash or brackets,
// quotes and a comment are not part of the patterns.
func intendedPatterns(value string) []string {
	value, _ = cutComment(strings.TrimPrefix(value, "- "))
	if isList(value) {
		value = value[1 : len(value)-1]
	}
	var patterns []string
	for _, item := range splitCommas(value) {
		if item = strings.Trim(item, `"'`); item != "" {
			patterns = append(patterns, item)
		}
	}
	return patterns
}

// isList reports whether value is a list such as "[*.a, *.b]", and not a pattern
// such as "[ab]/[cd]".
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

// quoteList returns patterns as a YAML value. Every escape of Go is valid in
// YAML.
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
