package check

import (
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/syntax/glob"
)

// A tally matches many lists of patterns against the files in one pass.
type tally struct {
	lists [][]string
	hits  []*hits
}

// hits is what one list matches, once the tally has run.
type hits struct {
	count int
	first string // From the repository's root.
}

func (t *tally) add(patterns ...string) *hits {
	h := new(hits)
	t.lists = append(t.lists, patterns)
	t.hits = append(t.hits, h)
	return h
}

// run matches the files below base, a folder from the repository's root.
func (t *tally) run(files git.Tree, base string) {
	if t.lists == nil {
		return
	}
	folders := map[string]*glob.DirMatcher{base: glob.NewSet(t.lists).Root()}
	var folderAt func(dir string) *glob.DirMatcher
	folderAt = func(dir string) *glob.DirMatcher {
		folder, ok := folders[dir]
		if !ok {
			above, name := source.Split(dir)
			folder = folderAt(above).Sub(name)
			folders[dir] = folder
		}
		return folder
	}
	for _, e := range files.Below(base) {
		dir, name := source.Split(e.Path)
		for _, m := range folderAt(dir).Match(name) {
			h := t.hits[m.Rule]
			h.count++
			if h.count == 1 {
				h.first = e.Path
			}
		}
	}
}
