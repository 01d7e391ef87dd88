//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// How Claude Code 2.1.358 frames instructions in its messages.
const (
	reminderOpen  = "<system-reminder>\n"
	reminderClose = "\n</system-reminder>"
	heading       = "Contents of "
	agentsPrefix  = "tool.call hook additional context: "
)

type message struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
}

// content is a list of parts, or in its short form a single string.
type content []part

type part struct {
	Text    string  `json:"text"`
	Content content `json:"content"`  // of a tool's result
	IsError bool    `json:"is_error"` // likewise
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = make(content, 1)
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]part)(c))
}

func (c content) texts() []string {
	var texts []string
	for _, p := range c {
		texts = append(append(texts, p.Text), p.Content.texts()...)
	}
	return texts
}

// A transcript is the blocks of instructions in one session, without their wrappers.
type transcript struct {
	start   []string // sent before the first turn
	added   []string // sent after the Read
	refused bool     // the Read failed
}

// parseTranscript finds the instructions in the messages of a session. Every path in it
// starts with root.
func parseTranscript(data []byte, root string) (transcript, error) {
	var messages []message
	if err := json.Unmarshal(data, &messages); err != nil {
		return transcript{}, fmt.Errorf("decode messages: %w", err)
	}
	if len(messages) == 0 {
		return transcript{}, errors.New("the request has no messages")
	}
	t := transcript{start: startBlocks(messages[0].Content.texts())}
	turn := slices.IndexFunc(messages, func(m message) bool { return m.Role == "assistant" })
	if turn < 0 {
		return t, nil
	}
	var later content
	for _, m := range messages[turn+1:] {
		later = append(later, m.Content...)
	}
	t.refused = slices.ContainsFunc(later, func(p part) bool { return p.IsError })
	for _, text := range later.texts() {
		if files, ok := strings.CutPrefix(text, agentsPrefix); ok {
			t.added = append(t.added, agentsBlocks(files, root)...)
		} else {
			t.added = append(t.added, reminderBlocks(text)...)
		}
	}
	return t, nil
}

// startBlocks keeps the texts that have a preamble and then a file. Each is unwrapped
// at its ends only, because a file at the start may itself hold the wrapper's tags.
func startBlocks(texts []string) []string {
	var blocks []string
	for _, text := range texts {
		if strings.Contains(text, "\n\n"+heading) {
			text = strings.TrimPrefix(trimEnd(text), reminderOpen)
			blocks = append(blocks, strings.TrimSuffix(text, reminderClose))
		}
	}
	return blocks
}

// reminderBlocks returns the files among the reminders in text.
func reminderBlocks(text string) []string {
	var blocks []string
	for _, rest := range strings.Split(text, reminderOpen+heading)[1:] {
		if block, _, closed := strings.Cut(rest, reminderClose); closed {
			blocks = append(blocks, heading+block)
		}
	}
	return blocks
}

// agentsBlocks splits the one text that carries every nested AGENTS.md. Nothing marks a
// file's end, so a file starts at each heading that names a path under root.
func agentsBlocks(text, root string) []string {
	var blocks []string
	start, offset := 0, 0
	for line := range strings.Lines(text) {
		isHeading := strings.HasPrefix(line, heading+root) && strings.HasSuffix(line, ":\n") &&
			strings.HasPrefix(text[offset+len(line):], "\n")
		if isHeading && offset > 0 {
			blocks = append(blocks, text[start:offset])
			start = offset
		}
		offset += len(line)
	}
	return append(blocks, text[start:])
}

// joinBlocks makes a view: an empty line between blocks, and one newline at the end.
func joinBlocks(blocks []string) string {
	var trimmed []string
	for _, block := range blocks {
		trimmed = append(trimmed, trimEnd(block)+"\n")
	}
	return strings.Join(trimmed, "\n")
}

func trimEnd(text string) string {
	return strings.TrimRight(text, " \t\r\n")
}
