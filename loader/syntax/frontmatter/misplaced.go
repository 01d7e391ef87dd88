package frontmatter

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// misplaced looks for a header with paths at the top of a text that has no
// frontmatter. Only blank lines, comments and titles may precede it, so an
// example in a code fence or after prose is left alone.
func misplaced(text string) []Flaw {
	text = strings.TrimPrefix(jstext.Prefix(text, maxHeader), bom)
	crOnly := !strings.Contains(strings.TrimSuffix(text, "\n"), "\n")
	if crOnly {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	lines := splitLines(text)
	at := skipPreamble(lines)
	if at == len(lines) {
		return nil
	}
	opening := jstext.Trim(lines[at])
	flaw := Flaw{Kind: Misplaced, Line: at + 1, Key: pathsKey}
	switch below := lines[at+1:]; {
	case at == 0 && leadsToPaths(lines) && !strings.HasPrefix(opening, fence) && closes(lines):
		flaw.Detail = "the frontmatter has no opening ---"
	case !strings.HasPrefix(opening, fence), span(lines[at], " ") > 3, startsWithAny(lines[at], "\t"), !leadsToPaths(below):
		return nil
	case crOnly:
		flaw.Line, flaw.Detail = 1, "the lines end in CR alone, and frontmatter needs LF or CRLF"
	case at > 0 && !closes(below):
		return nil // A horizontal rule.
	case at > 0:
		flaw.Detail = "frontmatter counts only on the first line, with nothing above it"
	case strings.TrimRightFunc(lines[at], jstext.IsSpace) != fence:
		flaw.Detail, flaw.Fix = "the opening line must be --- and nothing else", fence
	default:
		flaw.Detail = "the frontmatter has no closing ---"
	}
	return []Flaw{flaw}
}

// skipPreamble returns the index of the first line that is not blank, a title or
// part of an HTML comment.
func skipPreamble(lines []string) int {
	inComment := false
	for i, line := range lines {
		switch line = jstext.Trim(line); {
		case inComment, strings.HasPrefix(line, "<!--"):
			inComment = !strings.Contains(line, "-->")
		case line != "" && line[0] != '#':
			return i
		}
	}
	return len(lines)
}

// leadsToPaths reports whether lines look like YAML up to a paths key that is
// meant to narrow the rule.
func leadsToPaths(lines []string) bool {
	at := slices.IndexFunc(lines[:yamlLines(lines)], isPathsLine)
	if at < 0 {
		return false
	}
	_, value := splitEntry(lines[at])
	return !universal(meantPatterns(value))
}

// closes reports whether lines look like YAML up to a fence.
func closes(lines []string) bool {
	n := yamlLines(lines)
	return n < len(lines) && strings.HasPrefix(lines[n], fence)
}

// yamlLines returns how many lines at the start could be part of a header.
func yamlLines(lines []string) int {
	for i, line := range lines {
		if lead, _ := splitEntry(line); lead == "" && line != "" && !startsWithAny(line, "#]") {
			return i
		}
	}
	return len(lines)
}

// closedEarly reports three dashes inside a line that end h above its paths key.
func closedEarly(text string, h header) []Flaw {
	inside := splitLines(h.text)
	lines := splitLines(jstext.Prefix(text, maxHeader))
	line := h.above + len(inside)
	if jstext.Blank(inside[len(inside)-1]) || line >= len(lines) || !leadsToPaths(lines[line:]) || !closes(lines[line:]) {
		return nil
	}
	return []Flaw{{Kind: Misplaced, Line: line, Key: pathsKey,
		Detail: "the --- inside this line closes the frontmatter above its paths"}}
}
