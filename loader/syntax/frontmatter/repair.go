package frontmatter

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// maxSearch bounds the bytes parsed in one search for the lines at fault, which
// parses the header again for each line that it tries.
const maxSearch = 256 << 10

// brokenYAML reports the lines that keep a header from giving its paths. It
// offers fixes only if, together, they are seen to mend the header.
func (h header) brokenYAML(lines []string) []Flaw {
	flaw := func(i int, fix string) Flaw {
		return Flaw{Kind: BrokenYAML, Line: h.above + i + 1, Key: pathsKey, Fix: fix,
			Detail: "the frontmatter is not valid YAML, so its paths are not read"}
	}
	mended := mendAll(lines)
	if !hasPaths(mended) {
		return []Flaw{flaw(firstBroken(mended), "")}
	}
	var flaws []Flaw
	tries := maxSearch / len(h.text)
	for i, fix := range mended {
		if fix == lines[i] {
			continue
		}
		// The second try forgives some lines, which are then not at fault,
		// unless it would go on to garble the line of paths.
		if tries--; tries >= 0 && !isPathsLine(fix) {
			if mended[i] = lines[i]; hasPaths(mended) && !retryQuotesPaths(mended) {
				continue
			}
			mended[i] = fix
		}
		flaws = append(flaws, flaw(i, fix))
	}
	return flaws
}

func hasPaths(lines []string) bool {
	key, _ := lookup(parse(strings.Join(lines, "\n")), pathsKey)
	return key != nil
}

func retryQuotesPaths(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		key, _, quoted := quotedOnRetry(line)
		return quoted && key == pathsKey
	})
}

// firstBroken returns the index of the line after the longest start of lines
// that parses. The library's own line numbers often name the enclosing list.
func firstBroken(lines []string) int {
	left := maxSearch
	for n := len(lines) - 1; n > 0 && left > 0; n-- {
		start := strings.Join(lines[:n], "\n")
		if parseOnce(start) != nil {
			return n
		}
		left -= len(start)
	}
	return 0
}

// mendAll returns lines with the usual slips put right: a value that needs
// quotes, tabs in the indent, a flow list that is not indented.
func mendAll(lines []string) []string {
	mended := slices.Clone(lines)
	var (
		underPaths bool // the last top-level key holds patterns
		inFlow     bool // in a flow list of several lines
		textBelow  = -1 // the indent of the line that opened a block scalar
	)
	for i, line := range lines {
		indent := span(line, blanks)
		body := line[indent:]
		if body == "" || body[0] == '#' || textBelow >= 0 && indent > textBelow {
			continue
		}
		textBelow = -1
		line = mendIndent(line[:indent]) + body
		lead, value := splitEntry(line)
		bare, _ := cutComment(value)
		if indent == 0 && strings.HasSuffix(lead, ": ") {
			underPaths = holdsPatterns(lead)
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
		case startsWithAny(bare, `"'`) && strings.Count(bare, bare[:1]) == 1 && continues(lines[i+1:], indent):
			// A quoted value of several lines is never valid by its first alone.
		case value != "" && strings.HasPrefix(line, pathsKey+":"+value),
			underPaths && (isEntry(line) || indent > 0) && parseOnce(line) == nil:
			line = cmp.Or(requote(line), line)
		case !underPaths && isEntry(line) && parseOnce(line) == nil:
			line = lead + strconv.Quote(value)
		}
		mended[i] = line
	}
	return mended
}

// mendIndent drops tabs that follow spaces, and otherwise does as the second try does.
func mendIndent(indent string) string {
	if strings.HasPrefix(indent, " ") {
		return strings.ReplaceAll(indent, "\t", "")
	}
	return strings.ReplaceAll(indent, "\t", "  ")
}

// continues reports whether the first of below is part of a value at indent.
func continues(below []string, indent int) bool {
	return len(below) > 0 && span(below[0], blanks) > indent
}

func holdsPatterns(lead string) bool {
	return isPathsLine(lead) || isScopeKey(strings.TrimRight(lead, ": "))
}
