package check

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"claudemdfs/loader"
	"claudemdfs/loader/git"
	"claudemdfs/views/display"
)

// checkExcludes finds the project's excludes that match no file.
func (c *checker) checkExcludes() error {
	for _, exclude := range c.loader.Excludes() {
		// An absolute pattern is for one machine, of which a portable view knows nothing.
		if _, inside := c.rel(exclude.File); !inside || c.project.Portable && path.IsAbs(exclude.Pattern) || c.isUsed(exclude) {
			continue
		}
		if unlisted, err := c.isUnlisted("", exclude.Pattern); err != nil {
			return err
		} else if unlisted {
			continue
		}
		line, err := c.SettingLine(exclude.File, exclude.Pattern)
		if err != nil {
			return err
		}
		c.found(unmatchedExclude, exclude.File, line, "The exclude "+display.Code(exclude.Pattern)+" matches no instruction file in the repository.",
			excludeRemedy(exclude.Pattern))
	}
	return nil
}

// excludeRemedy names the causes that cannot be seen in an editor.
func excludeRemedy(pattern string) string {
	switch {
	case strings.ContainsRune(pattern, utf8.RuneError):
		return "Save the file as UTF-8."
	case !norm.NFC.IsNormalString(pattern):
		return "Its accents are separate characters (NFD), which match only a name stored that way: type them again."
	}
	return "Correct it, unless it is for files elsewhere; letter case counts."
}

func (c *checker) isUsed(exclude loader.Exclude) bool {
	return slices.ContainsFunc(c.survey.Decisions, func(d loader.Decision) bool {
		return d.Code == loader.Excluded && d.Pattern == exclude.Pattern
	}) || slices.ContainsFunc(c.files, func(e git.Entry) bool {
		return strings.HasSuffix(e.Path, ".md") && exclude.Match(c.abs(e.Path))
	})
}
