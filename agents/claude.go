package agents

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"claudemdfs/agents/settings"
	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// Claude Code loads a path's rules when the path is read, even if it does not exist, but
// only after it is written. It does not know what a hook has sent, and would load the same
// again. So a write is refused with a request to Read the path, and we send only what
// that Read would not bring.

// The most bytes of instructions in a reason and in added context. Claude Code cuts the
// one at 51,024 characters and the other at 10,000, and our own words need some room.
const (
	claudeReasonLimit  = 49_000
	claudeContextLimit = 9_500
)

func claude() Agent {
	return Agent{
		Name: "claude", Title: "Claude Code", ownFiles: true,
		newPayload: func(string) payload { return new(claudePayload) },
		file:       func(m Machine) string { return source.Child(m.folder("CLAUDE_CONFIG_DIR", ".claude"), "settings.json") },
		hooks: func(l launcher) []settings.Hook {
			run := settings.Handler{Type: "command", Command: l.posix(), Timeout: hookTimeoutSeconds}
			if l.platform == source.Windows {
				// There the shell is Git Bash or PowerShell, whichever is installed, so use neither.
				run.Command, run.Args = l.program, l.directArgs()
			}
			return []settings.Hook{
				{Event: "PreToolUse", Matcher: "Write|Edit|Bash", Handler: run},
				{Event: "PostToolBatch", Handler: run},
				{Event: "InstructionsLoaded", Handler: run},
				{Event: "PreCompact", Handler: run},
			}
		},
		steps: claudeSteps,
	}
}

func claudeSteps(_ Machine, _ place, text string) (steps []string) {
	if dialect := settings.DialectOf(text); dialect.Comments || dialect.TrailingCommas {
		steps = append(steps, "Remove the comments and trailing commas from its settings: Claude Code ignores the whole file.")
	}
	if settings.Literal(text, "disableAllHooks") == "true" {
		steps = append(steps, "Remove disableAllHooks from its settings.")
	}
	return steps
}

type claudeState struct {
	// Unreadable are the paths that Claude Code would not Read, which loads nothing.
	Unreadable []string `json:"unreadable,omitempty"`
	// Glimpsed are the files that the model has seen a part of, and that no Read loads any more.
	Glimpsed []string `json:"glimpsed,omitempty"`
}

type claudePayload struct {
	Event   string `json:"hook_event_name"`
	Session string `json:"session_id"`
	Agent   string `json:"agent_id"`
	Cwd     string `json:"cwd"`
	claudeCall
	Batch  []claudeCall `json:"tool_calls"`
	File   string       `json:"file_path"`
	Parent string       `json:"parent_file_path"`
}

type claudeCall struct {
	Tool     string          `json:"tool_name"`
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`
}

func (c claudeCall) kind() toolKind {
	return map[string]toolKind{"Read": readTool, "Write": writeTool, "Edit": writeTool, "Bash": shellTool}[c.Tool]
}

func (p *claudePayload) origin(m Machine) origin {
	from := origin{session: p.Session, dir: p.Cwd, start: m.Getenv("CLAUDE_PROJECT_DIR")}
	if p.Agent != "" {
		from.session += "/" + p.Agent
	}
	return from
}

func (p *claudePayload) answer(s *session) (string, error) {
	switch p.Event {
	case "PreToolUse":
		d, err := p.beforeTool(s)
		return d.forEvent(p.Event), err
	case "PostToolBatch":
		defer s.replied()
		for _, c := range p.Batch {
			if err := c.finished(s); err != nil {
				return "", err
			}
		}
	case "InstructionsLoaded":
		p.loaded(s)
	case "PreCompact":
		s.forget()
		s.Claude.Glimpsed = nil
	}
	return "", nil
}

func (c claudeCall) beforeTool(s *session) (decision, error) {
	touched, err := s.callOf(c.kind(), c.Input)
	if len(touched.writes) == 0 || err != nil {
		return decision{}, err
	}
	touched.reads = nil
	v, err := s.consider(touched, replyEndsKnown)
	if err != nil {
		return decision{}, err
	}
	if !v.refuse {
		// A Write or an Edit loads the rules itself, with its result, but no AGENTS.md.
		var rest []instruction
		for _, in := range v.unsent {
			if c.kind() == writeTool && in.loaded.Origin != loader.FromAgentsFile && readBrings(s, in) {
				s.send(in.file, in.sums, "")
			} else {
				rest = append(rest, in)
			}
		}
		return newDecision(introduced(s.deliver(rest, "", claudeContextLimit)), ""), nil
	}
	var toRead []string
	var toSend []instruction
	for _, in := range v.unsent {
		switch {
		case readBrings(s, in):
			toRead = appendNew(toRead, s.machine.Platform.Native(in.target))
		case slices.Contains(s.Claude.Unreadable, in.target) && path.Ext(in.file) == ".md":
			// If we sent it, the write would load it again. A file that was read is not loaded.
			toRead = appendNew(toRead, s.machine.Platform.Native(in.file))
		default:
			toSend = append(toSend, in)
		}
	}
	reason := refusalReason
	if len(toRead) > 0 {
		reason = refusalPrefix + "this path has instructions that you have not seen. Read " + strings.Join(toRead, " and ") +
			" in a reply of its own. They come with the result, even if the file does not exist. Follow them, and make this call again."
	}
	if text := s.deliver(toSend, "", claudeReasonLimit-len(reason)); text != "" {
		reason += "\n\n" + text
	}
	return newDecision("", reason), nil
}

// readBrings reports whether a Read of its target loads an instruction. An AGENTS.md comes
// only for a file that exists, and not again after an edit.
func readBrings(s *session, in instruction) bool {
	if slices.Contains(s.Claude.Unreadable, in.target) || slices.Contains(s.Claude.Glimpsed, in.file) {
		return false
	}
	_, edited := s.Held[in.file]
	return in.loaded.Origin != loader.FromAgentsFile || !edited && s.kindAt(in.target) == source.File
}

// finished notes what a call has put before the model.
func (c claudeCall) finished(s *session) error {
	// Only the start of a result is searched: the rest may be the text of any file.
	result := string(c.Response[:min(len(c.Response), 100)])
	touched, err := s.callOf(c.kind(), c.Input)
	if err != nil || strings.Contains(result, "hook error: ") {
		return nil //nolint:nilerr // The model's input was wrong, and the call has failed.
	}
	if c.kind() == readTool && strings.Contains(result, "cannot read binary files") {
		s.Claude.Unreadable = appendNew(s.Claude.Unreadable, touched.reads...)
		return nil
	}
	c.noteLookedAt(s, touched)
	if c.kind() != readTool {
		return nil // InstructionsLoaded reports what the others load.
	}
	added, err := s.needs(touched.reads, s.wasSent)
	for _, in := range added {
		if readBrings(s, in) {
			s.hold(in.file, in.sums, "")
		}
	}
	return err
}

// noteLookedAt notes the instruction files that a call has itself read or written. Claude Code
// does not load those afterwards, even if the model saw one line.
func (c claudeCall) noteLookedAt(s *session, touched call) {
	if c.kind() == shellTool {
		touched.writes = nil
	}
	for _, file := range slices.Concat(touched.reads, touched.writes) {
		file = s.realPath(file)
		_, held := s.Held[file]
		if !held && path.Ext(file) != ".md" {
			continue
		}
		text := textAt(file)
		sawAll := c.Tool == "Write" || c.Tool == "Edit" && held || c.Tool == "Read" && !touched.partial
		if c.kind() == shellTool {
			var output string
			sawAll = json.Unmarshal(c.Response, &output) == nil && strings.Contains(output, strings.TrimSpace(text))
		}
		switch {
		case text == "":
		case sawAll:
			s.hold(file, sumsOfRaw(text), "")
		case path.Base(file) != loader.AgentsName:
			s.Claude.Glimpsed = appendNew(s.Claude.Glimpsed, file)
		}
	}
}

// loaded notes a file that Claude Code has loaded, as for a mention or for `cat`.
func (p *claudePayload) loaded(s *session) {
	file := s.realPath(s.machine.Platform.Abs(s.dir, p.File))
	raw := textAt(file)
	switch text := sumsOfRaw(raw); {
	case raw == "" || s.wasSeen(text):
	case path.Base(s.machine.Platform.FromNative(cmp.Or(p.Parent, p.File))) == loader.AgentsName:
		s.send(file, text, "") // This event can come before the next call of the same reply.
	default:
		s.hold(file, text, "")
	}
}

// appendNew appends those items that a list does not have yet.
func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
