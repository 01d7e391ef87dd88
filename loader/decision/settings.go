package decision

import "fmt"

// SettingsProblem is why Claude Code ignores a settings file. It is an
// [InvalidJSON], a [WrongType], a [TooLarge] or an [Unreadable].
type SettingsProblem interface{ isSettingsProblem() }

func (InvalidJSON) isSettingsProblem() {}
func (WrongType) isSettingsProblem()   {}
func (TooLarge) isSettingsProblem()    {}
func (Unreadable) isSettingsProblem()  {}

// InvalidJSON is text that is not a JSON object. It is also an error, because
// Claude Code refuses to start if the text is that of managed settings.
type InvalidJSON struct {
	Line    int
	Mistake JSONMistake
	Found   rune // The character at which parsing stopped, if any.
}

func (e InvalidJSON) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason()) }

// Reason describes the mistake, without its line.
func (e InvalidJSON) Reason() string {
	switch e.Mistake {
	case NotAnObject:
		return "not a JSON object"
	case EndsTooSoon:
		return "unexpected end of JSON input"
	case Comment:
		return "JSON allows no comments"
	case MarkdownFence:
		return "JSON allows no Markdown fence around it"
	case WrongQuotes:
		return "JSON takes only straight double quotes"
	case TrailingComma:
		return "JSON allows no trailing comma"
	default:
		return fmt.Sprintf("invalid character %q", e.Found)
	}
}

// JSONMistake is the kind of an [InvalidJSON].
type JSONMistake uint8

// The mistakes that people make in JSON. UnexpectedCharacter is any other.
const (
	UnexpectedCharacter JSONMistake = iota
	NotAnObject
	EndsTooSoon
	Comment
	MarkdownFence
	WrongQuotes
	TrailingComma
)

// WrongType is a key whose value has the wrong type.
type WrongType struct {
	Key  string // Such as "permissions.deny".
	Want JSONType
}

// JSONType is the name of a type that a setting must have.
type JSONType string

// The types of the settings that bear on instructions.
const (
	String           JSONType = "a string"
	Boolean          JSONType = "true or false"
	List             JSONType = "a list"
	ListOfStrings    JSONType = "a list of strings"
	Object           JSONType = "an object"
	ObjectOfBooleans JSONType = "an object of true or false values"
	ObjectOfObjects  JSONType = "an object of objects"
)
