// Package repeat finds the passages that one prompt holds twice.
//
// Two passages are the same if they differ only in white space, so a copy with
// other line ends, indents or wrapping counts. The work is linear in the prompt:
// only the places where a line or a sentence starts are compared, and a match
// there is extended in both directions.
package repeat

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
)

// MinBytes is the size of the shortest passage that counts.
const MinBytes = 500

// A Repeat is all the text that one file repeats from another.
type Repeat struct {
	// Original has the text first, and Copy again. They are the same file if it
	// repeats itself.
	Original, Copy *loader.File
	// The lines of the two files at which the first passage starts.
	OriginalLine, CopyLine int
	// Bytes is the size of all the passages in Copy.
	Bytes int
}

// A Finder keeps what it has learnt of each file, for the next prompt that holds
// it. The zero Finder is ready to use, by several goroutines.
type Finder struct{ texts lazy.Map[*loader.File, *text] }

// A place is an offset in the words of a text.
type place struct {
	*text
	at int
}

// Find returns the repeats among the files of one prompt, in the order of the
// copies. Each passage is paired with the first file that has it, so the sum of
// Bytes is what the prompt could do without.
func (f *Finder) Find(files []*loader.File) []Repeat {
	var repeats []Repeat
	first := make(map[uint64]place) // By the hash of an anchor.
	for _, file := range files {
		t := f.texts.Must(file, func() *text { return newText(file) })
		own := len(repeats) // Where this file's repeats start.
		covered := 0        // Its words before this offset belong to a passage already.
		for _, a := range t.anchors {
			earlier, seen := first[a.hash]
			if !seen {
				first[a.hash] = place{t, a.at}
			}
			if !seen || a.at < covered {
				continue
			}
			start, end := commonPassage(earlier, place{t, a.at}, covered)
			if end-start < MinBytes/maxSpaceShare {
				continue
			}
			covered = end
			// A short line that comes many times in a row is no pasted passage.
			if earlier.text == t && a.at-earlier.at < min(end-start, MinBytes) {
				continue
			}
			size := t.sentOffset(end-1) + 1 - t.sentOffset(start)
			if size < MinBytes {
				continue
			}
			if i := slices.IndexFunc(repeats[own:], func(r Repeat) bool { return r.Original == earlier.file }); i >= 0 {
				repeats[own+i].Bytes += size
			} else {
				repeats = append(repeats, Repeat{earlier.file, file, earlier.line(earlier.at - (a.at - start)), t.line(start), size})
			}
		}
	}
	return repeats
}

// maxSpaceShare keeps padding from making a passage: at least one byte in this
// many must be left once white space is collapsed.
const maxSpaceShare = 2

// commonPassage returns the span of whole words around copied that are also around
// original. It starts no earlier than floor.
func commonPassage(original, copied place, floor int) (start, end int) {
	a, b, shift := original.words, copied.words, original.at-copied.at
	start, end = copied.at, copied.at
	for start > floor && start+shift > 0 && b[start-1] == a[start-1+shift] {
		start--
	}
	for end < len(b) && end+shift < len(a) && b[end] == a[end+shift] {
		end++
	}
	isGap := func(words string, i int) bool { return i < 0 || i >= len(words) || words[i] == ' ' }
	isGapInBoth := func(i int) bool { return isGap(b, i) && isGap(a, i+shift) }
	for start < end && !isGapInBoth(start-1) {
		start++
	}
	for end > start && !isGapInBoth(end) {
		end--
	}
	return start, end
}
