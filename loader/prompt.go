package loader

import (
	"slices"
	"strings"

	"claudemdfs/loader/block"
)

// StartPreamble begins the start prompt. It is Claude Code's own words.
const StartPreamble = "Codebase and user instructions are shown below. Be sure to adhere to these instructions. " +
	"IMPORTANT: These instructions OVERRIDE any default behavior and you MUST follow them exactly as written."

// Prompt returns the blocks that Claude Code sends, without their wrapper tags
// and with an empty line between them.
func (r *Result) Prompt() (Text, error) {
	return r.promptIn(make(Text, 0, 2*(len(r.Start)+len(r.Added))+2))
}

// Size returns the bytes of the prompt.
func (r *Result) Size() (int, error) {
	var onStack [256]string
	text, err := r.promptIn(onStack[:0])
	return text.Len(), err
}

// promptIn builds the prompt in the room of an empty text.
func (r *Result) promptIn(text Text) (Text, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	if len(r.Start) > 0 && r.Start[0].Origin != FromMemory {
		text = append(text, StartPreamble)
	}
	return text.withBlocks(r.Start).withBlocks(r.Added).finished(), nil
}

// Part returns the blocks of only those files that keep accepts, with no preamble.
func (r *Result) Part(keep func(*File) bool) (Text, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(r.Files(), func(f *File) bool { return !keep(f) })
	return Text{}.withBlocks(kept).finished(), nil
}

// Text is a text in parts. Prompts share the parts that their files give, so
// thousands of different ones take little memory.
type Text []string

// Len returns the length in bytes.
func (t Text) Len() int {
	n := 0
	for _, part := range t {
		n += len(part)
	}
	return n
}

// Slice fills buffer with the text from offset on, and returns the filled part.
func (t Text) Slice(buffer []byte, offset int) []byte {
	n := 0
	for _, part := range t {
		if offset < len(part) {
			n += copy(buffer[n:], part[offset:])
		}
		offset = max(offset-len(part), 0)
	}
	return buffer[:n]
}

func (t Text) String() string { return strings.Join(t, "") }

// withBlocks appends the files' blocks.
func (t Text) withBlocks(files []*File) Text {
	for _, f := range files {
		if len(t) > 0 {
			// The start's files travel as one block, and only a block's end is trimmed.
			if f.OnDemand || f.Origin == FromMemory {
				t.trimEnd()
			}
			t = append(t, "\n\n")
		}
		t = append(t, f.Block())
	}
	return t
}

// finished ends the text with one newline, unless it is empty.
func (t Text) finished() Text {
	if len(t) == 0 {
		return nil
	}
	t.trimEnd()
	return append(t, "\n")
}

func (t Text) trimEnd() { t[len(t)-1] = block.TrimEnd(t[len(t)-1]) }
