// Package block renders one instruction file as Claude Code sends it: its heading,
// its text, and the escaping and cutting that depend on how it loads.
//
// It knows nothing of which files load. Lengths are in UTF-16 units, as Claude Code
// counts them.
package block

import (
	"fmt"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/escape"
	"claudemdfs/loader/syntax/jstext"
)

// The most of one file that a read adds, by the model's context window
// (testdata/cases/size-on-demand-cut, testdata/cases/size-on-demand-small-window).
const (
	MaxOnDemand      = 150_000
	MaxOnDemandSmall = 40_000
)

// cutNotice is Claude Code's own words.
const cutNotice = "> Only the start of this file is shown. For the rest, call Read on %s with offset=%d and a limit."

// Block is one file's part of the prompt.
type Block struct {
	Text    string // With the heading.
	Escaped bool   // Text that could pass for Claude Code's own headings or tags was rewritten.
	Cut     bool   // Only the start of the file is sent.
	Kept    int    // If it is cut, the length of that start.

	headingLen int // In bytes.
}

// Sent returns the part of the block that is the file's text.
func (b Block) Sent() string { return b.Text[b.headingLen:] }

// AtStart renders a file that loads before the first turn. Its text is trimmed
// (testdata/cases/body-trimming), and a line that looks like a heading is marked
// (testdata/cases/escape-heading-start-only).
func AtStart(name string, layer decision.Layer, text string) Block {
	heading, text := labelledHeading(name, layer), jstext.Trim(text)
	marked := escape.Headings(text)
	return Block{Text: heading + marked, Escaped: marked != text, headingLen: len(heading)}
}

func labelledHeading(name string, layer decision.Layer) string {
	return "Contents of " + escape.Path(name) + " (" + layer.Label() + "):\n\n"
}

// OnDemand renders a file that a read adds. Its text is trimmed only if it is over
// limit and so is cut (testdata/cases/size-on-demand-measure). Claude Code's own
// tags are escaped (testdata/cases/escape-tag-on-demand-only).
func OnDemand(name, text string, limit int) Block {
	trimmed := jstext.Trim(text)
	if len(jstext.Prefix(trimmed, limit)) == len(trimmed) {
		return unlabelled(name, text, escape.Tags)
	}
	kept, wholeLines := cutAtLine(trimmed, limit)
	b := unlabelled(name, kept+"\n\n"+fmt.Sprintf(cutNotice, name, wholeLines+1), escape.Tags)
	b.Cut, b.Kept = true, jstext.Len(kept)
	return b
}

// AgentsOnDemand renders an AGENTS.md that a read adds. It is never cut, and only
// one tag is escaped (testdata/cases/agents-nested-escape).
func AgentsOnDemand(name, text string) Block { return unlabelled(name, text, escape.Reminders) }

// unlabelled renders a block whose heading names no layer. The heading is escaped
// along with the text.
func unlabelled(name, text string, escapeTags func(string) string) Block {
	heading := "Contents of " + name + ":\n\n"
	plain := TrimEnd(heading + text)
	escaped := escapeTags(plain)
	return Block{Text: escaped, Escaped: escaped != plain, headingLen: min(len(escapeTags(heading)), len(escaped))}
}

// TrimEnd removes the white space at the end of a block.
func TrimEnd(block string) string { return strings.TrimRight(block, " \t\r\n") }

// cutAtLine keeps the whole lines of text that fit in limit, and counts them. If
// not even one does, it keeps what fits of the first.
func cutAtLine(text string, limit int) (kept string, wholeLines int) {
	kept = jstext.Prefix(text, limit)
	if len(kept) < len(text) && text[len(kept)] != '\n' {
		end := strings.LastIndexByte(kept, '\n')
		if end < 0 {
			return kept, 0
		}
		kept = kept[:end]
	}
	return kept, strings.Count(kept, "\n") + 1
}
