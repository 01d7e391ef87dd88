package markdown

import (
	"sort"
	"strings"
)

// A span is the bytes of a text from start up to stop.
type span struct{ start, stop int }

// A cut is a place where bytes were deleted.
type cut struct {
	at      int // The offset in the edited text.
	deleted int // The bytes deleted by this cut and all before it.
}

// An offsetMap converts between offsets in a text and in an edited copy of it.
type offsetMap []cut

// original returns where a byte of the edited text came from.
func (m offsetMap) original(offset int) int {
	return offset + m.deletedBefore(func(c cut) bool { return c.at > offset })
}

// edited returns where a byte of the original went. It must not have been
// deleted.
func (m offsetMap) edited(offset int) int {
	return offset - m.deletedBefore(func(c cut) bool { return c.at+c.deleted > offset })
}

// deletedBefore returns the bytes deleted before the first cut for which past is
// true.
func (m offsetMap) deletedBefore(past func(cut) bool) int {
	i := sort.Search(len(m), func(i int) bool { return past(m[i]) })
	if i == 0 {
		return 0
	}
	return m[i-1].deleted
}

// without deletes spans, which are in order and do not overlap, from text.
func without(text string, spans []span) (string, offsetMap) {
	if len(spans) == 0 {
		return text, nil
	}
	var kept strings.Builder
	kept.Grow(len(text))
	cuts := make(offsetMap, len(spans))
	from := 0
	for i, s := range spans {
		kept.WriteString(text[from:s.start])
		cuts[i] = cut{at: kept.Len(), deleted: s.stop - kept.Len()}
		from = s.stop
	}
	kept.WriteString(text[from:])
	return kept.String(), cuts
}

// withLF turns each CRLF and each lone CR into LF.
func withLF(text string) (string, offsetMap) {
	var returns []span
	for from := 0; ; {
		i := strings.Index(text[from:], "\r\n")
		if i < 0 {
			break
		}
		returns = append(returns, span{from + i, from + i + 1})
		from += i + 2
	}
	text, cuts := without(text, returns)
	return strings.ReplaceAll(text, "\r", "\n"), cuts
}
