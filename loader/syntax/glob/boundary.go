package glob

import (
	"slices"
	"strings"
)

// A glob cannot ask whether a word starts or ends somewhere, as `\b` does, so for
// such a segment the answers are written into the name. Each unit, and the end,
// follows a mark. The mark is doubled so that both sides of a star that matches
// nothing have one to test.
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

// markName adds the marks to a folded name.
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
