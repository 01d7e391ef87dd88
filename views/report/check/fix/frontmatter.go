package fix

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/loader/syntax/jstext"
)

// repairFrontmatter returns a rule with its patterns under "paths", in quotes where they
// need them, and without a leading "./". With keepsKey, another tool's key stays.
func repairFrontmatter(text string, keepsKey bool) string {
	return withoutDots(withQuotes(withPathsKey(text, keepsKey)))
}

// isSharedWithOtherTool reports whether a rule is linked from where another agent reads
// it, so that its own key is still needed.
func isSharedWithOtherTool(file string) bool {
	return slices.ContainsFunc([]string{"/.cursor/", "/.github/", "/.kiro/", "/.windsurf/"}, func(folder string) bool {
		return strings.Contains("/"+file, folder)
	})
}

func diagnose(text string) []frontmatter.Flaw { return frontmatter.Diagnose(jstext.Decode(text)) }

func patternsOf(text string) []frontmatter.Pattern { return frontmatter.Paths(jstext.Decode(text)) }

// writtenPatterns returns a rule's patterns with their braces not expanded.
func writtenPatterns(text string) (written []string) {
	for _, p := range patternsOf(text) {
		written = append(written, p.Written)
	}
	return slices.Compact(written)
}

// editLine returns text with one line, counted from 1, passed through edit. The line's
// end stays as it is, and so does a line with bytes that an edit could lose: invalid
// UTF-8, a lone CR or a byte order mark.
func editLine(text string, number int, edit func(line string) string) string {
	lines := strings.SplitAfter(text, "\n")
	line := strings.TrimRight(lines[number-1], "\r\n")
	if utf8.ValidString(line) && !strings.ContainsAny(line, "\r\uFEFF") {
		lines[number-1] = edit(line) + lines[number-1][len(line):]
	}
	return strings.Join(lines, "")
}

// withPathsKey renames "globs" or "applyTo" to "paths". Two such keys that disagree
// are left alone.
func withPathsKey(text string, keepsKey bool) string {
	flaws := slices.DeleteFunc(diagnose(text), func(f frontmatter.Flaw) bool { return f.Cause != frontmatter.ScopeKey })
	header, _, _ := frontmatter.Split(text)
	if len(flaws) == 0 || slices.ContainsFunc(flaws, func(f frontmatter.Flaw) bool { return f.Fix != flaws[0].Fix }) ||
		strings.Contains("\n"+header, "\npaths:") { // An empty one, which a second must not repeat.
		return text
	}
	flaw := flaws[0]
	edited := editLine(text, flaw.Line, func(line string) string {
		if !keepsKey {
			return strings.Replace(line, flaw.Key, "paths", 1)
		}
		if strings.Contains(header, "\r\n") {
			return flaw.Fix + "\r\n" + line
		}
		return flaw.Fix + "\n" + line
	})
	if edited = withQuotes(edited); !slices.Equal(writtenPatterns(edited), writtenPatterns("---\n"+flaw.Fix+"\n---\n")) {
		return text
	}
	return edited
}

// withQuotes puts quotes around the values that YAML misreads without them.
func withQuotes(text string) string {
	rewritten, quoted := text, text
	for _, flaw := range diagnose(text) {
		if flaw.Cause == frontmatter.ScopeKey || !strings.Contains(flaw.Fix, `"`) {
			continue
		}
		rewritten = editLine(rewritten, flaw.Line, func(string) string { return flaw.Fix })
		quoted = editLine(quoted, flaw.Line, func(line string) string { return quoteAsIn(line, flaw.Fix) })
	}
	// A flaw's own fix also tidies the spacing, so it serves only where quotes are not enough.
	if slices.Equal(writtenPatterns(quoted), writtenPatterns(rewritten)) && len(diagnose(quoted)) <= len(diagnose(rewritten)) {
		return quoted
	}
	return rewritten
}

// quoteAsIn returns line with quotes around each value that has them in model.
func quoteAsIn(line, model string) string {
	lead, _, _ := strings.Cut(model, `"`)
	start := strings.Index(line, ":") + 1
	if !strings.Contains(lead, ":") {
		start = 0
	}
	done, rest := line[:start], line[start:]
	for {
		i := strings.IndexByte(model, '"')
		literal, err := strconv.QuotedPrefix(model[max(i, 0):])
		if err != nil {
			return done + rest
		}
		model = model[i+len(literal):]
		value, _ := strconv.Unquote(literal) // QuotedPrefix has checked it.
		before, after, found := strings.Cut(rest, value)
		if !found {
			return line
		}
		if strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'") {
			literal = value
		}
		done, rest = done+before+literal, after
	}
}

// withoutDots takes the "./" off the start of each pattern.
func withoutDots(text string) string {
	edited, wanted := text, writtenPatterns(text)
	for _, p := range slices.CompactFunc(patternsOf(text), func(a, b frontmatter.Pattern) bool { return a.Written == b.Written && a.Line == b.Line }) {
		if fixed := glob.WithoutLeadingDot(p.Written); fixed != p.Written {
			edited = editLine(edited, p.Line, func(line string) string { return strings.Replace(line, p.Written, fixed, 1) })
		}
	}
	for i := range wanted {
		wanted[i] = glob.WithoutLeadingDot(wanted[i])
	}
	// What is left may start with a "*", and then needs quotes.
	if edited = withQuotes(edited); !slices.Equal(writtenPatterns(edited), slices.Compact(wanted)) {
		return text
	}
	return edited
}
