package escape

import (
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// Reminders turns the "<" of each system-reminder tag into "&lt;", as Claude
// Code does in a nested AGENTS.md (testdata/cases/agents-nested-escape). Unlike
// [Tags], it handles only that name, and no look-alike characters.
func Reminders(block string) string {
	const name = "system-reminder"
	parts := strings.Split(block, "<")
	var escaped strings.Builder
	escaped.WriteString(parts[0])
	for _, part := range parts[1:] {
		rest := strings.TrimPrefix(strings.TrimLeftFunc(part, jstext.IsSpace), "/")
		rest = strings.TrimLeftFunc(rest, jstext.IsSpace)
		if len(rest) >= len(name) && strings.EqualFold(rest[:len(name)], name) &&
			(len(rest) == len(name) || !isWord(rune(rest[len(name)]))) {
			escaped.WriteString("&lt;")
		} else {
			escaped.WriteByte('<')
		}
		escaped.WriteString(part)
	}
	return escaped.String()
}
