package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// A lineIndex converts the YAML library's line numbers to the file's. It has a
// cursor for each line as YAML counts them: a lone CR ends a line for YAML, but
// not for an editor.
type lineIndex []cursor

// A cursor is a place in a header.
type cursor struct {
	rest string // The header from here on.
	line int    // The line of the file.
}

func (h header) lineIndex() lineIndex {
	line := h.linesAbove + 1
	index := append(make(lineIndex, 0, strings.Count(h.text, "\n")+1), cursor{h.text, line})
	for i := range len(h.text) {
		switch rest := h.text[i+1:]; {
		case h.text[i] == '\n':
			line++
			index = append(index, cursor{rest, line})
		case h.text[i] == '\r' && !strings.HasPrefix(rest, "\n"):
			index = append(index, cursor{rest, line})
		}
	}
	return index
}

// start returns a cursor at the start of the line on which n begins. It skips a
// leading "paths:", so that seek does not find a pattern inside that word.
func (x lineIndex) start(n *yaml.Node) cursor {
	c := x[min(n.Line, len(x))-1]
	c.rest = strings.TrimPrefix(c.rest, pathsKey+":")
	return c
}

// seek moves past the next item of a string value, and returns the line on which
// the item begins. YAML gives no positions inside a value of several lines, so
// seek searches for the item's words. An item written with escapes is not found,
// and gets the line of the item before it.
func (c *cursor) seek(item string) int {
	const reach = 256 // The most bytes of indent, key and comment expected before a word.
	line, first := c.line, true
	for word := range strings.FieldsSeq(item) {
		i := strings.Index(c.rest[:min(len(c.rest), reach+len(word))], word)
		if i < 0 {
			break
		}
		c.line += strings.Count(c.rest[:i], "\n")
		c.rest = c.rest[i+len(word):]
		if first {
			line, first = c.line, false
		}
	}
	return line
}
