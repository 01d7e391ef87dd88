package loader

import (
	"strings"
	"sync/atomic"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

const (
	// MaxFileSize is the size over which Claude Code skips a file without a word.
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

	overLimit error // Why it could not be parsed.
}

func parseDocument(raw string) *Document {
	text := jstext.Decode(raw)
	_, body, found := frontmatter.Split(text)
	d := &Document{Raw: raw, Patterns: frontmatter.Paths(text), HasFrontmatter: found}
	d.HeaderLines = strings.Count(text[:len(text)-len(body)], "\n")
	d.Document, d.overLimit = markdown.Parse(body)
	return d
}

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

// document reads the regular file at a real path.
func (l *Loader) document(resolved string) (*Document, error) {
	return l.documents.Get(resolved, func() (*Document, error) {
		raw, err := l.src.ReadFile(resolved, MaxFileSize)
		if err != nil {
			return nil, err
		}
		return l.config.Cache.parse(raw), nil
	})
}
