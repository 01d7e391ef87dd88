package frontmatter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// maxSearchBytes bounds the bytes parsed in one search for broken lines, which
// parses the header again for each line that it tries.
const maxSearchBytes = 256 << 10

// brokenYAMLFlaws reports the lines that keep a header from parsing. It offers
// fixes only if the header parses, and has a paths key, once they are all made.
func (h header) brokenYAMLFlaws(lines []string) []Flaw {
	flaw := func(i int, fix string) Flaw {
		return Flaw{Kind: BrokenYAML, Cause: InvalidYAML, Line: h.linesAbove + i + 1, Key: pathsKey, Fix: fix}
	}
	repaired := repairLines(lines)
	if !hasPaths(repaired) {
		return []Flaw{flaw(firstBrokenLine(repaired), "")}
	}
	var flaws []Flaw
	tries := maxSearchBytes / len(h.text)
	for i, fix := range repaired {
		if fix == lines[i] {
			continue
		}
		// Do not blame a line that Claude Code's second parse repairs, unless that
		// parse would also garble the paths line.
		if tries--; tries >= 0 && !isPathsLine(fix) {
			if repaired[i] = lines[i]; hasPaths(repaired) && !reparseQuotesPaths(repaired) {
				continue
			}
			repaired[i] = fix
		}
		flaws = append(flaws, flaw(i, fix))
	}
	return flaws
}

// hasPaths reports whether lines parse and have a paths key.
func hasPaths(lines []string) bool {
	key, _ := lookup(parse(strings.Join(lines, "\n")), pathsKey)
	return key != nil
}

// reparseQuotesPaths reports whether a second parse of lines would put the value
// of paths in quotes.
func reparseQuotesPaths(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		key, _, quoted := quotedOnReparse(line)
		return quoted && key == pathsKey
	})
}

// firstBrokenLine returns the index of the line that follows the longest prefix
// of lines that parses. The library's own line number is of little use: it is
// often that of the enclosing list.
func firstBrokenLine(lines []string) int {
	left := maxSearchBytes
	for n := len(lines) - 1; n > 0 && left > 0; n-- {
		start := strings.Join(lines[:n], "\n")
		if parseOnce(start) != nil {
			return n
		}
		left -= len(start)
	}
	return 0
}

// repairLines returns lines with the common mistakes corrected: a value that
// needs quotes, tabs in the indent, and a list in brackets that is not indented.
// It serves only [Diagnose]; Claude Code makes no such repairs.
func repairLines(lines []string) []string {
	repaired := slices.Clone(lines)
	var (
		underPaths bool // Whether the last top-level key is one for patterns.
		inFlow     bool // Whether a list in brackets is still open.
		textBelow  = -1 // The indent of the line that opened a block scalar, or -1.
	)
	for i, line := range lines {
		indent := countLeading(line, blanks)
		body := line[indent:]
		if body == "" || body[0] == '#' || textBelow >= 0 && indent > textBelow {
			continue
		}
		textBelow = -1
		line = repairIndent(line[:indent]) + body
		lead, value := splitEntry(line)
		bare, _ := cutComment(value)
		if indent == 0 && strings.HasSuffix(lead, ": ") {
			underPaths = isPatternsKey(lead)
		}
		switch {
		case inFlow:
			inFlow = !strings.HasSuffix(bare, "]")
			if indent == 0 && body[0] != ']' {
				line = "  " + line
			}
		case bare == "[" || strings.HasPrefix(bare, "[") && strings.HasSuffix(bare, ","):
			inFlow = true
		case startsWithAny(bare, "|>") && len(bare) <= len("|2-"):
			textBelow = indent
		case startsWithAny(bare, `"'`) && strings.Count(bare, bare[:1]) == 1 && continuesValue(lines[i+1:], indent):
			// A quoted value that continues on the next line needs no repair.
		case value != "" && strings.HasPrefix(line, pathsKey+":"+value),
			underPaths && (isEntry(line) || indent > 0) && parseOnce(line) == nil:
			line = cmp.Or(quotePatterns(line), line)
		case !underPaths && isEntry(line) && parseOnce(line) == nil:
			line = lead + strconv.Quote(value)
		}
		repaired[i] = line
	}
	return repaired
}

// repairIndent removes tabs that follow spaces, and turns other tabs into two
// spaces each, as the second parse does.
func repairIndent(indent string) string {
	if strings.HasPrefix(indent, " ") {
		return strings.ReplaceAll(indent, "\t", "")
	}
	return strings.ReplaceAll(indent, "\t", "  ")
}

// continuesValue reports whether the first line of below is indented enough to
// continue a value whose key is at indent.
func continuesValue(below []string, indent int) bool {
	return len(below) > 0 && countLeading(below[0], blanks) > indent
}

// isPatternsKey reports whether lead is the paths key, or another tool's key for
// patterns.
func isPatternsKey(lead string) bool {
	return isPathsLine(lead) || isScopeKey(strings.TrimRight(lead, ": "))
}
