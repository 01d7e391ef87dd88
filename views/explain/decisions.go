package explain

import (
	"fmt"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
)

// Decision returns the note that says why something did not load. For an import,
// the note is placed at the line of the import.
func (e *Explainer) Decision(d loader.Decision) (Note, error) {
	in := &inspector{Explainer: e}
	n := Note{Code: d.Code(), Path: d.Path}
	if d.From != nil {
		n.Path, n.Line = d.From.Real, d.Line
	}
	n = in.wordCause(d, n, in.sentenceSubject(d))
	if m, ok := mentionOf(d); ok && m.InCode {
		n.Mistake = false
		n = n.suggest("It is in code, so it is probably not meant as an import.")
	}
	return n, in.err
}

// sentenceSubject returns the words that name what d is about, at the start of a sentence.
func (in *inspector) sentenceSubject(d loader.Decision) string {
	switch {
	case d.Mention != "":
		return in.Mention(d.Mention)
	case d.From != nil:
		return in.quote(d.Path)
	case d.File == nil && in.isFolder(d.Path):
		return "This folder"
	}
	return "This file"
}

// wordCause fills in the cause and the remedy of n, with one case for each cause.
func (in *inspector) wordCause(d loader.Decision, n Note, subject string) Note {
	switch cause := d.Cause.(type) {
	case decision.Scoped:
		return n.because("%s loads only %s.", subject, in.when(d.File, allPatterns))
	case decision.NotMatched:
		if cause.OutsideBase {
			return n.because("%s applies only to files in %s.", subject, in.FolderName(d.File.Base))
		}
		return n.because("%s is not added, because its patterns do not select the path. They are %s.", subject, in.patternsOf(d.File, allPatterns))
	case decision.Duplicate:
		if cause.Loads {
			return n.because("%s is skipped, but its text loads under the name %s.", subject, in.quote(cause.Of))
		}
		if cause.Of == d.Path {
			return n.because("%s is skipped here, because Claude Code has already come across that file.", subject)
		}
		return n.because("%s and %s are the same file, which Claude Code loads only once.", subject, in.quote(cause.Of))
	case decision.SameText:
		return n.because("%s has the same text as %s, which loads instead.", subject, in.quote(cause.As))
	case decision.IsTarget:
		return n.because("%s is the one being read, so it is not added a second time.", subject)
	case decision.Empty:
		return n.because("%s is empty once frontmatter and comments are removed, so Claude Code skips it.", subject)
	case decision.SwitchedOff:
		if d.Subject == decision.Target {
			return n.because("Reads add no instructions, because %s.", switchClause(cause))
		}
		return n.because("%s is not loaded, because %s.", subject, switchClause(cause))
	case decision.HiddenAgents:
		return in.hiddenAgents(cause, n)
	case decision.NotARule:
		return in.notARule(n)

	case decision.MainCheckout:
		return in.mainCheckout(cause, n, subject)
	case decision.OutsideStart:
		return in.outsideStart(cause, n)
	case decision.External:
		return in.external(d, cause, n, subject)
	case decision.ExternalOnRead:
		return in.externalOnRead(d, cause, n, subject)

	case decision.TooLarge:
		return n.because("%s %s, so Claude Code skips all of it.", subject, in.view.sizeOver(cause.Size, mebibytes(cause.Limit))).
			fix("Split it or shorten it.")
	case decision.OverLimit:
		return n.because("%s is past a limit of claudemdfs, so no prompt can be built: %s.", subject, cause.Limit).
			fix("To get a prompt, %s.", cause.Limit.Remedy())
	case decision.BrokenLink:
		return n.because("%s is a symbolic link to %s, which is missing or is a loop of links.", subject, in.quote(cause.LeadsTo)).
			fix("Point the link at a file that exists, or remove it.")
	case decision.NotAFile:
		if m, ok := mentionOf(d); ok {
			if wildcard, ok := in.wildcardImport(d.From, m); ok {
				return wildcard
			}
		}
		if d.From != nil { // Authors often point at a folder without meaning to import it.
			return n.because("%s is a folder or a special file, so nothing loads.", subject).suggest("Import each file by name.")
		}
		return n.because("This is a folder or a special file, so nothing loads.").fix("Put a regular file in its place.")
	case decision.Unreadable:
		return n.because("%s cannot be read, so nothing loads.", subject).fix("Change its permissions.")
	case decision.OwnOutput:
		return n.because("%s is in a claudemdfs mount or export, which claudemdfs does not read.", subject).
			suggest("Claude Code would read it. Refer to the original file instead.")
	case decision.NetworkShare:
		return n.because("%s is on a network share, and Claude Code reads no instructions by such a path.", subject).
			suggest("Give the share a drive letter with `net use`, and use that in the path.")
	case decision.InSubmodule:
		return n.because("%s is in a submodule, which a revision or a portable view does not read.", subject).
			suggest("`claudemdfs why` without `--at` or `--portable` reads it.")
	case decision.Withheld:
		return in.withheld(d, cause, n, subject)

	case decision.MissingImport:
		return in.missingImport(d, n, subject)
	case decision.MalformedImport:
		return in.malformedImport(d, cause, n, subject)
	case decision.RefusedType:
		return in.refusedType(d, cause, n, subject)
	case decision.TooDeep:
		top := d.From.Top()
		return n.because("%s does not load, because Claude Code follows only %d imports in a row.", subject, cause.Limit).
			fix("Add the line %s to %s.", importOf(top, d.Path), in.quote(top.Path))
	case decision.Cycle:
		return n.because("%s closes a cycle of imports, so Claude Code skips it.", subject).fix("Remove this import.")
	case decision.NULInImport:
		n.Line = cause.Line
		return n.because("An import on this line holds a NUL byte, so Claude Code skips the whole file.").
			fix("Remove the byte, or save the file as UTF-8.")

	case decision.Excluded:
		return n.because("%s is excluded by %s in the `claudeMdExcludes` of %s.", subject, display.Code(cause.Pattern), in.quote(cause.SettingsFile))
	case decision.Denied:
		if d.Subject == decision.Target {
			return n.because("Reading it is denied by %s in %s.", display.Code(cause.Rule), in.quote(cause.SettingsFile))
		}
		return n.because("%s is denied by %s in the `permissions.deny` of %s.", subject, display.Code(cause.Rule), in.quote(cause.SettingsFile))
	case decision.SettingsIgnored:
		return in.settingsIgnored(cause, n)
	case decision.ManagedPreferences:
		return n.because("Claude Code takes its managed settings from this file, in place of `managed-settings.json`. " +
			"claudemdfs does not read it, so the prompt may differ.").
			suggest("Convert it with `plutil -convert json` to `managed-settings.json` in a copy of the managed folder, and pass that as `--managed-dir`.")
	case decision.RelativeExclude:
		return in.relativeExclude(cause, n)
	case decision.UnsupportedExclude:
		return in.unsupportedExclude(cause, n)
	}
	return n.because("%s does not load.", subject) // TestEveryCauseHasItsOwnWording fails for a cause that gets here.
}

// switchClause says which flag, variable or setting has switched something off.
func switchClause(off decision.SwitchedOff) string {
	switch off.By {
	case decision.VariableSet:
		return off.Name + " is set"
	case decision.SettingSources:
		return "`--setting-sources` leaves out " + off.Name
	case decision.InstructionFiles:
		return "the setting `instructionFiles` is " + off.Name
	case decision.AutoMemoryDisabled:
		return "the setting `autoMemoryEnabled` is false"
	case decision.ConfigDirMoved:
		return off.Name + " names another folder"
	case decision.AddedFolder:
		return "the instructions in a folder of `--add-dir` need " + off.Name + "=1"
	case decision.AddedFolderRule:
		return "rules with `paths:` never load from a folder of `--add-dir`"
	}
	return "a setting leaves it out"
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%g MiB", float64(bytes)/(1<<20)) }
