package reach

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/syntax/glob"
)

// moveDepth is how many commits are searched for moves, so that the answer takes no
// longer for an old repository.
const moveDepth = 1000

// A move is a file that the rule misses, but that a pattern matched at an earlier path.
type move struct {
	git.Move        // With paths from the repository's root.
	path     string // Where it is, from the start folder.
	pattern  *pattern
}

// findOtherFolders finds the files that each pattern would match from another folder.
// What lies outside the rule's own folder counts only for a pattern that matches
// nothing, since to leave it out is the purpose of a nested rule.
func (r *Rule) findOtherFolders() {
	root, lists := r.report.reach.Form.Root, make([][]string, len(r.patterns))
	alone := make([]*glob.Set, len(r.patterns))
	for i, p := range r.patterns {
		if !p.Negated() {
			lists[i], alone[i] = glob.FromAnyFolder(p.Globs), glob.NewSet([][]string{p.Globs})
		}
	}
	for path, i := range r.report.matches(glob.NewSet(lists), root) {
		p, abs := r.patterns[i], source.Child(r.report.reach.Form.Dir, path)
		isAbove := func(f *loader.File) bool { return source.Within(f.Base, abs) }
		if has(r.paths, path) || has(p.matched, path) || len(p.matched) > 0 && !slices.ContainsFunc(r.scoped, isAbove) {
			continue
		}
		if folder, found := folderToMatchFrom(alone[i], root, abs); found {
			p.elsewhere, p.otherFolders = append(p.elsewhere, path), append(p.otherFolders, folder)
		}
	}
}

// folderToMatchFrom returns the outermost folder, at or below root, from which a set
// matches a file.
func folderToMatchFrom(set *glob.Set, root, file string) (string, bool) {
	rel, _ := source.Rel(root, file)
	for more := true; more; _, rel, more = strings.Cut(rel, "/") {
		if len(set.Match(rel)) > 0 {
			return cmp.Or(strings.TrimSuffix(strings.TrimSuffix(file, rel), "/"), "/"), true
		}
	}
	return "", false
}

// findMoves finds the files that the rule would reach, had they not been moved. Without
// git, or before the first commit, there are none.
func (r *Rule) findMoves() error {
	form := r.report.reach.Form
	head, err := form.Snapshot().Commit(cmp.Or(form.Commit, "HEAD"))
	if errors.Is(err, git.ErrUnavailable) || errors.Is(err, git.ErrUnknownRevision) {
		return nil
	} else if err != nil {
		return err
	}
	repository, err := form.Snapshot().Git()
	if err != nil {
		return err
	}
	whole := glob.NewSet([][]string{r.scoped[0].Globs()})
	deciding := func(fromRoot string) *pattern {
		for _, f := range r.scoped {
			if rel, inside := source.Rel(f.Base, source.Child(form.Root, fromRoot)); inside && rel != "" {
				if matches := whole.Match(rel); len(matches) > 0 {
					written := f.Patterns[matches[0].Pattern].Written
					return r.patterns[slices.IndexFunc(r.patterns, func(p *pattern) bool { return p.Written == written })]
				}
			}
		}
		return nil
	}
	moves, err := repository.RecentMoves(head, form.Commit == "", moveDepth, func(path string) bool { return deciding(path) != nil })
	for _, m := range moves {
		listing := r.report.reach.Listing
		if path, inside := listing.Path(m.To); inside && has(listing.Paths, path) && deciding(m.To) == nil {
			r.moved = append(r.moved, move{m, path, deciding(m.From)})
		}
	}
	return err
}
