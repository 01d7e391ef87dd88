package agents

import (
	"encoding/binary"
	"maps"
	"slices"

	"claudemdfs/watcher"
)

// Outlines are most of a session's state, and every hook reads them. As JSON they would
// cost a quarter of its time, so they have a binary form.

func encodeOutlines(to []byte, outlines map[string]*outline) []byte {
	c := &codec{out: to}
	for _, dir := range slices.Sorted(maps.Keys(outlines)) {
		c.outline(outlines[dir])
	}
	return c.out
}

// decodeOutlines leaves out one that is damaged, and those after it.
func decodeOutlines(data string) map[string]*outline {
	outlines := make(map[string]*outline)
	for c := (&codec{decoding: true, in: data}); c.in != ""; {
		o := new(outline)
		if c.outline(o); !c.failed {
			outlines[o.Dir] = o
		}
	}
	return outlines
}

// A codec either writes the values that it is shown or reads into them, so that one list of
// fields serves both ways.
type codec struct {
	decoding, failed bool
	in               string
	out              []byte
}

func (c *codec) outline(o *outline) {
	c.text(&o.Dir)
	codeList(c, &o.Folders, c.text)
	codeList(c, &o.InIndexOnly, c.text)
	codeList(c, &o.Entries, func(e *outlineEntry) {
		c.number(&e.Text)
		c.number(&e.Raw)
		c.text(&e.Base)
		codeList(c, &e.Patterns, c.text)
	})
	codeList(c, (*[]watcher.ReceiptItem)(&o.Receipt), func(item *watcher.ReceiptItem) {
		c.text(&item.Path)
		codeList(c, &item.Names, c.text)
		c.number(&item.Limit)
		c.number(&item.Stamp)
		c.number(&item.Answer)
		c.flag(&item.Listed)
	})
}

// take returns the next n bytes of the input.
func (c *codec) take(n uint64) (taken string) {
	if n > uint64(len(c.in)) {
		c.failed, c.in = true, ""
		return ""
	}
	taken, c.in = c.in[:n], c.in[n:]
	return taken
}

func (c *codec) number(n *uint64) {
	if !c.decoding {
		c.out = binary.AppendUvarint(c.out, *n)
		return
	}
	value, size := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	if size <= 0 {
		size = len(c.in) + 1
	}
	c.take(uint64(size))
	*n = value
}

func (c *codec) flag(b *bool) {
	var n uint64
	if *b {
		n = 1
	}
	c.number(&n)
	*b = n == 1
}

func (c *codec) text(s *string) {
	size := uint64(len(*s))
	if c.number(&size); c.decoding {
		*s = c.take(size)
	} else {
		c.out = append(c.out, *s...)
	}
}

func codeList[T any](c *codec, list *[]T, code func(*T)) {
	count := uint64(len(*list))
	if c.number(&count); c.decoding && count > 0 {
		*list = make([]T, min(count, uint64(len(c.in))+1)) // Each takes a byte at least, so a damaged count fails below.
	}
	for i := 0; i < len(*list) && !c.failed; i++ {
		code(&(*list)[i])
	}
}
