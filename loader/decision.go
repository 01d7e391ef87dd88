package loader

import "claudemdfs/loader/decision"

// Decision records why something did not load.
type Decision struct {
	Code  Code
	Path  string // What was passed over: a file, a rules folder, or a settings file.
	Layer decision.Layer

	// From is the file whose mention asked for Path, and Mention is that path as
	// written. Line is the mention's line in From; without From, a line of Path.
	From    *File
	Mention string
	Line    int

	// The codes below say which of these are set.
	File    *File
	Other   string
	Pattern string
	Detail  string
	Size    int64
}

// Code is the cause of a decision. Its values appear in manifest.json.
type Code string

// Codes about a file.
const (
	// Scoped is a rule that waits for a matching read. File is the rule.
	Scoped Code = "scoped"
	// NotMatched is a rule whose patterns miss the target. File is the rule.
	NotMatched Code = "not-matched"
	// Duplicate was reached before, under the name Other, which may itself be a
	// scoped rule that did not load.
	Duplicate Code = "duplicate"
	// IsTarget is the file that is being read.
	IsTarget Code = "is-target"
	// Empty has no text once frontmatter and comments are gone. File is set.
	Empty Code = "empty"
	// TooLarge has Size bytes, which is over 4 MiB.
	TooLarge Code = "too-large"
	// Excluded matches Pattern in the claudeMdExcludes of the settings file Other.
	Excluded Code = "excluded"
	// Denied matches the rule Pattern in the settings file Other. Path may be the target.
	Denied Code = "denied"
	// External lies or leads outside the start folder, at Other, without approval.
	External Code = "external"
	// ExternalOnRead is the same, where approval does not help.
	ExternalOnRead Code = "external-on-read"
	// BrokenLink is a link to Other, which is missing or a loop.
	BrokenLink Code = "broken-link"
	// NotAFile is a folder, FIFO, socket or device.
	NotAFile Code = "not-a-file"
	// Unreadable is denied to us by its permissions.
	Unreadable Code = "unreadable"
	// OwnOutput lies in a claudemdfs mount or export.
	OwnOutput Code = "own-output"
	// InSubmodule lies in a submodule, which a revision or a portable view does
	// not read. Path may be the target.
	InSubmodule Code = "in-submodule"
	// Withheld is outside what a portable view may read. With From, Path is the
	// mention as written.
	Withheld Code = "withheld"
	// NotARule is in a rules folder, but its name does not end in ".md" or is not UTF-8.
	NotARule Code = "not-a-rule"
	// OverLimit is past one of our own limits. Detail is that limit, "; " and a
	// remedy. No prompt can be built.
	OverLimit Code = "over-limit"
)

// Codes about an import.
const (
	// MissingImport names nothing. A mention that is plainly prose, such as
	// "@alice", gets no decision.
	MissingImport Code = "missing-import"
	// MalformedImport is not taken as an import at all. Detail says why.
	MalformedImport Code = "malformed-import"
	// TooDeep is more than four imports from the top file.
	TooDeep Code = "too-deep"
	// RefusedType has an extension that Claude Code does not take for text. For a
	// linked rule, that is the extension of its target, Other.
	RefusedType Code = "refused-type"
	// Cycle is one of the files that led to From.
	Cycle Code = "cycle"
	// NULInImport is dropped because the import on its line Line holds a NUL.
	NULInImport Code = "nul-in-import"
)

// Codes about a place that is not read.
const (
	// SwitchedOff is left out by the flag, variable or setting in Detail.
	SwitchedOff Code = "switched-off"
	// MainCheckout belongs to the checkout around the worktree Other.
	MainCheckout Code = "main-checkout"
	// HiddenAgents is an AGENTS.md that the CLAUDE file Other keeps from loading.
	HiddenAgents Code = "hidden-agents"
	// SameText is an AGENTS.md, or an import of one, with the text of Other.
	SameText Code = "same-text"
	// OutsideStart is a target that lies or leads outside the start folder, at Other.
	OutsideStart Code = "outside-start"
)

// Codes about a settings file.
const (
	// SettingsIgnored is ignored whole, for the reason in Detail. Either Line is
	// that of a syntax error, or Pattern is a key of the wrong type.
	SettingsIgnored Code = "settings-ignored"
	// RelativeExclude holds Pattern, which can match no absolute path.
	RelativeExclude Code = "relative-exclude"
	// UnsupportedExclude holds Pattern, whose syntax (Detail) we do not apply.
	UnsupportedExclude Code = "unsupported-exclude"
)
