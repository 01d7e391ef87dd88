package frontmatter

// A Flaw is a reason why a rule is not scoped as its author seems to have meant.
type Flaw struct {
	Kind   FlawKind
	Line   int    // in the file, from 1
	Key    string // the key concerned, as written
	Detail string // the cause and its effect, in a clause; it may quote the file
	Fix    string // the line to write in place of Line, if one can be given
}

// A FlawKind is a class of [Flaw].
type FlawKind int

// The kinds of flaw.
const (
	// ForeignKey is another tool's way to scope a rule, or a misspelt paths key.
	// The rule is always on.
	ForeignKey FlawKind = iota + 1
	// IgnoredKey is a foreign key that asks for what happens anyway. It is harmless.
	IgnoredKey
	// BrokenYAML is a header with paths that does not parse. The rule is always on.
	BrokenYAML
	// EmptyPaths is a paths key that gives no pattern. The rule is always on.
	EmptyPaths
	// Misplaced is a paths key outside the frontmatter, through a fault of the
	// fences. The rule is always on.
	Misplaced
	// TooLarge is a header, or its aliases, over a limit. The rule is always on.
	TooLarge
	// LostItem is a value that YAML does not read as text. The other patterns work.
	LostItem
	// Garbled is a pattern that took in brackets, quotes, a comment or its
	// neighbour. The other patterns work.
	Garbled
	// BraceBudget is a pattern whose braces stay literal. The other patterns work.
	BraceBudget
)
