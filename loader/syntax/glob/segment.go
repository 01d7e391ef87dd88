package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A segment is the part of a pattern that matches one name. Doublestar only ever
// gets one segment, without braces, so it backtracks to one star at most.
type segment struct {
	glob        string // In doublestar's syntax, for a name that has been through foldCase.
	marked      bool   // Whether the name must go through markName too.
	literalPart literalPart
}

// A literalPart is text that is in every name that a segment matches. The index
// uses it to skip segments that cannot match.
type literalPart struct {
	position position
	text     string
}

// A position is where a literalPart is in a name.
type position uint8

const (
	anywhere position = iota
	atStart
	atEnd
	whole
)

// anyName is the glob of a segment that matches every name.
const anyName = "*"

// match reports whether s matches a name whose case is folded.
func (s *segment) match(name string) bool {
	if s.marked {
		name = markName(name)
	}
	return doublestar.MatchUnvalidated(s.glob, name)
}

func newSegment(tokens []token) segment {
	var glob strings.Builder
	glob.Grow(len(tokens))
	marked := hasBoundary(tokens)
	if marked {
		writeMarkedGlob(&glob, tokens)
	} else {
		for _, t := range tokens {
			t.writeGlob(&glob)
		}
	}
	return segment{glob: glob.String(), marked: marked, literalPart: longestLiteral(tokens)}
}

// longestLiteral returns the longest run of literal tokens, since that rules out
// the most names.
func longestLiteral(tokens []token) literalPart {
	var from, to, start int
	for i, t := range tokens {
		if t.kind != literal {
			start = i + 1
		} else if i+1-start >= to-from {
			from, to = start, i+1
		}
	}
	var text strings.Builder
	text.Grow(to - from)
	for _, t := range tokens[from:to] {
		text.WriteRune(t.unit)
	}
	c := literalPart{anywhere, text.String()}
	switch {
	case from == to:
	case to-from == len(tokens):
		c.position = whole
	case from == 0:
		c.position = atStart
	case to == len(tokens):
		c.position = atEnd
	}
	return c
}
