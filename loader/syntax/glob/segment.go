package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A segment is the part of a pattern that matches one name. Doublestar is never
// given more than that, nor any braces, so it has a single star to go back to.
type segment struct {
	glob   string // in doublestar's syntax, against a folded name
	marked bool   // glob is against the name with its boundaries marked
	clue   clue
}

// A clue is literal text that every name that a segment matches must hold.
type clue struct {
	place place
	text  string
}

// A place is where in a name a clue stands.
type place uint8

const (
	anywhere place = iota
	atStart
	atEnd
	whole
)

// anyName is the glob of a segment that matches every name.
const anyName = "*"

// match reports whether a folded name matches.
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
	return segment{glob: glob.String(), marked: marked, clue: findClue(tokens)}
}

// findClue picks the longest run of literals, since it rules out the most names.
func findClue(tokens []token) clue {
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
	c := clue{anywhere, text.String()}
	switch {
	case from == to:
	case to-from == len(tokens):
		c.place = whole
	case from == 0:
		c.place = atStart
	case to == len(tokens):
		c.place = atEnd
	}
	return c
}
