package check

import (
	"path"
	"strings"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

const rulesFolder = "/" + loader.RulesFolder + "/"

// checkNames finds the files that are named almost like instruction files, and
// that Claude Code therefore never looks at.
func (c *checker) checkNames() error {
	for _, e := range c.files.Below(c.start) {
		if !mayBeMisnamed(e.Path) {
			continue
		}
		file := c.abs(e.Path)
		// To load only for reads inside .claude is as good as not to load.
		loads := c.loaded[file] != nil && path.Base(c.loaded[file].Base) != loader.DotClaude
		// The loader has a decision on every file in a rules folder.
		if loads || c.isSample(e.Path) || strings.Contains("/"+e.Path, rulesFolder) {
			continue
		}
		notes, err := c.Misnamed(file)
		if err != nil {
			return err
		}
		if notes != nil && !c.isAmongPages(e.Path) {
			c.add(notes...)
		}
	}
	return nil
}

// mayBeMisnamed is a quick test that rules out most of a repository's files.
func mayBeMisnamed(rel string) bool {
	hasPrefix := func(name, prefix string) bool {
		return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
	}
	for name := range strings.SplitSeq(rel, "/") {
		if hasPrefix(name, loader.DotClaude) || hasPrefix(name, "claude.") || hasPrefix(name, loader.AgentsName) {
			return true
		}
	}
	return false
}

// isAmongPages reports whether a file is beside others such as gemini.md and
// codex.md. It is then a page of documentation about Claude, and not
// instructions.
func (c *checker) isAmongPages(rel string) bool {
	dir, own := source.Split(rel)
	if dir == c.start || path.Base(dir) == loader.DotClaude || !strings.HasSuffix(own, ".md") {
		return false
	}
	for _, name := range c.files.Names(dir) {
		if name != own && strings.HasSuffix(name, ".md") && !strings.EqualFold(name, "readme.md") &&
			strings.ContainsFunc(strings.TrimSuffix(name, ".md"), unicode.IsLower) {
			return true
		}
	}
	return false
}
