package glob

import (
	"slices"
	"strings"
)

// Claude Code lets `\b` and `\B` test for a word boundary
// (testdata/tables/matrix.json), which doublestar cannot do. So for a segment
// that has one, the name is rewritten with a mark before each unit and at the
// end, which says whether there is a boundary at that point. The glob then
// matches the marks like any other character.
//
// Each mark is written twice, so that a star which matches nothing still has a
// mark to test on either side.
const (
	markBoundary   = "\U00020000"
	markNoBoundary = "\U00020001"
	eitherMark     = markBoundary + markNoBoundary
)

func isWord(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
}

func hasBoundary(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == boundary || t.kind == noBoundary })
}

// markName adds the marks to a name whose case is folded.
func markName(name string) string {
	var marked strings.Builder
	inWord := false
	mark := func(word bool) {
		if word != inWord {
			marked.WriteString(markBoundary + markBoundary)
		} else {
			marked.WriteString(markNoBoundary + markNoBoundary)
		}
		inWord = word
	}
	for _, unit := range name {
		mark(isWord(unit))
		marked.WriteRune(unit)
	}
	mark(false)
	return marked.String()
}

// writeMarkedGlob writes tokens as a glob for a name that has its marks.
func writeMarkedGlob(glob *strings.Builder, tokens []token) {
	allowed, afterStar := eitherMark, false
	testMark := func() {
		glob.WriteString("[/" + allowed + "]") // No name has a slash: it keeps the class from being empty.
		allowed = eitherMark
	}
	passMarks := func() {
		if testMark(); !afterStar {
			testMark()
		}
		afterStar = false
	}
	for _, t := range tokens {
		switch t.kind {
		case boundary:
			allowed = strings.TrimSuffix(allowed, markNoBoundary)
		case noBoundary:
			allowed = strings.TrimPrefix(allowed, markBoundary)
		case stars:
			if allowed != eitherMark {
				testMark()
			}
			t.writeGlob(glob)
			afterStar = true
		case anyUnit:
			passMarks()
			glob.WriteString("[^" + eitherMark + "]")
		default:
			passMarks()
			t.writeGlob(glob)
		}
	}
	passMarks()
}
