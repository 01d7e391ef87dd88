package agents

import (
	"math"
	"os"
	"slices"
	"strings"

	"claudemdfs/loader"
)

// This file serves the agents that let a hook rewrite each request to the model. What it
// adds lasts for that one request, so it is added every time, is always up to date, and
// never piles up.

// requestState is what goes into each request.
type requestState struct {
	Touches []touch `json:"touches,omitempty"`
	// Current means that the session's text file has the texts for the outlines as they are:
	// that of the start, and then that of each touch, with these sizes.
	Current bool  `json:"current,omitempty"`
	Sizes   []int `json:"sizes,omitempty"`
}

// touch is a path that brought new instructions.
type touch struct {
	Path  string `json:"path"`
	Call  string `json:"call,omitempty"`  // The id of the tool call, if the agent has one.
	Shown bool   `json:"shown,omitempty"` // A request has had it.
}

// queue decides on a call, and notes what it needs for the next request.
func (s *session) queue(c call, callID string) (verdict, error) {
	v, err := s.consider(c, replyEndsKnown)
	for _, in := range v.unsent {
		s.send(in.file, in.sums, "")
		if in.target != "" && !slices.ContainsFunc(s.Request.Touches, func(t touch) bool { return t.Path == in.target }) {
			s.Request.Touches = append(s.Request.Touches, touch{Path: in.target, Call: callID})
		}
	}
	return v, err
}

// requestTexts returns what a request that is about to be made must hold: the start's text,
// and then one for each touch, which may be empty.
func (s *session) requestTexts() ([]string, error) {
	defer s.replied()
	if texts, ok := s.storedTexts(); ok {
		return texts, nil
	}
	paths := make([]string, len(s.Request.Touches))
	for i, t := range s.Request.Touches {
		paths[i] = t.Path
	}
	clear(s.Held)
	s.dropUnusedOutlines(paths)
	all, err := s.needs(paths, s.wasSent)
	if err != nil {
		return nil, err
	}
	var texts []string
	s.Request.Sizes = nil
	for _, path := range append([]string{""}, paths...) {
		own := slices.DeleteFunc(slices.Clone(all), func(in instruction) bool { return in.target != path })
		text := s.deliver(own, "", math.MaxInt)
		texts, s.Request.Sizes = append(texts, text), append(s.Request.Sizes, len(text))
	}
	s.Request.Current = true
	return texts, os.WriteFile(s.textFile(), []byte(strings.Join(texts, "")), 0o600)
}

// dropUnusedOutlines keeps an outline that no load would renew from looking stale forever.
func (s *session) dropUnusedOutlines(paths []string) {
	views := s.viewsFor(paths)
	for dir := range s.Outlines {
		if !slices.ContainsFunc(views, func(v *view) bool { return v.dir == dir }) {
			delete(s.Outlines, dir)
		}
	}
}

// textFile is kept apart from the state, so that a tool's hook need not read it.
func (s *session) textFile() string { return s.file + ".txt" }

func (s *session) storedTexts() (texts []string, ok bool) {
	if !s.Request.Current || len(s.Request.Sizes) != 1+len(s.Request.Touches) {
		return nil, false
	}
	for _, o := range s.Outlines {
		if !o.Receipt.Holds() {
			return nil, false
		}
	}
	data, err := os.ReadFile(s.textFile())
	rest := string(data)
	for _, size := range s.Request.Sizes {
		if size < 0 || size > len(rest) {
			return nil, false
		}
		texts, rest = append(texts, rest[:size]), rest[size:]
	}
	return texts, err == nil && rest == ""
}

// isCopy reports whether a text that the agent has loaded by itself is one that we send:
// one of our files, or a prompt.md that holds only what start does.
func (s *session) isCopy(text, start string) bool {
	blocks, isPrompt := strings.CutPrefix(text, loader.StartPreamble)
	return s.wasSent(sumsOfRaw(text)) || isPrompt && strings.Contains(start, strings.TrimSpace(blocks))
}
