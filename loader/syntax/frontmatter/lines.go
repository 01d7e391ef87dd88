package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// A lineIndex has a cursor for the start of each line of a header, as YAML
// counts them: a lone CR ends a line for YAML, but not for an editor.
type lineIndex []cursor

// A cursor is a place in a header.
type cursor struct {
	rest string // the header from here on
	line int    // in the file
}

func (h header) lineIndex() lineIndex {
	line := h.above + 1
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

// start returns the start of the line on which n begins, past any paths key so
// that no pattern is found inside that word.
func (x lineIndex) start(n *yaml.Node) cursor {
	c := x[min(n.Line, len(x))-1]
	c.rest = strings.TrimPrefix(c.rest, pathsKey+":")
	return c
}

// seek moves past the next piece of a scalar and returns the line on which the
// piece begins. YAML does not say where the parts of a folded scalar were, so
// this looks for their words; one that escapes have altered stays on the line
// of the one before.
func (c *cursor) seek(piece string) int {
	const reach = 256 // the most indent, key and comment expected before a word
	line, first := c.line, true
	for word := range strings.FieldsSeq(piece) {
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
