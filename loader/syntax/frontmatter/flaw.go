package frontmatter

// A Flaw is a reason why a rule is not scoped as its author seems to have meant.
type Flaw struct {
	Kind  FlawKind
	Cause Cause
	Line  int    // The line of the file, from 1.
	Key   string // The key concerned, as written.
	Fix   string // The text to put in place of that line, or "" if none is known.
}

// A FlawKind is what a [Flaw] does to the rule.
type FlawKind int

// With these kinds the rule has no patterns, so it always loads.
const (
	ForeignKey FlawKind = iota + 1 // A key other than paths is meant to scope the rule.
	IgnoredKey                     // A key other than paths asks for it to always load. No harm is done.
	BrokenYAML                     // The header has a paths line, but does not parse.
	EmptyPaths                     // The paths key gives no pattern.
	Misplaced                      // The paths key is outside the frontmatter.
	TooLarge                       // The header is over a limit.
)

// With these kinds one pattern is lost, and the others work.
const (
	LostItem    FlawKind = TooLarge + 1 + iota // YAML does not read a value as text.
	Garbled                                    // A pattern includes text that was not meant as part of it.
	BraceBudget                                // A pattern's braces are not expanded.
)

// A Cause is what in the file brings a [Flaw] about.
type Cause int

// The causes, each with the recorded case in testdata/cases that shows it.
const (
	// ScopeKey is another tool's key for patterns, such as globs, or a misspelling
	// of paths (paths-other-keys).
	ScopeKey Cause = iota + 1
	// AlwaysApplyFalse is Cursor's "alwaysApply: false" in a rule that names no
	// files (paths-other-keys).
	AlwaysApplyFalse
	// RedundantKey is another tool's way to say "always" (paths-other-keys).
	RedundantKey
	// InvalidYAML is a syntax error that the second parse does not repair (paths-invalid-yaml).
	InvalidYAML
	// NoPattern is a value that is null, blank or an empty list (paths-empty-values).
	NoPattern
	// NumberOrBoolean is an unquoted value such as 2024 (paths-non-string-values).
	NumberOrBoolean
	// Mapping is an unquoted value such as {src,lib} (paths-non-string-values).
	Mapping
	// UnquotedNegation is an unquoted "!x", which is a YAML tag (paths-unquoted-negation).
	UnquotedNegation
	// QuotedWhole is a value that the second parse puts in quotes together with its
	// brackets or comment (paths-unquoted-flow-item, paths-comments).
	QuotedWhole
	// JoinedPatterns are patterns with only white space between them (paths-block-scalar).
	JoinedPatterns
	// TooManyBraces is a pattern over [MaxBracePatterns] or [MaxBraceUnits]
	// (brace-budget-count, brace-budget-size).
	TooManyBraces
	// HeaderTooLong is a header longer than [MaxHeader] (paths-size-limit).
	HeaderTooLong
	// TooManyAliases are YAML aliases that form a cycle or expand too far. This
	// limit is our own.
	TooManyAliases
	// NoOpeningFence is a header with no "---" above it (body-frontmatter-opening).
	NoOpeningFence
	// NoClosingFence is a header with no "---" below it (paths-fence-missing).
	NoClosingFence
	// TextAboveFence is anything above the opening "---", even a blank line (paths-fence-missing).
	TextAboveFence
	// TextOnFenceLine is anything else on the line of the opening "---" (paths-fence-missing).
	TextOnFenceLine
	// FenceInsideLine is a "---" in a value above the paths key (paths-fence-inside-line).
	FenceInsideLine
	// CRLineEnds are lines that end in CR alone (encoding-line-endings).
	CRLineEnds

	// NumCauses is one more than the last cause, for tests that go through them all.
	NumCauses
)
