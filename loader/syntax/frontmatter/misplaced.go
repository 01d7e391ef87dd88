package frontmatter

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// misplacedFlaws looks, in a text that has no frontmatter, for a header with
// paths that was meant to be frontmatter. Only blank lines, comments and titles
// may come before it, so that an example in a code block or after prose is not
// reported.
func misplacedFlaws(text string) []Flaw {
	text = strings.TrimPrefix(jstext.Prefix(text, MaxHeader), bom)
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
	case at == 0 && hasPathsLine(lines) && !strings.HasPrefix(opening, fence) && endsAtFence(lines):
		flaw.Cause = NoOpeningFence
	case !strings.HasPrefix(opening, fence), countLeading(lines[at], " ") > 3, startsWithAny(lines[at], "\t"), !hasPathsLine(below):
		return nil
	case crOnly:
		flaw.Line, flaw.Cause = 1, CRLineEnds
	case at > 0 && !endsAtFence(below):
		return nil // A horizontal rule.
	case at > 0:
		flaw.Cause = TextAboveFence
	case strings.TrimRightFunc(lines[at], jstext.IsSpace) != fence:
		flaw.Cause, flaw.Fix = TextOnFenceLine, fence
	default:
		flaw.Cause = NoClosingFence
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

// hasPathsLine reports whether lines start with what looks like YAML, and that
// has a paths key which is meant to narrow the rule.
func hasPathsLine(lines []string) bool {
	at := slices.IndexFunc(lines[:countYAMLLines(lines)], isPathsLine)
	if at < 0 {
		return false
	}
	_, value := splitEntry(lines[at])
	return !matchesEverything(intendedPatterns(value))
}

// endsAtFence reports whether lines start with what looks like YAML, followed by
// a fence.
func endsAtFence(lines []string) bool {
	n := countYAMLLines(lines)
	return n < len(lines) && strings.HasPrefix(lines[n], fence)
}

// countYAMLLines returns how many lines at the start could be part of a header.
func countYAMLLines(lines []string) int {
	for i, line := range lines {
		if lead, _ := splitEntry(line); lead == "" && line != "" && !startsWithAny(line, "#]") {
			return i
		}
	}
	return len(lines)
}

// closedEarlyFlaws reports three dashes inside a line that end h before its
// paths key.
func closedEarlyFlaws(text string, h header) []Flaw {
	inside := splitLines(h.text)
	lines := splitLines(jstext.Prefix(text, MaxHeader))
	line := h.linesAbove + len(inside)
	if jstext.Blank(inside[len(inside)-1]) || line >= len(lines) || !hasPathsLine(lines[line:]) || !endsAtFence(lines[line:]) {
		return nil
	}
	return []Flaw{pathsFlaw(Misplaced, FenceInsideLine, line)}
}
