package escape

import (
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// Reminders turns the "<" of each system-reminder tag into "&lt;", in a nested
// AGENTS.md. Unlike [Tags], it knows one name and no look-alikes.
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
