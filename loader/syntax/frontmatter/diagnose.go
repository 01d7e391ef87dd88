package frontmatter

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Diagnose reports why a file that seems meant to be scoped always loads, or has
// lost a pattern. The flaws are in line order. When in doubt it reports nothing.
func Diagnose(text string) []Flaw {
	flaws := diagnose(text)
	slices.SortStableFunc(flaws, func(a, b Flaw) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(flaws)
}

func diagnose(text string) []Flaw {
	h, _, found := cutHeader(text)
	if !found {
		return misplacedFlaws(text)
	}
	lines := splitLines(h.text)
	at := slices.IndexFunc(lines, isPathsLine)
	if h.tooLong() {
		if at < 0 {
			return nil
		}
		return []Flaw{pathsFlaw(TooLarge, HeaderTooLong, h.linesAbove+at+1)}
	}
	root := parse(h.text)
	if key, value := lookup(root, pathsKey); key != nil {
		return diagnosis{h, lines, h.lineIndex()}.valueFlaws(key, value)
	}
	if flaws := closedEarlyFlaws(text, h); flaws != nil {
		return flaws
	}
	if at >= 0 && (root == nil || root.Kind == yaml.ScalarNode && at == 0) {
		return h.brokenYAMLFlaws(lines)
	}
	return h.foreignKeyFlaws(lines)
}

// isPathsLine reports whether line seems meant to hold the top-level paths key.
func isPathsLine(line string) bool {
	key, _, ok := strings.Cut(line, ":")
	return ok && strings.Trim(strings.TrimRight(key, blanks), `"'`) == pathsKey
}

// A diagnosis finds the flaws of a header that parses and has a paths key.
type diagnosis struct {
	header
	lines []string
	index lineIndex
}

func (d diagnosis) valueFlaws(key, value *yaml.Node) []Flaw {
	r := d.readPaths(value)
	keyLine := d.index.start(key).line
	switch {
	case r.tooLarge:
		return []Flaw{pathsFlaw(TooLarge, TooManyAliases, keyLine)}
	case len(r.patterns) == 0:
		return d.emptyFlaws(keyLine, r)
	}
	flaws := d.garbledFlaws(keyLine, r.patterns)
	for _, p := range r.unexpanded {
		flaws = append(flaws, pathsFlaw(BraceBudget, TooManyBraces, p.Line))
	}
	return append(flaws, d.notTextFlaws(LostItem, r.notText)...)
}

// pathsFlaw returns a flaw that concerns the paths key.
func pathsFlaw(kind FlawKind, cause Cause, line int) Flaw {
	return Flaw{Kind: kind, Cause: cause, Line: line, Key: pathsKey}
}

// source returns the text of a line of the header, given its number in the file.
func (d diagnosis) source(line int) string { return d.lines[line-d.linesAbove-1] }

// emptyFlaws reports why a paths key gives no pattern.
func (d diagnosis) emptyFlaws(keyLine int, r pathsValue) []Flaw {
	if len(r.notText) > 0 {
		return d.notTextFlaws(EmptyPaths, r.notText)
	}
	// Another tool's key may show whether the author wanted a scope or not.
	if flaws := d.foreignKeyFlaws(d.lines); flaws != nil {
		return flaws
	}
	if _, value := splitEntry(d.source(keyLine)); matchesEverything(intendedPatterns(value)) {
		return nil
	}
	return []Flaw{pathsFlaw(EmptyPaths, NoPattern, keyLine)}
}

// notTextFlaws returns one flaw for each line with a value that YAML does not
// read as text.
func (d diagnosis) notTextFlaws(kind FlawKind, notText []*yaml.Node) []Flaw {
	var flaws []Flaw
	seen := map[int]bool{}
	for _, n := range notText {
		line := d.index.start(n).line
		if seen[line] {
			continue
		}
		seen[line] = true
		source := d.source(line)
		f := pathsFlaw(kind, NumberOrBoolean, line)
		switch {
		case n.Tag == localTag:
			f.Cause = UnquotedNegation
		case n.Kind == yaml.MappingNode:
			f.Cause = Mapping
		}
		// Offer no fix for a line that is only part of a list in brackets.
		if isIntendedAsText(n) && isEntry(source) && parseOnce(source) != nil {
			f.Fix = quotePatterns(source)
		}
		flaws = append(flaws, f)
	}
	return flaws
}

// isIntendedAsText reports whether n would be a plausible pattern if it were
// quoted.
func isIntendedAsText(n *yaml.Node) bool {
	if n.Kind != yaml.MappingNode {
		return !isBool(n.Value)
	}
	// "{a,b}" is a mapping of keys without values.
	return n.Style&yaml.FlowStyle != 0 && len(n.Content) > 0 && n.Content[1].Value == ""
}

// garbledFlaws reports the patterns that include text which was not meant as
// part of them.
func (d diagnosis) garbledFlaws(keyLine int, patterns []Pattern) []Flaw {
	source := d.source(keyLine)
	if _, value, ok := quotedOnReparse(source); ok && parseOnce(d.text) == nil {
		bare, comment := cutComment(value)
		if comment != "" || isList(bare) || startsWithAny(bare, `"'`) || strings.HasPrefix(bare, "- ") {
			f := pathsFlaw(Garbled, QuotedWhole, keyLine)
			f.Fix = quotePatterns(source)
			return []Flaw{f}
		}
	}
	var flaws []Flaw
	for _, p := range AsWritten(patterns) {
		// A space alone proves nothing, since a name may have one. Nor does a line
		// break inside braces, where items are trimmed.
		outside, _, _ := strings.Cut(p.Written, "{")
		if strings.Contains(outside, "\n") || strings.Contains(outside, "/** ") {
			flaws = append(flaws, pathsFlaw(Garbled, JoinedPatterns, p.Line))
		}
	}
	return flaws
}
