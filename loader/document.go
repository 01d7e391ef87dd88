package loader

import (
	"errors"
	"strings"
	"sync/atomic"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

const (
	// MaxFileSize is the size over which Claude Code skips a file without a word
	// (testdata/cases/size-4mib).
	MaxFileSize = 4 << 20
	// maxCacheSize bounds the bytes that a Cache keeps alive.
	maxCacheSize = 32 << 20
)

// Document is a file's content, parsed. It does not depend on where the file is.
type Document struct {
	Raw string // The bytes on disk.
	// Patterns are the effective paths of the frontmatter. They scope a file only
	// where it is a rule or a rule's import.
	Patterns []frontmatter.Pattern
	// HeaderLines is how many lines went with the frontmatter. The lines of
	// Mentions count from after them.
	HeaderLines    int
	HasFrontmatter bool
	markdown.Document
	// CommentBytes is the size of the comments that were removed. A line end counts
	// as one byte, so that it is the same in every clone.
	CommentBytes int

	overLimit decision.Cause // Why it could not be parsed, or nil.
}

func parseDocument(raw string) *Document {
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
		d.overLimit = decision.OverLimit{Limit: limit}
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

// Cache keeps parsed files by content, so that an edit costs one parse. The
// zero Cache is ready to use.
type Cache struct {
	documents lazy.Map[string, *Document]
	size      atomic.Int64
}

func (c *Cache) parse(raw string) *Document {
	return c.documents.Must(raw, func() *Document {
		if c.size.Add(int64(len(raw))+1024) > maxCacheSize {
			c.size.Store(0)
			c.documents.Clear()
		}
		return parseDocument(raw)
	})
}

// Parse returns the document that a file with the given bytes would be.
func (l *Loader) Parse(raw string) *Document { return l.config.Cache.parse(raw) }

// document reads the regular file at a real path.
func (l *Loader) document(resolved string) (*Document, error) {
	return l.documents.Get(resolved, func() (*Document, error) {
		raw, err := l.src.ReadFile(resolved, MaxFileSize)
		if err != nil {
			return nil, err
		}
		return l.Parse(raw), nil
	})
}
