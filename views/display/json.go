package display

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// JSON encodes a value with no final newline, and on one line if indent is "".
// It leaves <, > and & as they are, and escapes whatever could drive a terminal.
// A value that JSON cannot hold is the caller's bug, and panics.
func JSON[T any](value T, indent string) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	// The encoder has dealt with the controls below the space.
	unsafe := func(r rune) bool { return r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	return replace(strings.TrimSuffix(encoded.String(), "\n"), unsafe, func(char string) string {
		r, _ := utf8.DecodeRuneInString(char)
		return fmt.Sprintf(`\u%04x`, r)
	})
}
