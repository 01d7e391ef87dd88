package escape

import (
	"strings"
	"unicode/utf8"
)

// reservedNames holds the tags that Claude Code is known to escape, with "-"
// for "_". They were found by trial, so there may be more.
var reservedNames = []string{
	"agent-message", "bash-exit-code", "bash-input", "bash-stderr", "bash-stdout",
	"command-args", "command-message", "command-name", "coordinator-relay",
	"cross-session-message", "function-results", "local-command-caveat",
	"local-command-stderr", "local-command-stdout", "persisted-output", "remote-review",
	"sandbox-violations", "system-reminder", "task-notification", "teammate-message",
	"tick", "tool-use-error", "total-tokens", "user-prompt-submit-hook",
}

// reservedPrefix is reserved whatever follows it.
const reservedPrefix = "antml:"

// Tags puts a backslash after each "<" that leads to a reserved name, in a block
// that is sent on demand. Even "now <= tick" gets one.
func Tags(block string) string {
	return escapeTags(block, func(rest string) bool { return startsTag(rest, reservedNames) })
}

// escapeTags replaces each "<" by `<\` if reserved holds for the text after it.
func escapeTags(text string, reserved func(rest string) bool) string {
	var escaped strings.Builder
	copied := 0
	for i, r := range text {
		if !isAngle(r) {
			continue
		}
		if next := i + utf8.RuneLen(r); reserved(text[next:]) {
			escaped.WriteString(text[copied:i])
			escaped.WriteString(`<\`)
			copied = next
		}
	}
	if copied == 0 {
		return text
	}
	return escaped.String() + text[copied:]
}

func isAngle(r rune) bool {
	return r == '<' || r >= utf8.RuneSelf && strings.ContainsRune(anglesLike, r)
}

func startsTag(text string, names []string) bool {
	if strings.HasPrefix(text, `\`) {
		return false
	}
	for i, r := range text {
		if isAngle(r) || r == '>' {
			return false
		}
		if isWord(fold(r)) && startsName(text[i:], names) {
			return true
		}
		if inName(r) {
			return false
		}
	}
	return false
}

func startsName(text string, names []string) bool {
	for _, name := range names {
		if rest, found := cutWord(text, name); found && (rest == "" || !inName(rune(rest[0]))) {
			return true
		}
	}
	_, found := cutWord(text, reservedPrefix)
	return found
}

func inName(r rune) bool { return r == '-' || isWord(r) }
