package decision

import (
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/loader/syntax/markdown"
)

// Cause is why something did not load. It is one of the structs in this file, each
// of which has its own [Code] and the details that its explanation needs.
type Cause interface {
	code() Code // Unexported, so that no other package can add a cause.
}

// Causes about a file.
type (
	// Scoped is a rule with paths that no read has tested: nothing has been read
	// yet, or the read adds nothing at all.
	Scoped struct{}
	// NotMatched is a rule whose paths do not match the target.
	NotMatched struct {
		OutsideBase bool // The target is outside the folder that they are matched from.
	}
	// Duplicate is a file that was already reached under another name.
	Duplicate struct {
		Of    string // That name.
		Loads bool   // Whether it loads under that name. It may be a scoped rule that does not.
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
	// NetworkShare has a path such as \\host\share, where Claude Code reads no instructions.
	NetworkShare struct{}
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
	// ManagedPreferences is a property list of macOS that outranks the managed settings
	// files, and that claudemdfs does not read.
	ManagedPreferences struct{}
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

func (Scoped) code() Code             { return CodeScoped }
func (NotMatched) code() Code         { return CodeNotMatched }
func (Duplicate) code() Code          { return CodeDuplicate }
func (IsTarget) code() Code           { return CodeIsTarget }
func (Empty) code() Code              { return CodeEmpty }
func (TooLarge) code() Code           { return CodeTooLarge }
func (Excluded) code() Code           { return CodeExcluded }
func (Denied) code() Code             { return CodeDenied }
func (External) code() Code           { return CodeExternal }
func (ExternalOnRead) code() Code     { return CodeExternalOnRead }
func (BrokenLink) code() Code         { return CodeBrokenLink }
func (NotAFile) code() Code           { return CodeNotAFile }
func (Unreadable) code() Code         { return CodeUnreadable }
func (OwnOutput) code() Code          { return CodeOwnOutput }
func (NetworkShare) code() Code       { return CodeNetworkShare }
func (InSubmodule) code() Code        { return CodeInSubmodule }
func (Withheld) code() Code           { return CodeWithheld }
func (NotARule) code() Code           { return CodeNotARule }
func (OverLimit) code() Code          { return CodeOverLimit }
func (MissingImport) code() Code      { return CodeMissingImport }
func (MalformedImport) code() Code    { return CodeMalformedImport }
func (TooDeep) code() Code            { return CodeTooDeep }
func (RefusedType) code() Code        { return CodeRefusedType }
func (Cycle) code() Code              { return CodeCycle }
func (NULInImport) code() Code        { return CodeNULInImport }
func (SwitchedOff) code() Code        { return CodeSwitchedOff }
func (MainCheckout) code() Code       { return CodeMainCheckout }
func (HiddenAgents) code() Code       { return CodeHiddenAgents }
func (SameText) code() Code           { return CodeSameText }
func (OutsideStart) code() Code       { return CodeOutsideStart }
func (SettingsIgnored) code() Code    { return CodeSettingsIgnored }
func (ManagedPreferences) code() Code { return CodeManagedPreferences }
func (RelativeExclude) code() Code    { return CodeRelativeExclude }
func (UnsupportedExclude) code() Code { return CodeUnsupportedExclude }
