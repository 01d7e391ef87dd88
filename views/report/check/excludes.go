package check

import (
	"index/suffixarray"
	"path"
	"slices"
	"strings"
	"sync"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
)

// checkExcludes finds the project's excludes that have stopped no file from loading,
// and match no Markdown file.
func (c *checker) checkExcludes() error {
	used := make(map[string]bool)
	for _, d := range c.reachable.Decisions {
		if excluded, ok := d.Cause.(decision.Excluded); ok {
			used[excluded.Pattern] = true
		}
	}
	markdownFiles := sync.OnceValue(c.indexMarkdownFiles)
	for _, exclude := range c.loader.Policy().Excludes {
		// An absolute pattern is for one machine, of which a portable view knows nothing.
		if _, inside := c.rel(exclude.File); !inside || c.form.Portable && path.IsAbs(exclude.Pattern) ||
			used[exclude.Pattern] || markdownFiles().hasMatch(exclude) {
			continue
		}
		unlisted, err := c.isForUnlistedFiles("", exclude.Pattern)
		if err != nil {
			return err
		}
		if unlisted {
			continue
		}
		n, err := c.UnmatchedExclude(exclude)
		if err != nil {
			return err
		}
		c.addAbout(exclude.Pattern, n)
	}
	return nil
}

// fewExcludes is how many can be tried on every file in the time that an index takes to build.
const fewExcludes = 32

// A pathIndex finds the paths that hold a text, so that many excludes need not each
// be tried on every file.
type pathIndex struct {
	paths  []string
	starts []int              // Of each path in the indexed text.
	index  *suffixarray.Index // Nil if there are few excludes.
}

func (c *checker) indexMarkdownFiles() *pathIndex {
	x := new(pathIndex)
	var text []byte
	for _, e := range c.files {
		if strings.HasSuffix(e.Path, ".md") {
			x.paths, x.starts = append(x.paths, c.abs(e.Path)), append(x.starts, len(text))
			text = append(text, c.abs(e.Path)...)
		}
	}
	if len(c.loader.Policy().Excludes) > fewExcludes {
		x.index = suffixarray.New(text)
	}
	return x
}

func (x *pathIndex) hasMatch(exclude policy.Exclude) bool {
	if x.index == nil {
		return slices.ContainsFunc(x.paths, exclude.Match)
	}
	// One rare text that a match must hold leaves few paths to try.
	const rare = 64
	for _, literal := range exclude.Literals() {
		if offsets := x.index.Lookup([]byte(literal), rare); len(offsets) < rare {
			return slices.ContainsFunc(offsets, func(offset int) bool {
				after, _ := slices.BinarySearch(x.starts, offset+1)
				return exclude.Match(x.paths[after-1])
			})
		}
	}
	return slices.ContainsFunc(x.paths, exclude.Match)
}
