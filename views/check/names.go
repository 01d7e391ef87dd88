package check

import (
	"path"
	"strings"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/explain"
)

const rulesFolder = "/" + loader.DotClaude + "/rules/"

// checkNames finds the files that look like instructions by their names, and that
// the loader does not meet.
func (c *checker) checkNames() error {
	for _, e := range c.files.Below(c.start) {
		if !mayLookAlike(e.Path) {
			continue
		}
		file := c.abs(e.Path)
		holder, _, inRules := strings.Cut("/"+e.Path, rulesFolder)
		if c.loaded[file] || c.isSample(strings.TrimPrefix(holder, "/")) {
			continue
		}
		if inRules {
			// A portable view does not see an x.mdc that is yet to be added.
			if c.project.Portable && e.ID == "" && !strings.HasSuffix(file, ".md") {
				if err := c.decide(loader.Decision{Code: loader.NotARule, Path: file}); err != nil {
					return err
				}
			}
			continue
		}
		notes, err := c.LookAlike(file)
		if err != nil {
			return err
		}
		if notes != nil && !c.isAmongPages(e.Path) {
			c.add(notes...)
		}
	}
	return nil
}

// mayLookAlike spares most of a repository's files a closer look.
func mayLookAlike(rel string) bool {
	_, name := source.Split(rel)
	return strings.Contains(rel, loader.DotClaude) || len(name) >= len(loader.ClaudeName) &&
		(strings.EqualFold(name[:len("claude.")], "claude.") || strings.EqualFold(name, loader.AgentsName))
}

// isAmongPages reports whether a file lies beside others such as gemini.md and
// codex.md, so that it is a page about its subject.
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

// checkTracked finds the mistakes that only git's list shows.
func (c *checker) checkTracked() error {
	for _, e := range c.tracked {
		dir, name := source.Split(e.Path)
		switch {
		case name != loader.LocalName && e.Kind != source.Link || !c.isMet(dir):
		case name == loader.LocalName:
			c.found(committedLocal, c.abs(e.Path), 0, "It is committed, so one person's private instructions load for everyone.",
				"Remove it with `git rm --cached`, and add it to `.gitignore`.")
		case c.project.Portable && c.project.Commit == "" &&
			(name == loader.ClaudeName || name == loader.DotClaude || strings.Contains("/"+e.Path+"/", rulesFolder)):
			if err := c.checkCheckout(e.Path); err != nil {
				return err
			}
		}
	}
	return nil
}

// isMet reports whether a folder's files bear on a session in the start folder.
func (c *checker) isMet(dir string) bool {
	holder, _, _ := strings.Cut(c.abs(dir)+"/", "/"+loader.DotClaude+"/")
	holder = path.Clean(holder)
	return source.Within(holder, c.project.Dir) || source.Within(c.project.Dir, holder) && !c.isSample(dir)
}

// checkCheckout finds a link that this working tree has as text. A portable view
// follows it all the same, since a fresh clone would.
func (c *checker) checkCheckout(rel string) error {
	worktree, err := c.project.Worktree()
	if err != nil {
		return err
	}
	if kind, err := worktree.Source.Peek(source.Child(worktree.Root, rel)); kind != source.File {
		return err
	}
	if kind, err := c.project.Source.Peek(c.abs(rel)); kind != source.Link {
		return err
	}
	target, err := c.project.Source.ReadLink(c.abs(rel))
	if err == nil && !path.IsAbs(target) {
		c.add(explain.TextLink(c.abs(rel), target))
	}
	return err
}
