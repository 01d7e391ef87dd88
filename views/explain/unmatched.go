package explain

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
)

// Of the scoped rules that did not load, why.md shows some with their patterns, and
// more by name alone.
const (
	maxRulesShown = 15
	maxRulesNamed = 60
)

// A ruleText is what why.md says about a scoped rule that did not load.
type ruleText struct {
	file          *loader.File
	item          string
	name          string                // Its file name, as a code span.
	words         []string              // The words of its patterns, in lower case.
	patternsApart lazy.Value[*glob.Set] // See [patternsApart].
}

// ruleText returns what why.md says about a scoped rule that did not load.
func (c *cache) ruleText(f *loader.File) (*ruleText, error) {
	return c.rules.Get(f, func() (*ruleText, error) {
		words := strings.FieldsFunc(strings.ToLower(strings.Join(f.Globs(), " ")), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		slices.Sort(words)
		in := &inspector{Explainer: c.Explainer}
		item := c.width.item(c.ruleLine(f) + in.missingFolder(f))
		return &ruleText{file: f, item: item, name: display.Code(path.Base(f.Spelled)), words: slices.Compact(words)}, in.err
	})
}

// ruleLine names a rule and as many of its patterns as fit on one line.
func (c *cache) ruleLine(f *loader.File) string {
	const roomForRest = len(" and 100 more")
	written := f.WrittenPatterns()
	line := c.quote(f.Spelled) + ": " + display.Code(display.Elide(written[0], int(c.width)-len("  ``")))
	for i, pattern := range written[1:] {
		longer := line + ", " + display.Code(pattern)
		room := int(c.width) - len("- ")
		if isLast := i+2 == len(written); !isLast {
			room -= roomForRest
		}
		if len(longer) > room {
			return line + " and " + display.Number(len(written)-i-1) + " more"
		}
		line = longer
	}
	return line
}

// missingFolder returns a remark in parentheses if every pattern of a rule starts in
// a folder that does not exist, as after a rename. Otherwise it returns "".
func (in *inspector) missingFolder(f *loader.File) string {
	var first string
	for _, pattern := range f.Patterns {
		if pattern.Negated() {
			continue
		}
		dir := LiteralFolder(pattern.Written)
		if dir == "" || glob.DefectOf(pattern.Text) != glob.NoDefect || in.isFolder(path.Join(f.Base, dir)) {
			return ""
		}
		first = cmp.Or(first, dir)
	}
	if first == "" {
		return ""
	}
	return " (there is no " + display.Code(first+"/") + ")"
}

// ruleSection lists scoped rules that did not load, grouped by the folder that their
// patterns are relative to. tested is whether a read has tested them.
func (p *page) ruleSection(title string, rules []*ruleText, tested bool) string {
	if len(rules) == 0 {
		return ""
	}
	if len(rules) > maxRulesShown && len(p.targets) > 0 {
		rules = closestFirst(rules, p.Name(p.targets[0].Path))
	}
	shown := rules[:min(len(rules), maxRulesShown)]
	var text strings.Builder
	text.WriteString("\n## " + title + "\n")
	var bases []string
	for _, rule := range shown {
		if !slices.Contains(bases, rule.file.Base) {
			bases = append(bases, rule.file.Base)
		}
	}
	for _, base := range bases {
		text.WriteString("\n" + p.width.paragraph("Patterns are relative to "+p.FolderName(base)+":") + "\n")
		for _, rule := range shown {
			if rule.file.Base == base {
				text.WriteString(rule.item + p.nearMiss(rule, tested))
			}
		}
	}
	if rest := rules[len(shown):]; len(rest) > 0 {
		text.WriteString("\n" + p.ruleNames(rest))
	}
	return text.String()
}

// ruleNames returns the paragraph that lists rules by name alone.
func (p *page) ruleNames(rules []*ruleText) string {
	words := []string{"Also"}
	for _, rule := range rules[:min(len(rules), maxRulesNamed)] {
		words = append(words, rule.name+",")
	}
	if rest := len(rules) - maxRulesNamed; rest > 0 {
		words = append(words, "and "+display.Number(rest)+" more,")
	}
	words = append(words, "each", "of", "which", "`claudemdfs why --rule`", "explains.")
	return display.Wrap("", words, int(p.width))
}

// nearMiss returns a nested item if one of a rule's patterns matches the target
// although the rule does not load, and otherwise "".
func (p *page) nearMiss(rule *ruleText, tested bool) string {
	f := rule.file
	if tested && !slices.ContainsFunc(f.Patterns, frontmatter.Pattern.Negated) {
		return ""
	}
	target, inside := p.in.targetOf(p.result, f)
	if !inside {
		return ""
	}
	matching := target.matching(f, rule.patternsApart.Must(func() *glob.Set { return patternsApart(f, "") }))
	if len(matching) == 0 || matching[0].Negated() {
		return ""
	}
	switch first, last := matching[0], matching[len(matching)-1]; {
	case !tested:
		return p.width.subitem(display.Code(first.Written) + " matches, but Claude Code does not test it for this read.")
	case last.Negated():
		return p.width.subitem(display.Code(first.Written) + " matches, but " + display.Code(last.Written) + " excludes the file.")
	}
	return ""
}

// closestFirst sorts rules by how much their patterns have in common with the
// target's name. The closest are those that the reader most likely expected to load.
func closestFirst(rules []*ruleText, target string) []*ruleText {
	type ranked struct {
		rule   *ruleText
		shared int
	}
	target = strings.ToLower(target)
	ranks := make([]ranked, len(rules))
	for i, rule := range rules {
		ranks[i].rule = rule
		for _, word := range rule.words {
			if strings.Contains(target, word) {
				ranks[i].shared += len(word)
			}
		}
	}
	slices.SortStableFunc(ranks, func(a, b ranked) int { return b.shared - a.shared })
	sorted := make([]*ruleText, len(ranks))
	for i, r := range ranks {
		sorted[i] = r.rule
	}
	return sorted
}
