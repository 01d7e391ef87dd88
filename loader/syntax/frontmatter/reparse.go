package frontmatter

import "strings"

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// rewriteForReparse makes the changes that Claude Code makes before it parses
// broken YAML a second time: it quotes values that hold YAML syntax
// (testdata/cases/paths-unquoted-scalar), and turns leading tabs into spaces
// (testdata/cases/paths-tabs). It looks at one line at a time, so it can break a
// valid line such as "description: >"
// (testdata/cases/paths-retry-breaks-multiline). No line is added or removed.
func rewriteForReparse(text string) string {
	lines := splitLines(text)
	for i, line := range lines {
		if key, value, ok := quotedOnReparse(line); ok {
			lines[i] = key + ": " + quote(value)
		} else if rest := strings.TrimLeft(line, "\t"); rest != line {
			lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		}
	}
	return strings.Join(lines, "\n")
}

// quotedOnReparse reports whether the second parse puts quotes around the value
// on line. The value includes any comment and trailing space
// (testdata/cases/paths-comments).
func quotedOnReparse(line string) (key, value string, ok bool) {
	key, rest, _ := strings.Cut(line, ":")
	value = trimStart(rest)
	switch {
	case !consistsOf(key, letters+"_-"), value == rest, strings.ContainsAny(value, "\r\u2028\u2029"):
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
