package decision

import "fmt"

// WithheldReason is why a source does not show a file.
type WithheldReason uint8

// The reasons for withholding. Only a portable source has the first four.
const (
	// Outside is outside the repository or in .git, whether or not it exists.
	Outside WithheldReason = iota + 1
	// Ignored is ignored by git, whether or not it exists.
	Ignored
	// Untracked is on this machine's disk, but not in git's index.
	Untracked
	// NotMarkdown is in a folder outside git, which shares only Markdown files.
	NotMarkdown
	// Filtered is stored through a git filter, such as git-crypt or LFS.
	Filtered
)

// Switch is the flag, variable or setting behind a [SwitchedOff].
type Switch uint8

// The switches. Each comment says what [SwitchedOff.Name] holds, if anything.
const (
	// VariableSet means that the environment variable Name is on.
	VariableSet Switch = iota + 1
	// SettingSources means that --setting-sources leaves out the source Name.
	SettingSources
	// InstructionFiles means that the AGENTS.md plugin's option has the value Name.
	InstructionFiles
	// AutoMemoryDisabled means that autoMemoryEnabled is false.
	AutoMemoryDisabled
	// ConfigDirMoved means that the variable Name moves the user's files out of ~/.claude.
	ConfigDirMoved
	// AddedFolder means that the files of --add-dir need the variable Name to be on.
	AddedFolder
	// AddedFolderRule means that a scoped rule is in a folder of --add-dir.
	AddedFolderRule
)

// Limit is one of claudemdfs's own limits, which keep hostile input from taking
// unbounded time or memory. Each is far above real use.
type Limit struct {
	Of  Quantity
	Max int
}

// String describes being past the limit. It is here, and not in package explain,
// because the loader's error in place of a prompt says the same.
func (l Limit) String() string {
	switch l.Of {
	case Paths:
		return fmt.Sprintf("over %d paths and patterns in one place", l.Max)
	case Bytes:
		return fmt.Sprintf("over %d MiB of instructions in one place", l.Max>>20)
	case MarkdownDepth:
		return fmt.Sprintf("its Markdown is nested past the limit of %d levels", l.Max)
	default:
		return fmt.Sprintf("its Markdown is past the limit of %d million parsing steps", l.Max/1_000_000)
	}
}

// Remedy says how to get back under the limit.
func (l Limit) Remedy() string {
	switch l.Of {
	case MarkdownDepth:
		return "flatten it"
	case MarkdownSteps:
		return "split the file or its longest paragraphs"
	default:
		return "remove some or exclude them"
	}
}

// Quantity is what a [Limit] counts.
type Quantity uint8

// The quantities.
const (
	// Paths are the paths and patterns met at the start, or in one folder.
	Paths Quantity = iota + 1
	// Bytes are the bytes of instructions read at the start, or in one folder.
	Bytes
	// MarkdownDepth is how deeply one file's Markdown is nested.
	MarkdownDepth
	// MarkdownSteps is the work of parsing one file's Markdown.
	MarkdownSteps
)
