package explain

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
)

// maxWaiting is how many rules that did not load why.md names.
const maxWaiting = 15

// isWaiting reports whether a decision is about a scoped rule that no read has matched.
func isUnmatchedRule(d loader.Decision) bool {
	return d.Code() == decision.CodeScoped || d.Code() == decision.CodeNotMatched
}

type ruleKey struct {
	file      *loader.File
	unmatched bool // For a read, as against having missed one.
}

// rulePiece is a scoped rule that did not load.
type ruleText struct {
	*noteText
	file     *loader.File
	line     string
	words    []string // Of its patterns, in lower case.
	mistakes []*noteText
	// singly has each pattern as a rule of its own, with no "!".
	singly lazy.Value[*glob.Set]
}

func (c *cache) rule(d loader.Decision) (*ruleText, error) {
	f := d.File
	return c.rules.Get(ruleKey{f, d.Code() == decision.CodeScoped}, func() (*ruleText, error) {
		file, err := c.file(f)
		if err != nil {
			return nil, err
		}
		n, err := c.Decision(d)
		in := &inspector{Explainer: c.Explainer, err: err}
		words := strings.FieldsFunc(strings.ToLower(strings.Join(f.Globs(), " ")), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		slices.Sort(words)
		line := in.ruleLine(f)
		return &ruleText{noteText: c.note(n, d.Path), file: f, line: line, words: slices.Compact(words), mistakes: file.mistakes}, in.err
	})
}

// ruleLine names a rule and as many of its patterns as fit on the line.
func (in *inspector) ruleLine(f *loader.File) string {
	const roomForRest = len(" and 100 more")
	written := asWritten(f)
	line := in.quote(f.Path) + ": " + display.Code(display.Elide(written[0], width-len("  ``")))
	for i, pattern := range written[1:] {
		longer := line + ", " + display.Code(pattern)
		room := width - len("- ")
		if isLast := i+2 == len(written); !isLast {
			room -= roomForRest
		}
		if len(longer) > room {
			line += " and " + display.Number(len(written)-i-1) + " more"
			break
		}
		line = longer
	}
	return bullet(line + in.missingFolder(f))
}

// missingFolder remarks on a rule whose every pattern starts in a folder that is
// not there, as after a rename.
func (in *inspector) missingFolder(f *loader.File) string {
	var first string
	for _, pattern := range f.Patterns {
		if isNegation(pattern) {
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

// writeWaiting lists the rules that did not load, under the folder that their
// patterns are matched from.
func (p *page) writeWaiting() {
	if len(p.unmatched) == 0 {
		return
	}
	title, shown := "Rules that wait for a matching read", p.unmatched[:min(len(p.unmatched), maxWaiting)]
	if len(p.targets) > 0 {
		title, shown = "Rules that do not match", nearest(p.unmatched, p.Name(p.targets[0].Path))
	}
	p.text.WriteString("\n## " + title + "\n")
	var bases []string
	for _, rule := range shown {
		if !slices.Contains(bases, rule.file.Base) {
			bases = append(bases, rule.file.Base)
		}
	}
	for _, base := range bases {
		p.text.WriteString("\n" + wrap("", "Matched from "+p.FolderName(base)+":") + "\n")
		for _, rule := range shown {
			if rule.file.Base == base {
				p.text.WriteString(rule.line + p.takenBack(rule))
			}
		}
	}
	if rest := len(p.unmatched) - len(shown); rest > 0 {
		p.text.WriteString("\nAnd " + display.Number(rest) + " more, which the manifest lists (`why --json`).\n")
	}
}

// takenBack returns a nested item if it is a negation that keeps a rule from matching.
func (p *page) takenBack(rule *ruleText) string {
	patterns := rule.file.Patterns
	if len(p.targets) != 1 || p.targets[0].Folder || !slices.ContainsFunc(patterns, isNegation) {
		return ""
	}
	rel, inside := source.Rel(rule.file.Base, p.targets[0].Path)
	if !inside || rel == "" {
		return ""
	}
	matches := rule.singly.Must(func() *glob.Set {
		rules := make([][]string, len(patterns))
		for i, pattern := range patterns {
			rules[i] = []string{strings.TrimPrefix(pattern.Text, "!")}
		}
		return glob.NewSet(rules)
	}).Match(rel)
	if len(matches) < 2 {
		return ""
	}
	first, last := patterns[matches[0].Rule], patterns[matches[len(matches)-1].Rule]
	if isNegation(first) || !isNegation(last) {
		return ""
	}
	return wrap("  - ", display.Code(first.Written)+" matches, but "+display.Code(last.Written)+" takes it back.")
}

func isNegation(p frontmatter.Pattern) bool { return strings.HasPrefix(p.Text, "!") }

// nearest returns the rules to show. Where there are too many, those whose
// patterns share most with the target's name are the likeliest to be asked about.
func nearest(rules []*ruleText, target string) []*ruleText {
	if len(rules) <= maxWaiting {
		return rules
	}
	type ranked struct{ index, shared int }
	target = strings.ToLower(target)
	ranks := make([]ranked, len(rules))
	for i, rule := range rules {
		ranks[i].index = i
		for _, word := range rule.words {
			if strings.Contains(target, word) {
				ranks[i].shared += len(word)
			}
		}
	}
	slices.SortFunc(ranks, func(a, b ranked) int { return cmp.Or(b.shared-a.shared, a.index-b.index) })
	shown := make([]*ruleText, maxWaiting)
	for i := range shown {
		shown[i] = rules[ranks[i].index]
	}
	return shown
}
