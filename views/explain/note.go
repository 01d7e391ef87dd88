package explain

import (
	"fmt"
	"strings"

	"claudemdfs/loader/decision"
)

// A Note is one thing worth knowing about a place in a file.
type Note struct {
	Code decision.Code
	Path string // The file to open, as a path of the source.
	Line int    // From 1; 0 for the whole file.
	// Cause and Remedy are sentences in Markdown, with users' text in code spans.
	// Remedy may be empty.
	Cause, Remedy string
	// ImportFix is set if the remedy is to rewrite an import, and only one file can be meant.
	ImportFix ImportFix
	// Mistake is whether the author probably meant something else. When in doubt
	// it is false.
	Mistake bool
}

// Message returns the cause, then the remedy.
func (n Note) Message() string { return strings.TrimSuffix(n.Cause+" "+n.Remedy, " ") }

// A note is built in a chain, as in n.because("…").fix("…"). Each method takes a
// format, as fmt.Sprintf does. Only fix makes the note a mistake, which check reports.

// remark returns a note about a file that loads, which is not a mistake.
func remark(format string, args ...any) Note { return Note{}.because(format, args...) }

// because returns n with a cause.
func (n Note) because(format string, args ...any) Note {
	n.Cause = fmt.Sprintf(format, args...)
	return n
}

// suggest returns n with a remedy, without making it a mistake.
func (n Note) suggest(format string, args ...any) Note {
	n.Remedy = fmt.Sprintf(format, args...)
	return n
}

// fix returns n as a mistake, with its remedy.
func (n Note) fix(format string, args ...any) Note {
	n.Mistake = true
	return n.suggest(format, args...)
}
