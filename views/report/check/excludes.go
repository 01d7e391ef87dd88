package check

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source/git"
)

// checkExcludes finds the project's excludes that match no file.
func (c *checker) checkExcludes() error {
	for _, exclude := range c.loader.Policy().Excludes {
		// An absolute pattern is for one machine, of which a portable view knows nothing.
		if _, inside := c.rel(exclude.File); !inside || c.form.Portable && path.IsAbs(exclude.Pattern) || c.isUsed(exclude) {
			continue
		}
		unlisted, err := c.targetsUnlistedFiles("", exclude.Pattern)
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
		c.add(n)
	}
	return nil
}

// isUsed reports whether an exclude has stopped a file from loading, or matches
// some Markdown file.
func (c *checker) isUsed(exclude policy.Exclude) bool {
	return slices.ContainsFunc(c.reachable.Decisions, func(d loader.Decision) bool {
		excluded, ok := d.Cause.(decision.Excluded)
		return ok && excluded.Pattern == exclude.Pattern
	}) || slices.ContainsFunc(c.files, func(e git.Entry) bool {
		return strings.HasSuffix(e.Path, ".md") && exclude.Match(c.abs(e.Path))
	})
}
