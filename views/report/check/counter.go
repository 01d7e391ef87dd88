package check

import (
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/syntax/glob"
)

// A matchCounter counts the files that each of many lists of patterns matches,
// in one pass over the files.
type matchCounter struct {
	lists   [][]string
	matches []*matches
}

// matches is what one list of patterns matches. It is filled in by
// [matchCounter.run].
type matches struct {
	count int
	first string // From the repository's root.
}

// add registers a list of patterns, and returns where its result will be.
func (c *matchCounter) add(patterns ...string) *matches {
	result := new(matches)
	c.lists = append(c.lists, patterns)
	c.matches = append(c.matches, result)
	return result
}

// run matches the files below base, a folder from the repository's root.
func (c *matchCounter) run(files git.Tree, base string) {
	if c.lists == nil {
		return
	}
	folders := map[string]*glob.DirMatcher{base: glob.NewSet(c.lists).Root()}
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
			result := c.matches[m.Rule]
			result.count++
			if result.count == 1 {
				result.first = e.Path
			}
		}
	}
}
