package glob

import "fmt"

// UnsupportedError reports an exclude that Claude Code may understand, but that
// this package does not.
type UnsupportedError struct {
	Feature Feature
	Text    string // For WideRange, the range.
}

// Feature is a part of the syntax of excludes.
type Feature uint8

// The features that are not supported.
const (
	LongPattern    Feature = iota + 1 // A pattern that is longer than any path.
	NegatedExtglob                    // !(a|b)
	RegexpGroup                       // (?:a)
	DoubleQuotes                      // "a"
	WideRange                         // {10..20}
)

func (e UnsupportedError) Error() string {
	switch e.Feature {
	case LongPattern:
		return fmt.Sprintf("a pattern of more than %d bytes is not supported", maxExcludeLength)
	case NegatedExtglob:
		return "the extglob !(...) is not supported"
	case RegexpGroup:
		return "a group that starts with (? is not supported"
	case DoubleQuotes:
		return "double quotes are not supported"
	default:
		return fmt.Sprintf("the range %q is not supported: each end must be one letter or digit", e.Text)
	}
}
