package glob

import "strings"

// A Defect is why a pattern of a [Set] can never match, whatever files exist.
type Defect int

// The defects, each with the recorded case in testdata/cases that shows it, or
// else shown by testdata/tables/matrix.json.
const (
	NoDefect            Defect = iota
	Blank                      // The pattern is empty or white space.
	Comment                    // It starts with # (glob-hash-and-spaces).
	HomePrefix                 // It starts with ~/, which is not expanded.
	BackslashSeparator         // It separates folders with \ (glob-dead-prefixes).
	DotSegment                 // It has . or .. between its slashes (glob-dead-prefixes).
	LeadingDots                // Its first name starts with .. (glob-dotfiles).
	EmptySegment               // It has two slashes in a row, or nothing but a slash.
	UnclosedClass              // It has a [ with no ] (glob-invalid-class).
	InvalidClass               // It has a [...] that is empty or malformed (glob-invalid-class).
	TrailingBackslash          // It ends in \.
	EscapedQuestionMark        // It has \? (glob-escapes).

	// NumDefects is one more than the last defect, for tests that go through them all.
	NumDefects
)

// DefectOf returns why a pattern can never match, or [NoDefect] if it can. It
// assumes that no folder is called `~`, and that `src\api` is not meant to match
// `srcapi`.
func DefectOf(pattern string) Defect {
	text := strings.TrimPrefix(pattern, "!")
	switch {
	case separatesWithBackslash(text):
		return BackslashSeparator
	case strings.HasPrefix(text, "~/"):
		return HomePrefix
	}
	_, defect := parse(pattern)
	return defect
}

// separatesWithBackslash reports whether text looks like a Windows path: a
// backslash comes before a name or a wildcard. An escape, as in `v\d.txt` or
// `a\*b`, does not count.
func separatesWithBackslash(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		next := text[i+1 : i+3]
		if text[i] == '\\' && (next == "**" || next == "*." || isWord(rune(next[0])) && isWord(rune(next[1]))) {
			return true
		}
	}
	return false
}

// WithoutLeadingDot returns the pattern that one which starts with "./" was meant to
// be. Any other is returned as it is.
func WithoutLeadingDot(pattern string) string {
	text := strings.TrimPrefix(pattern, "!")
	negation := pattern[:len(pattern)-len(text)]
	rest, found := strings.CutPrefix(text, "./")
	switch {
	case !found || rest == "":
		return pattern
	case rest != "**" && !strings.Contains(strings.TrimSuffix(rest, "/"), "/"), strings.ContainsAny(rest[:1], "!#"):
		return negation + "/" + rest // With no slash in it, it would match in every folder.
	}
	return negation + rest
}
