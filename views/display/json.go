package display

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// WriteJSON writes a document, indented.
func WriteJSON[T any](w io.Writer, document T) error {
	_, err := io.WriteString(w, JSON(document, "  ")+"\n")
	return err
}

// JSON encodes a value with no final newline, and on one line if indent is "".
// It leaves <, > and & as they are, and escapes whatever could drive a terminal.
// A value that JSON cannot hold is the caller's bug, and panics.
func JSON[T any](value T, indent string) string {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	for _, r := range strings.TrimSuffix(encoded.String(), "\n") {
		if r > '~' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
