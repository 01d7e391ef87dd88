package check

import (
	"slices"
	"sync"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/syntax/glob"
)

// A matchCounter counts the files that each of many lists of patterns matches,
// in one pass over the files.
type matchCounter struct {
	lists   [][]string
	matches []*matchCount
}

// A matchCount is what one list of patterns matches. It is filled in by
// [matchCounter.run].
type matchCount struct {
	count int
	first string // From the repository's root.
}

// add registers a list of patterns, and returns where its result will be.
func (c *matchCounter) add(patterns ...string) *matchCount {
	result := new(matchCount)
	c.lists = append(c.lists, patterns)
	c.matches = append(c.matches, result)
	return result
}

// run matches the files below base, a folder from the repository's root.
func (c *matchCounter) run(files git.Tree, base string) {
	if c.lists == nil {
		return
	}
	set := glob.NewSet(c.lists)
	var merging sync.Mutex
	const filesPerTask = 1024
	lazy.Prefetch(slices.Collect(slices.Chunk(files.Below(base), filesPerTask)), func(files git.Tree) {
		counted := countMatches(set, files, base)
		merging.Lock()
		defer merging.Unlock()
		for list, part := range counted {
			total := c.matches[list]
			if total.count == 0 || part.first < total.first {
				total.first = part.first
			}
			total.count += part.count
		}
	})
}

// countMatches returns what each list matches among some files, by the list's index.
func countMatches(set *glob.Set, files git.Tree, base string) map[int]*matchCount {
	folders := map[string]*glob.DirMatcher{base: set.Root()}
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
	counted := make(map[int]*matchCount)
	for _, e := range files {
		dir, name := source.Split(e.Path)
		for _, m := range folderAt(dir).Match(name) {
			if counted[m.Rule] == nil {
				counted[m.Rule] = &matchCount{first: e.Path}
			}
			counted[m.Rule].count++
		}
	}
	return counted
}
