// Package document parses the content of one instruction file: its frontmatter, its
// comments and its imports, and where each of them lies on disk.
//
// It knows nothing of where a file is or whether it loads. The result depends on the
// bytes alone, so a [Cache] can share it between snapshots and revisions.
package document

import (
	"errors"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

// Document is a file's content, parsed. It does not depend on where the file is.
type Document struct {
	Raw string // The bytes on disk.
	// Patterns are the frontmatter's "paths", with braces expanded, or nil. They scope
	// a file only where it is a rule or a rule's import.
	Patterns []frontmatter.Pattern
	// HeaderLines is how many lines the frontmatter takes. Add it to the line of one
	// of Mentions to get the line on disk.
	HeaderLines    int
	HasFrontmatter bool
	markdown.Document
	// CommentBytes is the size of the comments that were removed. A line end counts
	// as one byte, so that it is the same in every clone.
	CommentBytes int

	// OverLimit is why the Markdown could not be parsed, or nil.
	OverLimit decision.Cause
}

func parse(raw string) *Document {
	text := jstext.Decode(raw)
	_, body, found := frontmatter.Split(text)
	d := &Document{Raw: raw, Patterns: frontmatter.Paths(text), HasFrontmatter: found}
	d.HeaderLines = strings.Count(text[:len(text)-len(body)], "\n")
	var err error
	d.Document, err = markdown.Parse(body)
	if past, ok := errors.AsType[markdown.LimitError](err); ok {
		limit := decision.Limit{Of: decision.MarkdownSteps, Max: past.Max}
		if past.Nesting {
			limit.Of = decision.MarkdownDepth
		}
		d.OverLimit = decision.OverLimit{Limit: limit}
	}
	if d.Comments > 0 {
		size := func(text string) int { return len(text) - strings.Count(text, "\r\n") }
		d.CommentBytes = size(body) - size(d.Text)
	}
	return d
}

// Globs returns the text of the document's patterns.
func (d *Document) Globs() []string {
	var globs []string
	for _, p := range d.Patterns {
		globs = append(globs, p.Text)
	}
	return globs
}

// WrittenPatterns returns the document's patterns as its author wrote them, with
// their braces and any final "/**".
func (d *Document) WrittenPatterns() []string { return frontmatter.WrittenTexts(d.Patterns) }
