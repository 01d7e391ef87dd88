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
func Tags(text string) string {
	var escaped strings.Builder
	copied := 0
	for i, r := range text {
		if !isAngle(r) {
			continue
		}
		if next := i + utf8.RuneLen(r); startsTag(text[next:]) {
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
	return r == '<' || r >= '\u02c2' && strings.ContainsRune(anglesLike, r)
}

// startsTag reports whether the text after a "<" leads to a reserved name. It
// stops at the next "<", which keeps Tags linear.
func startsTag(text string) bool {
	if strings.HasPrefix(text, `\`) {
		return false
	}
	for i, r := range text {
		folded := fold(r)
		if isAngle(r) || folded == '>' {
			return false
		}
		if isWord(folded) && startsName(text[i:], byte(folded)) {
			return true
		}
		if inName(r) {
			return false
		}
	}
	return false
}

// startsName reports whether text, which starts with something that passes for
// initial, starts with a reserved name.
func startsName(text string, initial byte) bool {
	for _, name := range reservedNames {
		if name[0] != initial {
			continue
		}
		if rest, found := cutWord(text, name); found && (rest == "" || !inName(rune(rest[0]))) {
			return true
		}
	}
	_, found := cutWord(text, reservedPrefix)
	return found
}

func inName(r rune) bool { return r == '-' || isWord(r) }
