package document

import (
	"sync/atomic"

	"claudemdfs/loader/lazy"
)

const (
	// maxCacheSize bounds the bytes that a Cache keeps alive.
	maxCacheSize = 32 << 20
	// entryOverhead is roughly what a document takes in memory beyond its text.
	entryOverhead = 1024
)

// Cache keeps parsed files by content, so that an edit costs one parse. The
// zero Cache is ready to use.
type Cache struct {
	documents lazy.Map[string, *Document]
	size      atomic.Int64
}

// Parse returns the document that a file with the given bytes is.
func (c *Cache) Parse(raw string) *Document {
	return c.documents.Must(raw, func() *Document {
		if c.size.Add(int64(len(raw))+entryOverhead) > maxCacheSize {
			c.size.Store(0)
			c.documents.Clear()
		}
		return parse(raw)
	})
}
