package explain

import (
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// Decision words why something did not load. For an import, the note's place is
// the mention.
func (e *Explainer) Decision(d loader.Decision) (Note, error) {
	p := &probe{Explainer: e}
	n, subject := Note{Code: d.Code, Path: d.Path, Line: d.Line}, "It"
	if d.From != nil {
		n.Path, subject = d.From.Real, e.code(d.Path)
	}
	if d.Mention != "" {
		subject = e.Mention(d.Mention)
	}
	n = p.decision(d, n, subject)
	return n, p.err
}

// decision fills in n. The subject is what did not load, to open a sentence.
func (p *probe) decision(d loader.Decision, n Note, subject string) Note {
	switch d.Code {
	case loader.Scoped:
		return n.because("%s waits for a read that matches %s, from %s.", subject, allPatterns(d.File), p.Folder(d.File.Base))
	case loader.NotMatched:
		return n.because("%s does not load: no match for %s, from %s.", subject, allPatterns(d.File), p.Folder(d.File.Base))
	case loader.Duplicate:
		if d.Other == d.Path {
			return n.because("%s was reached before, and a file counts once.", subject)
		}
		return n.because("%s is the same file as %s, and a file counts once.", subject, p.code(d.Other))
	case loader.SameText:
		return n.because("%s has the same text as %s, which loads in its place.", subject, p.code(d.Other))
	case loader.MainCheckout:
		return n.because("%s is the main checkout's copy. The worktree's own %s takes its place.",
			subject, p.code(path.Join(d.Other, relative(homeOf(d.Path), d.Path))))
	case loader.IsTarget:
		return n.because("%s is the file being read, so it is not added as well.", subject)
	case loader.Empty:
		return n.because("%s has no text once frontmatter and comments are removed.", subject)
	case loader.SwitchedOff:
		if d.Layer == 0 {
			return n.because("Reading it adds nothing: %s.", prose(d.Detail))
		}
		return n.because("%s is switched off: %s.", subject, prose(d.Detail))
	case loader.OutsideStart:
		return p.outsideStart(d, n)
	case loader.HiddenAgents:
		return p.hiddenAgents(d, n)
	case loader.NotARule:
		return p.notARule(n)
	case loader.Excluded, loader.Denied, loader.SettingsIgnored, loader.RelativeExclude, loader.UnsupportedExclude:
		return p.setting(d, n, subject)
	case loader.MissingImport, loader.MalformedImport, loader.TooDeep, loader.RefusedType, loader.Cycle,
		loader.NULInImport, loader.External, loader.ExternalOnRead:
		return p.refusedImport(d, n, subject)
	}
	return p.unread(d, n, subject)
}

// unread words the decisions about something that cannot be read.
func (p *probe) unread(d loader.Decision, n Note, subject string) Note {
	switch d.Code {
	case loader.TooLarge:
		size := "is"
		if !p.project.Portable { // The size counts line ends, which differ between clones.
			size = "has " + display.Count(int(d.Size), "byte") + ", which is"
		}
		return n.because("%s %s over 4 MiB, so Claude Code skips all of it.", subject, size).mend("Split it or shorten it.")
	case loader.OverLimit:
		limit, remedy, _ := strings.Cut(d.Detail, "; ")
		return n.because("%s is past a limit of claudemdfs, so no prompt can be built: %s.", subject, prose(limit)).
			mend("To mend it, %s.", remedy)
	case loader.BrokenLink:
		return n.because("%s is a link to %s, which is missing or a loop, so nothing loads.", subject, p.code(d.Other)).
			mend("Point the link at a file that exists, or remove it.")
	case loader.NotAFile:
		n = n.because("%s is a folder or a special file, so nothing loads.", subject)
		if d.From != nil { // Authors point at folders in prose.
			return n.advise("Import each file by name.")
		}
		return n.mend("Put a regular file in its place.")
	case loader.Unreadable:
		return n.because("%s cannot be read, so nothing loads.", subject).mend("Change its permissions.")
	case loader.OwnOutput:
		return n.because("%s lies in a claudemdfs mount or export, which is never read back.", subject).
			advise("Claude Code would read it: name the original instead.")
	case loader.InSubmodule:
		return n.because("%s lies in a submodule, which a revision or a portable view does not read.", subject).
			advise("Ask the working tree's own view.")
	case loader.Withheld:
		return n.because("%s is withheld: it leads to no file that a portable view may read.", subject).
			advise("Only tracked files and new Markdown files in the repository are shared.")
	}
	return n.because("%s does not load.", subject)
}

func (p *probe) outsideStart(d loader.Decision, n Note) Note {
	n = n.because("It lies outside the start folder, where nested files and the start folder's scoped rules do not apply.")
	if d.Other != d.Path {
		n = n.because("It leads outside the start folder, to %s, where scoped rules may not apply.", p.code(d.Other))
	}
	return n.advise("Read it by a path inside the start folder, or start in a folder that holds it.")
}

// homeOf returns the folder that an instruction file or a rules folder speaks for.
func homeOf(file string) string {
	dir := path.Dir(file)
	if path.Base(dir) == loader.DotClaude {
		return path.Dir(dir)
	}
	return dir
}
