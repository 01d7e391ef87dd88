package check

import (
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/explain"
)

// checkTracked finds the mistakes that only git's index shows.
func (c *checker) checkTracked() error {
	for _, e := range c.tracked {
		dir, name := source.Split(e.Path)
		if matters := name == loader.LocalName || e.Kind == source.Link; !matters || !c.isInScope(dir) {
			continue
		}
		switch {
		case name == loader.LocalName:
			c.addMistake(decision.CodeCommittedLocal, c.abs(e.Path), 0, "This file is committed, so one person's private instructions load for everyone.",
				"Remove it with `git rm --cached`, and add it to `.gitignore`.")
		case (c.form.Commit == "" || c.options.checkLinksOnDisk) &&
			(name == loader.ClaudeName || name == loader.DotClaude || strings.Contains("/"+e.Path+"/", rulesFolder)):
			if err := c.checkLinkAsText(e.Path); err != nil {
				return err
			}
		}
	}
	return nil
}

// isInScope reports whether a session in the start folder can load instructions
// from dir: it is a parent of the start folder, or below it.
func (c *checker) isInScope(dir string) bool {
	owner, _, _ := strings.Cut(c.abs(dir)+"/", "/"+loader.DotClaude+"/")
	owner = path.Clean(owner)
	return source.Within(owner, c.form.Dir) || source.Within(c.form.Dir, owner) && !c.isSample(dir)
}

// checkLinkAsText finds a symbolic link that git has checked out as a text file.
// The loader cannot see this in a portable view, which follows the link as a
// fresh clone would.
func (c *checker) checkLinkAsText(rel string) error {
	worktree, err := c.form.Worktree()
	if err != nil {
		return err
	}
	if kind, err := worktree.Source.Peek(source.Child(worktree.Root, rel)); kind != source.File {
		return err
	}
	if kind, err := c.form.Source.Peek(c.abs(rel)); kind != source.Link {
		return err
	}
	target, err := c.form.Source.ReadLink(c.abs(rel))
	if err == nil && !path.IsAbs(target) {
		c.add(explain.LinkAsText(c.abs(rel), target))
	}
	return err
}
