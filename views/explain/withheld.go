package explain

import (
	"claudemdfs/loader"
	"claudemdfs/loader/decision"
)

// withheld words a file that the source does not show. An import or a link that
// other clones cannot follow is a mistake.
func (in *inspector) withheld(d loader.Decision, cause decision.Withheld, n Note, subject string) Note {
	switch cause.Reason {
	case decision.Filtered:
		return n.because("%s is withheld, because git stores it through a filter such as git-crypt or LFS.", subject).
			suggest("Claude Code reads the file on disk; the working tree's own view shows it.")
	case decision.NotMarkdown:
		return n.because("%s is withheld, because only Markdown files are shared from a folder outside git.", subject)
	case decision.Outside:
		if d.From == nil {
			return LinkLeavesRepository(n)
		}
		n = n.because("%s leads outside the repository's files, so other clones lack it, and here it may need approval.", subject).
			fix("Move the file into the repository, or the import into `CLAUDE.local.md`.")
	case decision.Ignored, decision.Untracked:
		if d.From == nil {
			return n.because("It links to %s, which git does not share, so a fresh clone loads nothing here.", in.quote(cause.LeadsTo)).
				fix("Commit that file, or remove the link.")
		}
		n = in.ImportNotShared(n, cause.LeadsTo)
	}
	if !in.isMeantAsImport(d.From, d.Mention) {
		n.Mistake = false
		return n.because("%s is withheld: it names nothing that git shares.", subject).suggest("It may be only prose.")
	}
	return n
}

// ImportNotShared fills in n for an import of a file that git ignores or does not track.
func (e *Explainer) ImportNotShared(n Note, file string) Note {
	return n.because("It imports %s, which git does not share, so a fresh clone loads nothing here.", e.quote(file)).
		fix("Commit the file, or move the import into `CLAUDE.local.md`.")
}

// LinkLeavesRepository fills in n for a link to something outside the repository.
func LinkLeavesRepository(n Note) Note {
	return n.because("It is a link that leaves the repository's files, so what it loads differs from one machine to the next.").
		fix("Put the file in the repository, and link to it by a relative path.")
}
