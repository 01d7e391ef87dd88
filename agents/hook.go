package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// maxPayloadSize is far above what a model's context can hold.
const maxPayloadSize = 64 << 20

// A payload is one event of one agent, decoded from JSON.
type payload interface {
	origin(Machine) origin
	// answer updates the session, and returns what to print.
	answer(*session) (string, error)
}

// origin says where an event comes from. Its paths are native.
type origin struct {
	session string // The conversation. A subagent has its own, where the agent tells them apart.
	dir     string // The folder that the event's paths are relative to.
	start   string // The agent's start folder, or "" if this event does not tell.
}

// Event is a payload that has been read.
type Event struct {
	agent   Agent
	payload payload
}

// ReadEvent reads one payload. It does not wait for the input to end. name is the
// event's, for an agent whose payloads do not have it.
func (a Agent) ReadEvent(name string, input io.Reader) (Event, error) {
	p := a.newPayload(name)
	if err := json.NewDecoder(io.LimitReader(input, maxPayloadSize)).Decode(p); err != nil {
		return Event{}, fmt.Errorf("the payload is not the JSON that %s sends: %w", a.Title, err)
	}
	return Event{a, p}, nil
}

// Hook returns the answer to an event, which is "" where the agent is not connected.
// After an error there is no answer, so that no write is refused without being counted.
func (m Machine) Hook(event Event) (string, error) {
	list, err := m.readList()
	connections := list.of(event.agent)
	if len(connections) == 0 || err != nil {
		return "", err
	}
	from := event.payload.origin(m)
	if from.session == "" || !strings.HasPrefix(m.Platform.FromNative(from.dir), "/") {
		return "", errors.New("the payload lacks a session id or an absolute working folder")
	}
	s := &session{
		machine: m, agent: event.agent, dir: m.Platform.Abs("/", from.dir), file: m.stateFile(event.agent, from.session),
		disk: source.NewResolver(source.Disk{}), stores: make(map[string]*repo.Store),
	}
	defer s.close()
	if from.start == "" {
		if err := s.openIfPresent(); err != nil {
			return "", err
		}
	}
	start := cmp.Or(m.Platform.FromNative(from.start), s.Start, s.dir)
	var covered bool
	if s.place, covered, err = locate(s.disk, connections, source.Abs("/", start)); !covered {
		return "", err
	}
	if err := s.open(); err != nil {
		return "", err
	}
	answer, err := event.payload.answer(s)
	if err == nil {
		err = s.save()
	}
	if err != nil {
		return "", err
	}
	return answer, nil
}
