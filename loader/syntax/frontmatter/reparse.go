package frontmatter

import "strings"

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// rewrite makes the changes with which Claude Code gives broken YAML a second
// try. It goes line by line and knows no context, so it can break what was
// sound, such as "description: >". No line is added or removed.
func rewrite(text string) string {
	lines := splitLines(text)
	for i, line := range lines {
		if key, value, ok := quotedOnRetry(line); ok {
			lines[i] = key + ": " + quote(value)
		} else if rest := strings.TrimLeft(line, "\t"); rest != line {
			lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		}
	}
	return strings.Join(lines, "\n")
}

// quotedOnRetry reports whether the second try puts quotes around the value on
// line, which takes in any comment and trailing space.
func quotedOnRetry(line string) (key, value string, ok bool) {
	key, rest, _ := strings.Cut(line, ":")
	value = trimStart(rest)
	switch {
	case !madeOf(key, letters+"_-"), value == rest, strings.ContainsAny(value, "\r\u2028\u2029"):
		return "", "", false
	case !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": "):
		return "", "", false
	case isQuoted(value), startsWithAny(value, `"'[`) && parseOnce(key+": "+value) != nil:
		return "", "", false
	}
	return key, value, true
}

func isQuoted(s string) bool { return startsWithAny(s, `"'`) && s[len(s)-1] == s[0] }

func quote(s string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(s, `\`, `\\`), `"`, `\"`) + `"`
}

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
}
