// Package frontmatter finds the YAML header of an instruction file and reads the
// patterns of its paths key, as Claude Code 2.1.358 does.
//
// No input is an error. Whatever goes wrong leaves the rule without patterns, so
// that it always loads. [Diagnose] reports what went wrong, using the same
// parser as [Paths]. The work on one header is bounded, whatever aliases and
// braces it holds.
//
// [Paths] takes these steps:
//
//	frontmatter.go   cut the header out from between the "---" lines, or fences
//	translate.go     rewrite it so that the YAML library reads it as Claude Code does
//	yaml.go          parse it, and look up the paths key
//	reparse.go       if it does not parse, add quotes and parse it a second time
//	patterns.go      flatten the value into strings, and split each at its commas
//	braces.go        expand the braces of each item
//
// Each quirk is mirrored on purpose, and its comment names the recording that
// shows it. Besides, the tests check every header in testdata/tables.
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

	// MaxHeader is the length, in UTF-16 units, of the longest header that Claude
	// Code parses (testdata/cases/paths-size-limit).
	MaxHeader = 65536
)

// A Pattern is one pattern of a rule, after its braces are expanded.
type Pattern struct {
	Text    string // What paths are matched against. The InstructionsLoaded hook reports it in globs.
	Written string // The item that it came from, with its braces and any final /**.
	Line    int    // The line of the file, from 1.
}

// Split cuts decoded text into the header between its fences and the body that
// follows. If there is no frontmatter, the body is the whole text.
func Split(text string) (header, body string, found bool) {
	h, body, found := cutHeader(text)
	return h.text, body, found
}

// Paths returns the patterns that scope a file, in order, or nil if it has none.
// Patterns that are all "**" count as none (testdata/cases/glob-only-globstar).
func Paths(text string) []Pattern {
	h, _, _ := cutHeader(text)
	// Skip the parse if there can be no paths key. A backslash might spell it
	// with an escape, as in "p\x61ths".
	mayHoldKey := strings.Contains(h.text, pathsKey) || strings.Contains(h.text, `\`)
	if !mayHoldKey || h.tooLong() {
		return nil
	}
	_, value := lookup(parse(h.text), pathsKey)
	patterns := h.readPaths(value).patterns
	if !slices.ContainsFunc(patterns, func(p Pattern) bool { return p.Text != "**" }) {
		return nil
	}
	return patterns
}

// A header is the text between the fences.
type header struct {
	text       string
	linesAbove int // How many lines of the file come before it.
}

// cutHeader is [Split], but also returns where the header is. The opening fence
// must be alone on the first line (testdata/cases/body-frontmatter-opening), yet
// three dashes close the header wherever they are, even inside a value
// (testdata/cases/paths-fence-inside-line).
func cutHeader(text string) (h header, body string, found bool) {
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
	return len(h.text) > MaxHeader && jstext.Len(h.text) > MaxHeader
}

func trimStart(s string) string { return strings.TrimLeftFunc(s, jstext.IsSpace) }
