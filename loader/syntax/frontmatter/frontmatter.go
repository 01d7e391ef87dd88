// Package frontmatter finds the YAML header of an instruction file and reads
// the patterns of its paths key, as Claude Code 2.1.358 does.
//
// No input is an error: whatever goes wrong leaves a rule without patterns, and
// so always on. [Diagnose] says what went wrong, from the same parse as [Paths].
// The work done on a header is bounded, whatever aliases and braces it holds.
package frontmatter

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

const (
	fence    = "---"
	bom      = "\uFEFF"
	pathsKey = "paths"

	// maxHeader is the length, in UTF-16 units, of the longest header that is parsed.
	maxHeader = 65536
)

// A Pattern is one effective pattern of a rule.
type Pattern struct {
	Text    string // what is matched, and what the hook reports as globs
	Written string // the comma-separated piece that it came from, braces and final /** intact
	Line    int    // in the file, from 1
}

// Split cuts decoded text into the header between its fences and the body,
// which is a suffix of text: all of it, if there is no frontmatter.
func Split(text string) (header, body string, found bool) {
	h, body, found := cut(text)
	return h.text, body, found
}

// Paths returns the patterns that scope a file, in order, or nil if it is
// always on.
func Paths(text string) []Pattern {
	h, _, _ := cut(text)
	// Only an escape in a quoted key can spell the key in another way.
	mayHoldKey := strings.Contains(h.text, pathsKey) || strings.Contains(h.text, `\`)
	if !mayHoldKey || h.tooLong() {
		return nil
	}
	_, value := lookup(parse(h.text), pathsKey)
	patterns := h.read(value).patterns
	if !slices.ContainsFunc(patterns, func(p Pattern) bool { return p.Text != "**" }) {
		return nil
	}
	return patterns
}

// A header is the text between the fences.
type header struct {
	text  string
	above int // how many lines of the file precede it
}

// cut is [Split] with the header's place. The opening fence must have the first
// line to itself, but three dashes close the header wherever they stand, even
// inside a value.
func cut(text string) (h header, body string, found bool) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(text, bom), fence)
	if !ok {
		return header{}, text, false
	}
	space := rest[:len(rest)-len(trimStart(rest))]
	start := strings.LastIndexByte(space, '\n') + 1
	if start == 0 {
		return header{}, text, false
	}
	inside, body, ok := strings.Cut(rest[start:], fence)
	if !ok {
		return header{}, text, false
	}
	return header{inside, strings.Count(space, "\n")}, trimStart(body), true
}

func (h header) tooLong() bool {
	return len(h.text) > maxHeader && jstext.Len(h.text) > maxHeader
}

func trimStart(s string) string { return strings.TrimLeftFunc(s, jstext.IsSpace) }
