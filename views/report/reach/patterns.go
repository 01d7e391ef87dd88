package reach

import (
	"iter"
	"slices"

	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
)

// A pattern is one of a rule's patterns, with the files that it matches.
type pattern struct {
	frontmatter.WrittenPattern

	matched []string // The listed paths that its globs match by themselves, sorted.
	// files is how many of those the rule reaches or, for a negation, how many it takes back.
	files int

	// elsewhere are the paths that the rule misses, but that the pattern would match
	// from another folder. otherFolders are those folders.
	elsewhere, otherFolders []string
}

// countPatterns divides the rule's reach among its patterns. A file counts for each
// one that matches it.
func (r *Rule) countPatterns() {
	var lists [][]string
	for _, written := range frontmatter.AsWritten(r.scoped[0].Patterns) {
		r.patterns, lists = append(r.patterns, &pattern{WrittenPattern: written}), append(lists, written.Globs)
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
			matchesToo := func(earlier *pattern) bool { return !earlier.Negated() && has(earlier.matched, path) }
			switch reached := has(r.paths, path); {
			case !p.Negated() && reached:
				p.files++
			case p.Negated() && !reached && slices.ContainsFunc(r.patterns[:i], matchesToo):
				p.files++ // The negation takes it back.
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
