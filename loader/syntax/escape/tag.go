package escape

import (
	"strings"
	"unicode/utf8"
)

// reservedNames holds the tags that Claude Code is known to escape, written with
// "-" where it may have "_" (testdata/cases/escape-tag-names). They were found
// by trial, so there may be more.
var reservedNames = []string{
	"agent-message", "bash-exit-code", "bash-input", "bash-stderr", "bash-stdout",
	"command-args", "command-message", "command-name", "coordinator-relay",
	"cross-session-message", "function-results", "local-command-caveat",
	"local-command-stderr", "local-command-stdout", "persisted-output", "remote-review",
	"sandbox-violations", "system-reminder", "task-notification", "teammate-message",
	"tick", "tool-use-error", "total-tokens", "user-prompt-submit-hook",
}

// Every name that starts with reservedPrefix is reserved.
const reservedPrefix = "antml:"

// Tags puts a backslash after each "<" that is followed by a reserved name, as
// Claude Code does in the text that a read adds
// (testdata/cases/escape-tag-on-demand-only). Punctuation may come between the
// two, so even "now <= tick" gets a backslash (testdata/cases/escape-tag-forms).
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
	return r == '<' || r >= '\u02c2' && strings.ContainsRune(angleLookAlikes, r)
}

// startsTag reports whether the first name in the text after a "<" is reserved.
// It stops at the next "<", which keeps the time of Tags linear.
func startsTag(text string) bool {
	if strings.HasPrefix(text, `\`) {
		return false
	}
	for i, r := range text {
		ascii := toASCII(r)
		if isAngle(r) || ascii == '>' {
			return false
		}
		if isWord(ascii) && startsName(text[i:], byte(ascii)) {
			return true
		}
		if isNameChar(r) {
			return false
		}
	}
	return false
}

// startsName reports whether text starts with a reserved name. Its first
// character looks like initial.
func startsName(text string, initial byte) bool {
	for _, name := range reservedNames {
		if name[0] != initial {
			continue
		}
		if rest, found := cutWord(text, name); found && (rest == "" || !isNameChar(rune(rest[0]))) {
			return true
		}
	}
	_, found := cutWord(text, reservedPrefix)
	return found
}

func isNameChar(r rune) bool { return r == '-' || isWord(r) }
