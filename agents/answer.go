package agents

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// decision is an answer in the form that Claude Code, Codex and Copilot CLI share. It
// never says "allow", which would decide on the user's permissions.
type decision struct {
	Event      string `json:"hookEventName,omitempty"`
	Context    string `json:"additionalContext,omitempty"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
}

// newDecision adds text to the model's context, and refuses the call if there is a reason.
func newDecision(text, reason string) decision {
	if reason == "" {
		return decision{Context: text}
	}
	return decision{Context: text, Permission: "deny", Reason: reason}
}

// hookSpecific wraps an answer as Claude Code, Codex and Gemini CLI want it.
type hookSpecific[T comparable] struct {
	Output T `json:"hookSpecificOutput"`
}

// forEvent returns a decision as Claude Code and Codex read it.
func (d decision) forEvent(event string) string {
	if d != (decision{}) {
		d.Event = event
	}
	return encodeAnswer(hookSpecific[decision]{d})
}

// encodeAnswer returns a value as JSON, or "" for the zero value. It writes only ASCII,
// since Gemini CLI decodes its input piece by piece, and damages a character that spans two.
func encodeAnswer[T comparable](value T) string {
	var zero T
	if value == zero {
		return ""
	}
	var encoded, ascii strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // An answer holds only strings.
	rest := encoded.String()
	for i := 0; i < len(rest); i++ {
		if rest[i] >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(rest[i:])
			ascii.WriteString(rest[:i])
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&ascii, `\u%04x`, unit)
			}
			rest, i = rest[i+size:], -1
		}
	}
	return ascii.String() + rest
}
