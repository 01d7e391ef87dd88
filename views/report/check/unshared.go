package check

import (
	"path"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/explain"
)

// checkOtherClonesHave finds a project file that loads on this machine, but that other clones lack.
func (c *checker) checkOtherClonesHave(f *loader.File) error {
	if _, inside := c.rel(f.Path); !inside || f.Layer != decision.Project || f.UnsafeLink {
		return nil
	}
	rel, inside := c.rel(f.Real)
	if !inside {
		c.add(explain.LinkLeavesRepository(explain.Note{Code: decision.CodeLinkOutside, Path: f.Path}))
		return nil
	}
	if f.Parent != nil && !c.exists(rel) {
		if ignored, err := c.form.Ignored(rel); ignored || err != nil {
			c.addAbout(rel, c.ImportNotShared(explain.Note{Code: decision.CodeImportIgnored, Path: f.Parent.Real, Line: f.Line}, f.Real))
			return err
		}
	}
	// The file may be a link, and git needs both that and what it leads to.
	dir, err := c.form.Source.Resolve(path.Dir(f.Path))
	if err != nil {
		return err
	}
	for _, file := range []string{source.Child(dir.Path, path.Base(f.Path)), f.Real} {
		if err := c.checkInGit(file); err != nil {
			return err
		}
	}
	return nil
}

// checkInGit reports a file that git does not track. A portable view has none.
func (c *checker) checkInGit(file string) error {
	rel, inside := c.rel(file)
	if !inside || c.tracked.Lookup(rel).Kind != source.Missing || c.isOfAnotherProject(rel) {
		return nil
	}
	repository, err := c.form.Snapshot().Git()
	if err != nil {
		return withoutGit(err)
	}
	ignored, err := repository.IsIgnored(rel)
	cause, remedy := "It loads here, but git does not track it, so other clones lack it.", "If the team should have it, run `git add` on it."
	if ignored {
		cause, remedy = "It loads here, but git ignores it, so other clones lack it.", "If the team should have it, run `git add --force` on it."
	}
	c.addMistake(decision.CodeNotInGit, file, 0, cause, remedy)
	return withoutGit(err)
}
