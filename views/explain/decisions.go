package explain

import (
	"fmt"
	"path"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// Decision words why something did not load. For an import, the note's place is
// the mention.
func (e *Explainer) Decision(d loader.Decision) (Note, error) {
	in := &inspector{Explainer: e}
	n, subject := Note{Code: d.Code(), Path: d.Path}, "It"
	if d.From != nil {
		n.Path, n.Line, subject = d.From.Real, d.Line, e.quote(d.Path)
	}
	if d.Mention != "" {
		subject = e.Mention(d.Mention)
	}
	n = in.decision(d, n, subject)
	return n, in.err
}

// decision fills in n, with one case for each cause. The subject is what did not
// load, to open a sentence.
func (in *inspector) decision(d loader.Decision, n Note, subject string) Note {
	switch cause := d.Cause.(type) {
	case decision.Scoped:
		return n.because("%s waits for a read that matches %s, from %s.", subject, allPatterns(d.File), in.FolderName(d.File.Base))
	case decision.NotMatched:
		return n.because("%s does not load: no match for %s, from %s.", subject, allPatterns(d.File), in.FolderName(d.File.Base))
	case decision.Duplicate:
		if cause.Of == d.Path {
			return n.because("%s was reached before, and a file counts once.", subject)
		}
		return n.because("%s is the same file as %s, and a file counts once.", subject, in.quote(cause.Of))
	case decision.SameText:
		return n.because("%s has the same text as %s, which loads in its place.", subject, in.quote(cause.As))
	case decision.MainCheckout:
		return n.because("%s is the main checkout's copy. The worktree's own %s takes its place.", subject, in.quote(cause.Replacement))
	case decision.IsTarget:
		return n.because("%s is the file being read, so it is not added as well.", subject)
	case decision.Empty:
		return n.because("%s has no text once frontmatter and comments are removed.", subject)
	case decision.SwitchedOff:
		if d.Subject == decision.Target {
			return n.because("Reading it adds nothing: %s.", switchClause(cause))
		}
		return n.because("%s is switched off: %s.", subject, switchClause(cause))
	case decision.OutsideStart:
		return in.outsideStart(d, cause, n)
	case decision.HiddenAgents:
		return in.hiddenAgents(cause, n)
	case decision.NotARule:
		return in.notARule(n)

	case decision.TooLarge:
		return n.because("%s %s, so Claude Code skips all of it.", subject, in.view.sizeOver(cause.Size, Mebibytes(cause.Limit))).
			fix("Split it or shorten it.")
	case decision.OverLimit:
		return n.because("%s is past a limit of claudemdfs, so no prompt can be built: %s.", subject, cause.Limit).
			fix("To mend it, %s.", cause.Limit.Remedy())
	case decision.BrokenLink:
		return n.because("%s is a link to %s, which is missing or a loop, so nothing loads.", subject, in.quote(cause.LeadsTo)).
			fix("Point the link at a file that exists, or remove it.")
	case decision.NotAFile:
		n = n.because("%s is a folder or a special file, so nothing loads.", subject)
		if d.From != nil { // Authors point at folders in prose.
			return n.suggest("Import each file by name.")
		}
		return n.fix("Put a regular file in its place.")
	case decision.Unreadable:
		return n.because("%s cannot be read, so nothing loads.", subject).fix("Change its permissions.")
	case decision.OwnOutput:
		return n.because("%s lies in a claudemdfs mount or export, which is never read back.", subject).
			suggest("Claude Code would read it: name the original instead.")
	case decision.NetworkShare:
		return n.because("%s is on a network share, and Claude Code reads no instructions by such a path.", subject).
			suggest("Give the share a drive letter with `net use`, and use that in the path.")
	case decision.InSubmodule:
		return n.because("%s lies in a submodule, which a revision or a portable view does not read.", subject).
			suggest("Ask the working tree's own view.")
	case decision.Withheld:
		return in.withheld(d, cause, n, subject)

	case decision.MissingImport:
		return in.missingImport(d, n, subject)
	case decision.MalformedImport:
		return in.malformedImport(d, cause, n, subject)
	case decision.TooDeep:
		return n.because("%s does not load: it is more than %d imports deep.", subject, cause.Limit).
			fix("Import it from %s.", in.quote(d.From.Top().Path))
	case decision.RefusedType:
		if cause.LeadsTo != "" {
			return n.because("%s links to %s, whose extension Claude Code refuses.", subject, in.quote(cause.LeadsTo)).
				fix("Link to a `.md` file.")
		}
		return n.because("%s does not load: Claude Code refuses the extension %s.", subject, display.Code(path.Ext(d.Path))).
			fix("If it is text, give it the extension `.md` or `.txt`; if not, drop the `@`.")
	case decision.Cycle:
		return n.because("%s closes a cycle of imports, and is skipped.", subject).fix("Remove it.")
	case decision.NULInImport:
		n.Line = cause.Line
		return n.because("An import here holds a NUL byte, so Claude Code drops the whole file.").
			fix("Remove the byte, or save the file as UTF-8.")
	case decision.External:
		return n.because("%s leads outside the start folder, to %s, and needs approval.", subject, in.quote(cause.LeadsTo)).
			fix("%s", in.view.approval())
	case decision.ExternalOnRead:
		return n.because("%s leads outside the start folder, to %s. A read never loads that, even with approval.",
			subject, in.quote(cause.LeadsTo)).fix("Move the file inside the start folder.")

	case decision.Excluded:
		return n.because("%s is excluded by %s in the `claudeMdExcludes` of %s.", subject, display.Code(cause.Pattern), in.quote(cause.SettingsFile))
	case decision.Denied:
		if d.Subject == decision.Target {
			return n.because("Reading it is denied by %s in %s, so it adds nothing.", display.Code(cause.Rule), in.quote(cause.SettingsFile))
		}
		return n.because("%s is denied by %s in the `permissions.deny` of %s.", subject, display.Code(cause.Rule), in.quote(cause.SettingsFile))
	case decision.SettingsIgnored:
		return in.settingsIgnored(cause, n)
	case decision.ManagedPreferences:
		return n.because("Claude Code takes its managed settings from this file, in place of `managed-settings.json`. claudemdfs does not read it, so the prompt may differ.").
			suggest("Convert it with `plutil -convert json` to `managed-settings.json` in a copy of the managed folder, and pass that as `--managed-dir`.")
	case decision.RelativeExclude:
		return in.relativeExclude(cause, n)
	case decision.UnsupportedExclude:
		return in.unsupportedExclude(cause, n)
	}
	return n.because("%s does not load.", subject) // A test keeps every cause from ending here.
}

// switchClause says which flag, variable or setting has switched something off.
func switchClause(off decision.SwitchedOff) string {
	switch off.By {
	case decision.VariableSet:
		return off.Name + " is set"
	case decision.SettingSources:
		return "--setting-sources leaves out " + off.Name
	case decision.InstructionFiles:
		return "instructionFiles is " + off.Name
	case decision.AutoMemoryDisabled:
		return "autoMemoryEnabled is false"
	case decision.ConfigDirMoved:
		return off.Name + " names another folder"
	case decision.AddedFolder:
		return "an added folder's files need " + off.Name + "=1"
	case decision.AddedFolderRule:
		return "an added folder's scoped rules never load"
	}
	return "a setting leaves it out"
}

func (in *inspector) outsideStart(d loader.Decision, cause decision.OutsideStart, n Note) Note {
	n = n.because("It lies outside the start folder, where nested files and the start folder's scoped rules do not apply.")
	if _, inOtherCase := source.RelFold(in.loader.Dir(), cause.LeadsTo); inOtherCase {
		return n.because("Its path spells the start folder in other letter case, so nested files do not load.").
			suggest("Write the path from the start folder.")
	}
	if cause.LeadsTo != d.Path {
		n = n.because("It leads outside the start folder, to %s, where scoped rules may not apply.", in.quote(cause.LeadsTo))
	}
	return n.suggest("Read it by a path inside the start folder, or start in a folder that holds it.")
}

// Mebibytes formats a limit on the size of a file.
func Mebibytes(bytes int64) string { return fmt.Sprintf("%g MiB", float64(bytes)/(1<<20)) }
