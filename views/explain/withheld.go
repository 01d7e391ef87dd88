package explain

import (
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
)

// withheld explains a file that the source does not show. An import or a link
// that other clones cannot follow is a mistake.
func (in *inspector) withheld(d loader.Decision, cause decision.Withheld, n Note, subject string) Note {
	switch cause.Reason {
	case decision.Filtered:
		return n.because("%s is withheld, because git stores it through a filter such as git-crypt or LFS.", subject).
			suggest("Claude Code reads the file on disk, which `claudemdfs prompt` shows.")
	case decision.NotMarkdown:
		return n.because("%s is withheld, because only Markdown files are shared from a folder outside git.", subject)
	case decision.Outside:
		if d.From == nil {
			return LinkLeavesRepository(n)
		}
		n = n.because("%s leads outside the repository, so other clones lack the file, and it loads only with approval.", subject).
			fix("Move the file into the repository. If it is only for you, import it from `CLAUDE.local.md` instead.")
	case decision.Ignored, decision.Untracked:
		if d.From == nil {
			return n.because("This is a link to %s, which is not in git, so a fresh clone loads nothing here.", in.quote(cause.LeadsTo)).
				fix("Commit that file, or remove the link.")
		}
		n = in.ImportNotShared(n, cause.LeadsTo)
	}
	if !in.isMeantAsImport(d.From, d.Mention) {
		n.Mistake = false
		return n.because("%s names nothing that is in git.", subject).suggest("It may not be meant as an import.")
	}
	return n
}

// ImportNotShared fills in n for an import of a file that git ignores or does not track.
func (e *Explainer) ImportNotShared(n Note, file string) Note {
	n = n.because("This line imports %s, which is not in git, so a fresh clone loads nothing here.", e.quote(file))
	if strings.Contains(path.Base(file), ".local.") {
		return n.suggest("Its name suggests that each user may add their own.")
	}
	return n.fix("If the file is only for you, move the import into `CLAUDE.local.md`. If it is for everyone, commit the file.")
}

// LinkLeavesRepository fills in n for a link to something outside the repository.
func LinkLeavesRepository(n Note) Note {
	return n.because("This link leads outside the repository, so what it loads differs from one machine to the next.").
		fix("Put the file in the repository, and link to it by a relative path.")
}
