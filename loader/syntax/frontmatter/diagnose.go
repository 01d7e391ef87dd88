package frontmatter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Diagnose says why a file that seems meant to be scoped is always on, or has
// lost a pattern. The flaws are in line order. When in doubt it says nothing.
func Diagnose(text string) []Flaw {
	flaws := diagnose(text)
	slices.SortStableFunc(flaws, func(a, b Flaw) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(flaws)
}

func diagnose(text string) []Flaw {
	h, _, found := cut(text)
	if !found {
		return misplaced(text)
	}
	lines := splitLines(h.text)
	at := slices.IndexFunc(lines, isPathsLine)
	if h.tooLong() {
		if at < 0 {
			return nil
		}
		detail := fmt.Sprintf("the frontmatter is over %d characters long, so it is not read", maxHeader)
		return []Flaw{{Kind: TooLarge, Line: h.above + at + 1, Key: pathsKey, Detail: detail}}
	}
	root := parse(h.text)
	if key, value := lookup(root, pathsKey); key != nil {
		return diagnosis{h, lines, h.lineIndex()}.valueFlaws(key, value)
	}
	if flaws := closedEarly(text, h); flaws != nil {
		return flaws
	}
	if at >= 0 && (root == nil || root.Kind == yaml.ScalarNode && at == 0) {
		return h.brokenYAML(lines)
	}
	return h.foreignKeys(lines)
}

// isPathsLine reports whether line seems meant to hold the top-level paths key.
func isPathsLine(line string) bool {
	key, _, ok := strings.Cut(line, ":")
	return ok && strings.Trim(strings.TrimRight(key, blanks), `"'`) == pathsKey
}

// A diagnosis looks at a header that parses and has a paths key.
type diagnosis struct {
	header
	lines []string
	index lineIndex
}

func (d diagnosis) valueFlaws(key, value *yaml.Node) []Flaw {
	r := d.read(value)
	keyLine := d.index.start(key).line
	switch {
	case r.endless:
		return []Flaw{d.flaw(TooLarge, keyLine, "the aliases in paths repeat without end, or too often to follow")}
	case len(r.patterns) == 0:
		return d.emptyFlaws(keyLine, r)
	}
	flaws := d.garbledFlaws(keyLine, r.patterns)
	for _, p := range r.unexpanded {
		flaws = append(flaws, d.flaw(BraceBudget, p.Line, fmt.Sprintf(
			"the braces stay literal, because a rule's braces may give only %d patterns and take %d characters to expand",
			maxBracePatterns, maxBraceUnits)))
	}
	return append(flaws, d.lostFlaws(LostItem, r.lost)...)
}

func (d diagnosis) flaw(kind FlawKind, line int, detail string) Flaw {
	return Flaw{Kind: kind, Line: line, Key: pathsKey, Detail: detail}
}

// source returns the header's part of a line of the file.
func (d diagnosis) source(line int) string { return d.lines[line-d.above-1] }

func (d diagnosis) emptyFlaws(keyLine int, r reading) []Flaw {
	if len(r.lost) > 0 {
		return d.lostFlaws(EmptyPaths, r.lost)
	}
	// Another key may show what was meant: a scope, or "always".
	if flaws := d.foreignKeys(d.lines); flaws != nil {
		return flaws
	}
	if _, value := splitEntry(d.source(keyLine)); universal(meantPatterns(value)) {
		return nil
	}
	return []Flaw{d.flaw(EmptyPaths, keyLine, "paths holds no pattern")}
}

// lostFlaws gives one flaw for each line that has lost values.
func (d diagnosis) lostFlaws(kind FlawKind, lost []*yaml.Node) []Flaw {
	var flaws []Flaw
	seen := map[int]bool{}
	for _, n := range lost {
		line := d.index.start(n).line
		if seen[line] {
			continue
		}
		seen[line] = true
		source := d.source(line)
		f := d.flaw(kind, line, "YAML reads the value as a number or a boolean, not as a pattern")
		switch {
		case n.Tag == localTag:
			f.Detail = `YAML reads an unquoted "!" as the start of a tag, not as a negation`
		case n.Kind == yaml.MappingNode:
			f.Detail = "YAML reads the value as a mapping, not as a pattern"
		}
		// One line of a longer flow list cannot be rewritten by itself.
		if meantAsText(n) && isEntry(source) && parseOnce(source) != nil {
			f.Fix = requote(source)
		}
		flaws = append(flaws, f)
	}
	return flaws
}

// meantAsText reports whether quotes would make a likely pattern of a lost value.
func meantAsText(n *yaml.Node) bool {
	if n.Kind != yaml.MappingNode {
		return !isBool(n.Value)
	}
	// "{a,b}" is a mapping of keys without values.
	return n.Style&yaml.FlowStyle != 0 && len(n.Content) > 0 && n.Content[1].Value == ""
}

func (d diagnosis) garbledFlaws(keyLine int, patterns []Pattern) []Flaw {
	source := d.source(keyLine)
	if _, value, ok := quotedOnRetry(source); ok && parseOnce(d.text) == nil {
		bare, comment := cutComment(value)
		if comment != "" || isList(bare) || startsWithAny(bare, `"'`) || strings.HasPrefix(bare, "- ") {
			f := d.flaw(Garbled, keyLine, "the frontmatter is not valid YAML, so this line is read as "+
				"plain text, and its list marks, quotes or comment become part of the patterns")
			f.Fix = requote(source)
			return []Flaw{f}
		}
	}
	var flaws []Flaw
	for _, p := range slices.CompactFunc(patterns, func(a, b Pattern) bool { return a.Written == b.Written }) {
		// A name may hold a space, and braces may span lines.
		outside, _, _ := strings.Cut(p.Written, "{")
		if strings.Contains(outside, "\n") || strings.Contains(outside, "/** ") {
			flaws = append(flaws, d.flaw(Garbled, p.Line,
				"several patterns are read as one, because only a comma or a new list item parts them"))
		}
	}
	return flaws
}
