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
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// maxNegations is how many negations of one rule are tested for having no
// effect. Each test matches a copy of the rule against every file.
const maxNegations = 16

// A rule is a scoped file, with the files that it matches.
type rule struct {
	*loader.File
	base      string // From the repository's root.
	matches   *matchCount
	patterns  []countedPattern
	isGarbled bool // It has a garbled-pattern finding.
}

// A countedPattern is one of a rule's patterns, with the files that it matches.
type countedPattern struct {
	frontmatter.WrittenPattern

	alone    *matchCount // What its globs match by themselves.
	anywhere *matchCount // What they would match with "**/" in front. Set only if the rule matches nothing.
	without  *matchCount // For a negation, what the rule would match without it. May be nil.
}

// isProjectRule reports whether f is a scoped rule of the project. Only those
// are expected to match its files: a user's rules are for other projects too.
func isProjectRule(f *loader.File) bool { return f.Scoped() && f.Layer == decision.Project }

// checkRules finds the rules and the patterns that match no file.
func (c *checker) checkRules() error {
	var rules []*rule
	counters := make(map[string]*matchCounter)
	for _, f := range c.reachable.Files {
		if base, inside := c.rel(f.Base); isProjectRule(f) && inside {
			if counters[base] == nil {
				counters[base] = new(matchCounter)
			}
			rules = append(rules, newRule(f, base, counters[base]))
		}
	}
	for base, counter := range counters {
		counter.run(c.files, base)
	}
	rules = c.withoutThoseLoadingElsewhere(rules)
	var elsewhere matchCounter
	for _, r := range rules {
		for i, p := range r.patterns {
			if r.matches.count == 0 && !p.Negated() {
				r.patterns[i].anywhere = elsewhere.add(glob.FromAnyFolder(p.Globs)...)
			}
		}
	}
	elsewhere.run(c.files, "")
	garbled := make(map[string]bool)
	for _, m := range c.mistakes {
		garbled[m.Path] = garbled[m.Path] || m.Code == decision.CodeGarbledPattern
	}
	for _, r := range rules {
		r.isGarbled = garbled[r.Real]
		if err := c.checkRule(r); err != nil {
			return err
		}
	}
	return nil
}

// withoutThoseLoadingElsewhere removes the rules that match nothing in one folder, but
// whose file loads by another link or import. Many folders may share one file.
func (c *checker) withoutThoseLoadingElsewhere(rules []*rule) []*rule {
	loads := make(map[string]bool) // By real path.
	for _, f := range c.reachable.Files {
		loads[f.Real] = loads[f.Real] || !isProjectRule(f)
	}
	for _, r := range rules {
		loads[r.Real] = loads[r.Real] || r.matches.count > 0
	}
	return slices.DeleteFunc(rules, func(r *rule) bool { return r.matches.count == 0 && loads[r.Real] })
}

// newRule registers with counter everything that checkRule needs counted for f.
func newRule(f *loader.File, base string, counter *matchCounter) *rule {
	r := &rule{File: f, base: base, matches: counter.add(f.Globs()...)}
	negations, from := 0, 0 // from is the index in f.Patterns of p's first expansion.
	for _, written := range frontmatter.AsWritten(f.Patterns) {
		p := countedPattern{WrittenPattern: written, alone: r.matches}
		if p.Negated() || len(p.Globs) < len(f.Patterns) {
			p.alone = counter.add(p.Globs...)
		}
		if p.Negated() && negations < maxNegations {
			p.without = counter.add(slices.Delete(f.Globs(), from, from+len(p.Globs))...)
			negations++
		}
		r.patterns = append(r.patterns, p)
		from += len(p.Globs)
	}
	return r
}

// checkRule reports a rule that matches nothing, or else its patterns that have
// no effect.
func (c *checker) checkRule(r *rule) error {
	var unmatched []countedPattern
	canLoad := r.matches.count > 0
	for _, p := range r.patterns {
		if p.alone.count > 0 {
			continue
		}
		unlisted, err := c.isForUnlistedFiles(r.base, p.Written)
		if err != nil {
			return err
		}
		if _, dead := explain.DeadPattern(r.File, p.Pattern); dead || !unlisted {
			unmatched = append(unmatched, p)
		} else if !p.Negated() {
			canLoad = true
		}
	}
	if !canLoad {
		if !r.isGarbled { // That would be the cause, and has its own finding.
			c.addUnmatchedRule(r)
		}
		return nil
	}
	for _, p := range unmatched {
		c.addUnmatchedPattern(r, p)
	}
	for _, p := range r.patterns {
		if p.without != nil && p.alone.count > 0 && p.without.count == r.matches.count {
			c.addAbout(p.Written, mistakeNote(decision.CodeIdleNegation, r.Real, p.Line, display.Code(p.Written)+" has no effect: a negation excludes only what an earlier "+
				"pattern matched, and nothing inside a folder that has matched.", "Put it last, after patterns that name files, as `src/**/*.ts` does."))
		}
	}
	return nil
}

// isForUnlistedFiles reports whether a pattern is meant for files that are not
// in c.files: those that git ignores, or those of a submodule.
func (c *checker) isForUnlistedFiles(base, pattern string) (bool, error) {
	pattern = strings.TrimPrefix(pattern, "!")
	for dir := path.Join(base, explain.LiteralFolder(pattern)); dir != "" && dir != "."; dir, _ = source.Split(dir) {
		if c.files.Lookup(dir).Kind == source.Submodule {
			return true, nil
		}
	}
	// Make up a path that the pattern matches, and ask whether git ignores what is in it.
	sample := path.Join(base, strings.NewReplacer("**/", "", "**", "x", "*", "x").Replace(strings.TrimPrefix(pattern, "/")))
	if sample == "." || !fs.ValidPath(sample) {
		return false, nil
	}
	return c.form.Ignored(sample + "/x")
}
