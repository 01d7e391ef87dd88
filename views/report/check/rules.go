package check

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// maxNegations is how many negations of one rule are tried. Each costs a copy of the rule.
const maxNegations = 16

// A rule is a scoped file, with what it matches.
type rule struct {
	*loader.File
	base  string // From the repository's root.
	hits  *hits
	items []item
}

// An item is one pattern as it is written, which braces may make several.
type item struct {
	frontmatter.Pattern // The first.
	negated             bool
	texts               []string // With no "!".

	alone    *hits // What texts match,
	anywhere *hits // and would below any folder. Only for a rule that matches nothing.
	without  *hits // What the rule would match but for this negation; may be nil.
}

// isJudged reports whether a file's patterns are held against the repository.
// The user's own rules are meant for other projects too.
func isJudged(f *loader.File) bool { return f.Scoped() && f.Layer == decision.Project }

// checkRules finds the rules and the patterns that match no file.
func (c *checker) checkRules() error {
	var rules []*rule
	tallies := make(map[string]*tally)
	for _, f := range c.reachable.Files {
		if base, inside := c.rel(f.Base); isJudged(f) && inside {
			if tallies[base] == nil {
				tallies[base] = new(tally)
			}
			rules = append(rules, newRule(f, base, tallies[base]))
		}
	}
	for base, t := range tallies {
		t.run(c.files, base)
	}
	var elsewhere tally
	for _, r := range rules {
		for i, p := range r.items {
			if r.hits.count == 0 && !p.negated {
				r.items[i].anywhere = elsewhere.add(belowAnyFolder(p.texts)...)
			}
		}
	}
	elsewhere.run(c.files, "")
	for _, r := range rules {
		if err := c.checkRule(r); err != nil {
			return err
		}
	}
	return nil
}

func newRule(f *loader.File, base string, t *tally) *rule {
	r := &rule{File: f, base: base, hits: t.add(f.Globs()...)}
	negations := 0
	for from, to := 0, 0; from < len(f.Patterns); from = to {
		p := item{Pattern: f.Patterns[from], negated: strings.HasPrefix(f.Patterns[from].Text, "!")}
		for ; to < len(f.Patterns) && f.Patterns[to].Written == p.Written; to++ {
			p.texts = append(p.texts, strings.TrimPrefix(f.Patterns[to].Text, "!"))
		}
		p.alone = r.hits
		if p.negated || to-from < len(f.Patterns) {
			p.alone = t.add(p.texts...)
		}
		if p.negated && negations < maxNegations {
			p.without = t.add(slices.Delete(f.Globs(), from, to)...)
			negations++
		}
		r.items = append(r.items, p)
	}
	return r
}

func belowAnyFolder(patterns []string) []string {
	below := make([]string, len(patterns))
	for i, pattern := range patterns {
		below[i] = "**/" + strings.TrimPrefix(pattern, "/")
	}
	return below
}

func (c *checker) checkRule(r *rule) error {
	var missed []item
	live := r.hits.count > 0
	for _, p := range r.items {
		if p.alone.count > 0 {
			continue
		}
		unlisted, err := c.isUnlisted(r.base, p.Written)
		if err != nil {
			return err
		}
		if _, dead := explain.Dead(r.File, p.Pattern); dead || !unlisted {
			missed = append(missed, p)
		} else if !p.negated {
			live = true
		}
	}
	if !live {
		// A garbled pattern is the cause, and has its own finding.
		if !slices.ContainsFunc(c.notes, func(n explain.Note) bool { return n.Code == decision.CodeGarbledPattern && n.Path == r.Real }) {
			c.add(c.unmatched(r))
		}
		return nil
	}
	for _, p := range missed {
		if n, dead := explain.Dead(r.File, p.Pattern); dead {
			c.add(n)
		} else if p.negated {
			c.found(decision.CodeIdleNegation, r.Real, p.Line, display.Code(p.Written)+" has no effect: it matches no file.", "Correct it or remove it.")
		} else {
			c.found(decision.CodeDeadPattern, r.Real, p.Line, display.Code(p.Written)+" matches no file, though the rule's other patterns do.",
				"Correct it, unless it is for files to come.")
		}
	}
	for _, p := range r.items {
		if p.without != nil && p.alone.count > 0 && p.without.count == r.hits.count {
			c.found(decision.CodeIdleNegation, r.Real, p.Line, display.Code(p.Written)+" has no effect: a negation takes back only what an earlier "+
				"pattern matched, and nothing below a folder that has matched.", "Put it last, after patterns that name files, as `src/**/*.ts` does.")
		}
	}
	return nil
}

// isUnlisted reports whether a pattern is after files that the list leaves out:
// those that git ignores, or those of a submodule.
func (c *checker) isUnlisted(base, pattern string) (bool, error) {
	pattern = strings.TrimPrefix(pattern, "!")
	for dir := path.Join(base, explain.FixedFolder(pattern)); dir != "" && dir != "."; dir, _ = source.Split(dir) {
		if c.files.Lookup(dir).Kind == source.Submodule {
			return true, nil
		}
	}
	sample := path.Join(base, strings.NewReplacer("**/", "", "**", "x", "*", "x").Replace(strings.TrimPrefix(pattern, "/")))
	if sample == "." || !fs.ValidPath(sample) {
		return false, nil
	}
	return c.project.Ignored(sample + "/x")
}
