package reach

import (
	"iter"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
)

// A pattern is one pattern of a rule as its author wrote it. Its braces may expand to several.
type pattern struct {
	frontmatter.Pattern          // The first of the expansions.
	texts               []string // All of them, without any "!".
	negated             bool

	matched []string // The listed paths that texts match by themselves, sorted.
	// files is how many of those the rule reaches or, for a negation, how many it takes back.
	files int

	// elsewhere are the paths that the rule misses, but that the pattern would match
	// from another folder. otherFolders are those folders.
	elsewhere, otherFolders []string
}

func writtenPatterns(expanded []frontmatter.Pattern) (patterns []*pattern) {
	for i, p := range expanded {
		text, negated := strings.CutPrefix(p.Text, "!")
		if i == 0 || p.Written != expanded[i-1].Written {
			patterns = append(patterns, &pattern{Pattern: p, negated: negated})
		}
		last := patterns[len(patterns)-1]
		last.texts = append(last.texts, text)
	}
	return patterns
}

// countPatterns divides the rule's reach among its patterns. A file counts for each
// one that matches it.
func (r *Rule) countPatterns() {
	r.patterns = writtenPatterns(r.scoped[0].Patterns)
	lists := make([][]string, len(r.patterns))
	for i, p := range r.patterns {
		lists[i] = p.texts
	}
	set := glob.NewSet(lists)
	for _, f := range r.scoped {
		for path, i := range r.report.matches(set, f.Base) {
			r.patterns[i].matched = append(r.patterns[i].matched, path)
		}
	}
	for i, p := range r.patterns {
		slices.Sort(p.matched)
		p.matched = slices.Compact(p.matched)
		for _, path := range p.matched {
			matchesToo := func(earlier *pattern) bool { return !earlier.negated && has(earlier.matched, path) }
			if reached := has(r.paths, path); !p.negated && reached || p.negated && !reached && slices.ContainsFunc(r.patterns[:i], matchesToo) {
				p.files++
			}
		}
	}
}

func has(sorted []string, path string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}

// matches yields each listed path below base with each list of a set that matches it from there.
func (r *Report) matches(set *glob.Set, base string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		folders := make(map[string]*glob.DirMatcher) // By their path from the start folder.
		for _, path := range r.reach.Listing.Paths {
			dir, name := source.Split(path)
			folder, known := folders[dir]
			if !known {
				if rel, inside := source.Rel(base, source.Child(r.reach.Form.Dir, dir)); inside {
					folder = set.Folder(rel)
				}
				folders[dir] = folder
			}
			if folder == nil {
				continue
			}
			for _, m := range folder.Match(name) {
				if !yield(path, m.Rule) {
					return
				}
			}
		}
	}
}
