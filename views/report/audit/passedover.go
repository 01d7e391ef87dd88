package audit

import (
	"errors"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// readPassedOver sets the text and the size of a file that the loader passes over.
func (i *Instruction) readPassedOver(form *repo.Form) error {
	if !i.mayBeShown(form) {
		return nil
	}
	text, err := form.Source.ReadFile(i.Real, loader.MaxFileSize)
	switch large, isLarge := errors.AsType[*source.TooLargeError](err); {
	case isLarge:
		i.Bytes = int(large.Size)
	case err == nil:
		i.Text, i.Bytes = text, len(text)
	case !source.IsRefusal(err):
		return err
	}
	return nil
}

// mayBeShown reports whether a file that is passed over can be taken for instructions.
// An import or a link can name anything on the machine, such as a key, and what
// Claude Code refuses to read must not show up in a search.
func (i *Instruction) mayBeShown(form *repo.Form) bool {
	switch i.Decision.Cause.(type) {
	case decision.Denied, decision.RefusedType:
		return false
	}
	rel, inRepository := source.Rel(form.Root, i.Real)
	return loader.IsMarkdown(i.Real) || inRepository && !source.InGitDir(rel)
}
