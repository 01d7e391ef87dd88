package explain

import (
	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// outsideStart explains a target that is outside the start folder, or links out of it.
func (in *inspector) outsideStart(cause decision.OutsideStart, n Note) Note {
	const effect = "A read there adds no CLAUDE.md and none of the start folder's rules."
	if _, inOtherCase := source.RelFold(in.loader.Dir(), cause.LeadsTo); inOtherCase {
		return n.because("This path spells the start folder in another letter case, so no nested CLAUDE.md loads.").
			suggest("Write the path relative to the start folder.")
	}
	if cause.LeadsTo != n.Path {
		return n.because("This path is a link to %s, which is outside the start folder. Reading it adds instructions "+
			"only if that is in a folder of `--add-dir`.", in.quote(cause.LeadsTo)).
			suggest("Start Claude Code in a folder that holds both.")
	}
	if realPath := in.resolve(n.Path).Path; source.Within(in.form.Dir, realPath) {
		return n.because("This path links to %s, but Claude Code goes by the path as it is written, which is outside "+
			"the start folder. %s", in.quote(realPath), effect).suggest("Read %s instead.", in.quote(realPath))
	}
	if !in.loader.Policy().InWorkingDir(n.Path) {
		return n.because("This path is outside the start folder. A read there adds no instructions, whatever their patterns.").
			suggest("Start Claude Code in a folder that holds it.")
	}
	return n.because("This path is outside the start folder. %s", effect).suggest("Start Claude Code in a folder that holds it.")
}

// external explains an import or a linked rule that needs approval.
func (in *inspector) external(d loader.Decision, cause decision.External, n Note, subject string) Note {
	n = n.because("%s leads outside the start folder, to %s, so it loads only with approval.", subject, in.quote(cause.LeadsTo)).
		fix("%s", in.view.approval())
	switch {
	case d.From != nil && isOnlyAnImport(d.From) && source.Within(in.form.Root, cause.LeadsTo):
		return n.fix("Replace this file with a symbolic link to %s, which needs no approval.", linkTarget(d.From.Real, cause.LeadsTo))
	case d.From == nil && in.isFolder(d.Path):
		n.Remedy += " Its rules with `paths:` do not load even then."
	}
	return n
}

// externalOnRead explains a file outside the start folder that only a read could add.
func (in *inspector) externalOnRead(d loader.Decision, cause decision.ExternalOnRead, n Note, subject string) Note {
	const never = "%s leads outside the start folder, to %s. A read adds nothing from there, even with approval."
	switch {
	case d.From != nil && source.Within(in.form.Root, cause.LeadsTo):
		return n.because(never, subject, in.quote(cause.LeadsTo)).
			fix("Start Claude Code in a folder that holds that file, or copy its text here.")
	case d.From != nil:
		return n.because(never, subject, in.quote(cause.LeadsTo)).fix("Move that file inside the start folder, or copy its text here.")
	case d.File != nil:
		n.Path = d.File.Spelled
	}
	return n.because("This rule can be added only by a read, and a link leads from it to %s, outside the start folder. "+
		"A read adds nothing from there, even with approval.", in.quote(cause.LeadsTo)).
		fix("Replace the link with a copy. For your own use, you can link from `~/.claude/rules/` instead.")
}

// mainCheckout explains a project file in the folder that has a worktree's git
// directory. That folder may be the main checkout, or only hold a bare repository.
func (in *inspector) mainCheckout(cause decision.MainCheckout, n Note, subject string) Note {
	n = n.because("%s is outside this worktree, but inside the folder that holds the repository's `.git`. "+
		"Claude Code skips project instructions there.", subject)
	own := in.quote(cause.Replacement)
	switch {
	case !in.resolve(cause.Replacement).Exists():
		return n.suggest("The worktree has no %s of its own.", own)
	case in.isFolder(n.Path):
		return n.suggest("The worktree has its own %s.", own)
	case in.text(n.Path) == in.text(cause.Replacement):
		return n.suggest("The worktree's own %s has the same text.", own)
	}
	return n.suggest("The worktree's own %s has different text. For text that every worktree here should load, use %s.",
		own, in.quote(source.Child(loader.FolderOf(n.Path), loader.LocalName)))
}
