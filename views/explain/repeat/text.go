package repeat

import (
	"hash/maphash"
	"sort"
	"strings"
	"sync"

	"claudemdfs/loader"
	"claudemdfs/loader/syntax/jstext"
)

// anchorLength is how many bytes at an anchor must be equal before two places are
// compared in full.
const anchorLength = 48

var seed = sync.OnceValue(maphash.MakeSeed)

// A text is what one file sends, prepared for comparing.
type text struct {
	file    *loader.File
	sent    string
	words   string // sent, with one space for each run of white space.
	anchors []anchor
}

// An anchor is the start of a line or of a sentence.
type anchor struct {
	at, sentAt int    // Its offsets in words and in sent.
	hash       uint64 // Of the anchorLength bytes of words from there.
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func newText(f *loader.File) *text {
	t := &text{file: f, sent: f.SentAsWritten()}
	if len(t.sent) < MinBytes {
		return t
	}
	words := make([]byte, 0, len(t.sent))
	afterSpace, atStart := true, true
	for i := range len(t.sent) {
		c := t.sent[i]
		if !isSpace(c) {
			if atStart {
				t.anchors = append(t.anchors, anchor{at: len(words), sentAt: i})
			}
			words, afterSpace, atStart = append(words, c), false, false
			continue
		}
		atStart = atStart || c == '\n' || t.sent[i-1] == '.'
		if !afterSpace {
			words, afterSpace = append(words, ' '), true
		}
	}
	t.words = string(words)
	t.anchors = t.anchors[:t.anchorsUpTo(len(words)-anchorLength)]
	for i, a := range t.anchors {
		t.anchors[i].hash = maphash.String(seed(), t.words[a.at:a.at+anchorLength])
	}
	return t
}

// anchorsUpTo counts the anchors at or before an offset in words.
func (t *text) anchorsUpTo(at int) int {
	return sort.Search(len(t.anchors), func(i int) bool { return t.anchors[i].at > at })
}

// sentOffset returns where a byte of a word is in sent.
func (t *text) sentOffset(at int) int {
	from := t.anchors[t.anchorsUpTo(at)-1]
	offset := from.sentAt
	for i := from.at; i < at; i++ {
		offset++
		for t.words[i] == ' ' && isSpace(t.sent[offset]) {
			offset++
		}
	}
	return offset
}

// line returns the line of the file on disk that holds a byte of a word.
func (t *text) line(at int) int {
	above := 0 // The lines with text before it, which are those that the loader numbers.
	for line := range strings.Lines(t.sent[:t.sentOffset(at)]) {
		if strings.HasSuffix(line, "\n") && !jstext.Blank(line) {
			above++
		}
	}
	lines := t.file.SentLines()
	return lines[min(above, len(lines)-1)].Number
}
