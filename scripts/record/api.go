//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// standIn plays the Messages API for one session. It asks for one Read of target, if
// there is one, ends the turn, and keeps what it was sent.
type standIn struct {
	target string

	mu    sync.Mutex
	turns []json.RawMessage // the messages of each request of the conversation
}

type request struct {
	Model    string          `json:"model"`
	Tools    []tool          `json:"tools"`
	Messages json.RawMessage `json:"messages"`
}

type tool struct {
	Name string `json:"name"`
}

// A reply is one content block, as the JSON fragments of its stream.
type reply struct {
	block, delta, stopReason string
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if strings.HasSuffix(r.URL.Path, "/count_tokens") {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"input_tokens":1}`)
		return
	}
	answer, turn := endTurn(), 0
	// A request without the tool is a side errand, such as naming the session.
	if slices.Contains(req.Tools, tool{Name: "Read"}) {
		turn = s.keep(req.Messages)
	}
	if turn == 1 && s.target != "" {
		answer = readFile(s.target)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	answer.stream(w, turn, req.Model)
}

// keep stores a request's messages and returns the number of its turn.
func (s *standIn) keep(messages json.RawMessage) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = append(s.turns, messages)
	return len(s.turns)
}

// conversation returns the messages of the last request, which repeat all earlier ones.
func (s *standIn) conversation() (json.RawMessage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	want := 1
	if s.target != "" {
		want = 2
	}
	if len(s.turns) != want {
		return nil, fmt.Errorf("the API got %d requests, not %d", len(s.turns), want)
	}
	return s.turns[want-1], nil
}

func endTurn() reply {
	return reply{
		block:      `{"type":"text","text":""}`,
		delta:      `{"type":"text_delta","text":"Done."}`,
		stopReason: "end_turn",
	}
}

func readFile(path string) reply {
	// One line is enough to load the instructions, and no file is too large for it.
	input := fmt.Sprintf(`{"file_path":%s,"limit":1}`, quote(path))
	return reply{
		block:      `{"type":"tool_use","id":"toolu_read","name":"Read","input":{}}`,
		delta:      fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quote(input)),
		stopReason: "tool_use",
	}
}

// stream writes the reply as server-sent events.
func (r reply) stream(w io.Writer, turn int, model string) {
	const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
	event := func(name, members string) {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", name, name, members)
	}
	event("message_start", fmt.Sprintf(
		`,"message":{"id":"msg_%d","type":"message","role":"assistant","model":%s,"content":[],%s}`, turn, quote(model), usage))
	event("content_block_start", `,"index":0,"content_block":`+r.block)
	event("content_block_delta", `,"index":0,"delta":`+r.delta)
	event("content_block_stop", `,"index":0`)
	event("message_delta", fmt.Sprintf(`,"delta":{"stop_reason":%q},%s`, r.stopReason, usage))
	event("message_stop", "")
}

func quote(text string) []byte {
	encoded, _ := json.Marshal(text) // A string always encodes.
	return encoded
}
