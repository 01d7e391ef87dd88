package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"claudemdfs/agents/shell"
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

// A call is one use of a tool.
type call struct {
	reads, writes []string
	partial       bool   // It reads only some lines.
	input         uint64 // A digest of the tool's input, by which a retry is known.
}

// toolInput has the arguments that name files, in the tools of all the agents.
type toolInput struct {
	FilePath      string `json:"file_path"`
	FilePathCamel string `json:"filePath"`
	Path          string `json:"path"`
	Command       string `json:"command"`
	PatchText     string `json:"patchText"`
	DirPath       string `json:"dir_path"`
	Workdir       string `json:"workdir"`

	Offset json.RawMessage `json:"offset"`
	Limit  json.RawMessage `json:"limit"`
}

// toolKind is what a tool does with its input.
type toolKind uint8

const (
	otherTool toolKind = iota
	readTool
	writeTool
	patchTool
	shellTool
)

// callOf finds the files that a tool is about to touch.
func (s *session) callOf(kind toolKind, input json.RawMessage) (call, error) {
	c := call{input: digest(string(input))}
	if kind == otherTool {
		return c, nil
	}
	var args toolInput
	// Copilot CLI passes a patch as a bare string.
	if kind != patchTool || json.Unmarshal(input, &args.PatchText) != nil {
		if err := json.Unmarshal(input, &args); err != nil {
			return c, fmt.Errorf("the tool's input is not as expected: %w", err)
		}
	}
	c.partial = args.Offset != nil || args.Limit != nil
	switch file := cmp.Or(args.FilePath, args.FilePathCamel, args.Path); kind {
	case readTool:
		c.reads = s.absolute(file)
	case writeTool:
		c.writes = s.absolute(file)
	case patchTool:
		c.writes = s.absolute(shell.PatchedFiles(cmp.Or(args.PatchText, args.Command))...)
	default:
		system := shell.System{Platform: s.machine.Platform, Home: s.machine.Home, IsFolder: func(path string) bool { return s.kindAt(path) == source.Dir }}
		found := system.Find(s.machine.Platform.Abs(s.dir, cmp.Or(args.DirPath, args.Workdir)), args.Command)
		c.writes = found.Writes
		for _, path := range found.Reads {
			if s.kindAt(path) == source.File { // Any other operand is no file at all.
				c.reads = append(c.reads, path)
			}
		}
	}
	return c, nil
}

// absolute returns the paths that a tool's arguments name.
func (s *session) absolute(names ...string) []string {
	var paths []string
	for _, name := range names {
		if name != "" {
			paths = append(paths, s.machine.Platform.Abs(s.dir, name))
		}
	}
	return paths
}

// kindAt returns what a path leads to. One that cannot be looked at counts as missing.
func (s *session) kindAt(path string) source.Kind {
	at, _ := s.disk.Resolve(path)
	return at.Kind
}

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
