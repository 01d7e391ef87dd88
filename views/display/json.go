package display

import (
	"encoding/json"
	"io"
)

// WriteJSON writes a document indented, and with <, > and & as they are.
func WriteJSON[T any](w io.Writer, document T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
