package decision

import (
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/loader/syntax/markdown"
)

// Cause is why something did not load. It is one of the structs in this file, each
// of which has its own [Code] and the details that its explanation needs.
type Cause interface {
	Code() Code
	isCause()
}

// Causes about a file.
type (
	// Scoped is a rule with paths, in a session that has read nothing yet.
	Scoped struct{}
	// NotMatched is a rule whose paths do not match the target.
	NotMatched struct{}
	// Duplicate is a file that was already reached under another name.
	Duplicate struct {
		Of string // That name. It may be of a scoped rule that did not load.
	}
	// IsTarget is the very file that the session reads.
	IsTarget struct{}
	// Empty has no text once frontmatter and comments are removed.
	Empty struct{}
	// TooLarge is over Claude Code's limit on the size of a file.
	TooLarge struct {
		Size, Limit int64 // In bytes.
	}
	// Excluded matches a pattern of claudeMdExcludes.
	Excluded struct {
		Pattern      string
		SettingsFile string
	}
	// Denied matches a Read rule of permissions.deny.
	Denied struct {
		Rule         string // As written.
		SettingsFile string
	}
	// External is outside the start folder, and the user has not approved that.
	External struct {
		LeadsTo string // The path that is outside.
	}
	// ExternalOnRead is outside the start folder and is reached by a read, where
	// approval does not help.
	ExternalOnRead struct {
		LeadsTo string // The path that is outside.
	}
	// BrokenLink is a symbolic link to nothing, or a loop of links.
	BrokenLink struct {
		LeadsTo string
	}
	// NotAFile is a folder, a FIFO, a socket or a device.
	NotAFile struct{}
	// Unreadable has permissions that keep it from being read.
	Unreadable struct{}
	// OwnOutput is in a claudemdfs mount or export.
	OwnOutput struct{}
	// InSubmodule is in a submodule that the source does not read.
	InSubmodule struct {
		LeadsTo string // The path with links resolved.
	}
	// Withheld may load in Claude Code, but the source does not show it.
	Withheld struct {
		Reason  WithheldReason
		LeadsTo string // The path with links resolved.
	}
	// NotARule is in a rules folder, but its name is not UTF-8 or does not end in
	// ".md".
	NotARule struct{}
	// OverLimit is past one of claudemdfs's own limits. Claude Code would load it,
	// so no prompt can be built.
	OverLimit struct {
		Limit Limit
	}
)

// Causes about an import.
type (
	// MissingImport names nothing. A mention that is plainly prose, such as
	// "@alice", gets no decision.
	MissingImport struct{}
	// MalformedImport names a file, but in a way that Claude Code does not take for
	// an import.
	MalformedImport struct {
		Fault markdown.Fault
	}
	// TooDeep is at the end of too long a chain of imports.
	TooDeep struct {
		Limit int // The most imports that a chain may have.
	}
	// RefusedType has an extension that Claude Code does not take for text.
	RefusedType struct {
		LeadsTo string // For a rule that is a link, the file with that extension.
	}
	// Cycle is one of the files whose imports led to this import.
	Cycle struct{}
	// NULInImport is a file that is dropped because one of its imports has a NUL byte.
	NULInImport struct {
		Line int
	}
)

// Causes about a place that Claude Code does not look in.
type (
	// SwitchedOff is left out by a flag, a variable or a setting.
	SwitchedOff struct {
		By   Switch
		Name string // The variable or value that By refers to, if any.
	}
	// MainCheckout belongs to the main checkout around a nested worktree.
	MainCheckout struct {
		Replacement string // The same place in the worktree.
	}
	// HiddenAgents is an AGENTS.md that is ignored because a CLAUDE.md exists.
	HiddenAgents struct {
		By         string // That CLAUDE.md or CLAUDE.local.md.
		Folder     string // The folder that the AGENTS.md gives instructions for.
		ImportedBy string // A file whose import of it has a decision of its own, if any.
	}
	// SameText is an AGENTS.md, or an import of one, whose text has already loaded.
	SameText struct {
		As string // The file that has the same text.
	}
	// OutsideStart is a target outside the start folder.
	OutsideStart struct {
		LeadsTo string // The path that is outside: the target's own, or where it links to.
	}
)

// Causes about a settings file.
type (
	// SettingsIgnored is a settings file of which Claude Code ignores every key.
	SettingsIgnored struct {
		Problem SettingsProblem
	}
	// RelativeExclude is a pattern of claudeMdExcludes that no absolute path can match.
	RelativeExclude struct {
		Pattern string
	}
	// UnsupportedExclude is a pattern of claudeMdExcludes that claudemdfs cannot apply.
	UnsupportedExclude struct {
		Pattern string
		Syntax  glob.UnsupportedError
	}
)

func (Scoped) Code() Code             { return CodeScoped }
func (NotMatched) Code() Code         { return CodeNotMatched }
func (Duplicate) Code() Code          { return CodeDuplicate }
func (IsTarget) Code() Code           { return CodeIsTarget }
func (Empty) Code() Code              { return CodeEmpty }
func (TooLarge) Code() Code           { return CodeTooLarge }
func (Excluded) Code() Code           { return CodeExcluded }
func (Denied) Code() Code             { return CodeDenied }
func (External) Code() Code           { return CodeExternal }
func (ExternalOnRead) Code() Code     { return CodeExternalOnRead }
func (BrokenLink) Code() Code         { return CodeBrokenLink }
func (NotAFile) Code() Code           { return CodeNotAFile }
func (Unreadable) Code() Code         { return CodeUnreadable }
func (OwnOutput) Code() Code          { return CodeOwnOutput }
func (InSubmodule) Code() Code        { return CodeInSubmodule }
func (Withheld) Code() Code           { return CodeWithheld }
func (NotARule) Code() Code           { return CodeNotARule }
func (OverLimit) Code() Code          { return CodeOverLimit }
func (MissingImport) Code() Code      { return CodeMissingImport }
func (MalformedImport) Code() Code    { return CodeMalformedImport }
func (TooDeep) Code() Code            { return CodeTooDeep }
func (RefusedType) Code() Code        { return CodeRefusedType }
func (Cycle) Code() Code              { return CodeCycle }
func (NULInImport) Code() Code        { return CodeNULInImport }
func (SwitchedOff) Code() Code        { return CodeSwitchedOff }
func (MainCheckout) Code() Code       { return CodeMainCheckout }
func (HiddenAgents) Code() Code       { return CodeHiddenAgents }
func (SameText) Code() Code           { return CodeSameText }
func (OutsideStart) Code() Code       { return CodeOutsideStart }
func (SettingsIgnored) Code() Code    { return CodeSettingsIgnored }
func (RelativeExclude) Code() Code    { return CodeRelativeExclude }
func (UnsupportedExclude) Code() Code { return CodeUnsupportedExclude }

func (Scoped) isCause()             {}
func (NotMatched) isCause()         {}
func (Duplicate) isCause()          {}
func (IsTarget) isCause()           {}
func (Empty) isCause()              {}
func (TooLarge) isCause()           {}
func (Excluded) isCause()           {}
func (Denied) isCause()             {}
func (External) isCause()           {}
func (ExternalOnRead) isCause()     {}
func (BrokenLink) isCause()         {}
func (NotAFile) isCause()           {}
func (Unreadable) isCause()         {}
func (OwnOutput) isCause()          {}
func (InSubmodule) isCause()        {}
func (Withheld) isCause()           {}
func (NotARule) isCause()           {}
func (OverLimit) isCause()          {}
func (MissingImport) isCause()      {}
func (MalformedImport) isCause()    {}
func (TooDeep) isCause()            {}
func (RefusedType) isCause()        {}
func (Cycle) isCause()              {}
func (NULInImport) isCause()        {}
func (SwitchedOff) isCause()        {}
func (MainCheckout) isCause()       {}
func (HiddenAgents) isCause()       {}
func (SameText) isCause()           {}
func (OutsideStart) isCause()       {}
func (SettingsIgnored) isCause()    {}
func (RelativeExclude) isCause()    {}
func (UnsupportedExclude) isCause() {}
