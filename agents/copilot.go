package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/views/display"
)

// Copilot CLI reads most of Claude Code's files itself, by rules of its own, and a hook
// cannot turn that off. So we predict what it loads, and send the rest. Where the
// prediction is in doubt it says "no", since a text had better come twice than never.

// copilotLimit keeps an answer under the 10 MiB that Copilot reads, even if most of it is escaped.
const copilotLimit = 3 << 20

// How else a text can come to Copilot.
const (
	viaPrompt = "prompt" // With the user's message, which alone outlasts a resume.
	viaView   = "view:"  // Copilot adds it by itself, to the view of the path that follows.
)

func copilot() Agent {
	return Agent{
		Name: "copilot", Title: "Copilot CLI",
		newPayload: func(event string) payload { return &copilotPayload{event: event} },
		file:       func(m Machine) string { return source.Child(copilotHome(m), "hooks/claudemdfs.json") },
		content:    copilotHooks,
	}
}

func copilotHome(m Machine) string { return m.folder("COPILOT_HOME", ".copilot") }

func copilotHooks(l launcher) string {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Matcher string `json:"matcher,omitempty"`
		Timeout int    `json:"timeoutSec"`
	}
	hooks := make(map[string][]hook)
	for event, matcher := range map[string]string{
		"sessionStart": "", "subagentStart": "", "userPromptSubmitted": "", "preCompact": "",
		"preToolUse": "view|create|edit|apply_patch|bash", "postToolUse": "", "postToolUseFailure": "",
	} {
		hooks[event] = []hook{{"command", l.native(event), matcher, hookTimeoutSeconds}}
	}
	return display.JSON(struct {
		Version int               `json:"version"`
		Hooks   map[string][]hook `json:"hooks"`
	}{1, hooks}, "  ") + "\n"
}

type copilotState struct {
	// Viewed are the files that Copilot has added to a view. It does not add them again after a compaction.
	Viewed []string `json:"viewed,omitempty"`
}

type copilotPayload struct {
	event     string
	Session   string          `json:"sessionId"`
	Agent     string          `json:"agentId"`
	AgentType string          `json:"agentType"`
	Cwd       string          `json:"cwd"`
	Tool      string          `json:"toolName"`
	Input     json.RawMessage `json:"toolArgs"`
}

func (p *copilotPayload) origin(Machine) origin {
	return origin{session: cmp.Or(p.Agent, p.Session), dir: p.Cwd, start: p.Cwd}
}

func (p *copilotPayload) answer(s *session) (string, error) {
	var d decision
	var err error
	switch p.event {
	case "sessionStart": // Also on a resume.
		s.forget(viaPrompt)
		s.Begun, s.Copilot = false, copilotState{}
		d.Context, err = p.start(s, "")
	case "subagentStart":
		d.Context, err = p.start(s, "")
	case "userPromptSubmitted": // It is the first event after /compact.
		d.Context, err = p.start(s, viaPrompt)
	case "preToolUse":
		d, err = p.beforeTool(s)
	case "postToolUse": // It comes after every preToolUse of its reply.
		s.replied()
	case "postToolUseFailure":
		err = p.failed(s)
	case "preCompact":
		s.forget(viaAgent)
	case "":
		err = errors.New("name the event, as in `claudemdfs hook copilot preToolUse`: Copilot's payloads do not")
	}
	return encodeAnswer(d), err
}

// start returns what the model lacks of the start's instructions.
func (p *copilotPayload) start(s *session, via string) (string, error) {
	if err := p.begin(s); err != nil {
		return "", err
	}
	return s.deliverStart(via, copilotLimit)
}

// begin notes what Copilot loads at its start. Of the subagents, only one kind does so.
func (p *copilotPayload) begin(s *session) error {
	if s.Begun {
		return nil
	}
	if s.Begun = true; p.Agent != "" && p.AgentType != "general-purpose" {
		return nil
	}
	files := []string{
		source.Child(copilotHome(s.machine), "copilot-instructions.md"),
		source.Child(s.place.inner, ".github/copilot-instructions.md"), source.Child(s.place.inner, "GEMINI.md"),
	}
	for _, dir := range s.place.foldersToStart() {
		files = append(files, source.Child(dir, loader.AgentsName), source.Child(dir, loader.ClaudeName))
	}
	// A path with no extension brings in the rules that match every path.
	start, err := s.needs([]string{source.Child(s.place.dir, "any")}, func(sums) bool { return false })
	for _, file := range files {
		err = cmp.Or(err, s.holdOwn(file, textAt(file)))
	}
	for _, in := range start {
		if copilotLoads(s.place, in, "") {
			s.hold(in.file, in.sums, viaAgent)
		}
	}
	return err
}

func (p *copilotPayload) call(s *session) (call, error) {
	kind := map[string]toolKind{"view": readTool, "create": writeTool, "edit": writeTool, "apply_patch": patchTool, "bash": shellTool}[p.Tool]
	return s.callOf(kind, p.Input)
}

func (p *copilotPayload) beforeTool(s *session) (decision, error) {
	c, err := p.call(s)
	if err = cmp.Or(err, p.begin(s)); err != nil {
		return decision{}, err
	}
	v, err := s.consider(c, replyEndsUnknown)
	var rest []instruction
	for _, in := range v.unsent {
		viewsFile := p.Tool == "view" && in.target != "" && s.kindAt(in.target) == source.File
		_, edited := s.Held[in.file]
		if viewsFile && !edited && !slices.Contains(s.Copilot.Viewed, in.file) && copilotLoads(s.place, in, in.target) {
			s.send(in.file, in.sums, viaView+in.target)
			s.Copilot.Viewed = append(s.Copilot.Viewed, in.file)
		} else {
			rest = append(rest, in)
		}
	}
	return newDecision(introduced(s.deliver(rest, "", copilotLimit)), v.reason()), err
}

// failed takes back what a view was expected to add.
func (p *copilotPayload) failed(s *session) error {
	c, err := p.call(s)
	if p.Tool == "view" && len(c.reads) > 0 {
		maps.DeleteFunc(s.Held, func(_ string, held holding) bool { return held.Via == viaView+c.reads[0] && held.Unseen > 0 })
	}
	s.replied()
	return err
}

// copilotLoads reports whether Copilot loads an instruction by itself: on the view of a
// file or, for "", at its start. This is as observed with Copilot CLI 1.0.102.
func copilotLoads(at place, in instruction, viewed string) bool {
	f, top := in.loaded, in.loaded.Top()
	base := in.view.onDisk(top.Base)
	if !top.Layer.InProject() || !source.Within(at.inner, base) || !source.Within(at.inner, in.file) || in.view.dir != at.inner && in.view.dir != at.root {
		return false
	}
	// A view brings the files of the folders below the start folder, and the start those above.
	inReach := source.Within(base, at.dir) == (viewed == "") && (viewed == "" || source.Within(at.dir, base))
	if top.Origin != loader.FromRule {
		name, _ := source.Rel(top.Base, top.Spelled)
		isRead := name == loader.ClaudeName || name == loader.AgentsName || name == ".claude/CLAUDE.md" && viewed != ""
		return inReach && isRead && isPlainImport(f)
	}
	// It expands no import in a rule, enters no linked folder, and takes applyTo for a scope.
	header, _, _ := frontmatter.Split(f.Raw)
	if f != top || !isInRealFolder(in.view.onDisk(f.Spelled)) || strings.Contains(header, "applyTo") {
		return false
	}
	// It finds paths in frontmatter that Claude Code cannot read, and takes a lone "*" for no scope.
	if _, paths, _ := strings.Cut(header, "paths:"); !f.Scoped() {
		return inReach && strings.Trim(paths, " \t\r\n\"'[]-*/") == ""
	}
	if len(f.Patterns) == 1 && slices.Contains([]string{"*", "**/*"}, f.Patterns[0].Written) {
		return inReach
	}
	// Every rule's patterns are matched from the git root, or against the bare name.
	rel, inside := source.Rel(at.inner, viewed)
	return inside && (inReach || source.Within(base, at.dir)) && slices.ContainsFunc(f.Patterns, func(pattern frontmatter.Pattern) bool {
		if !strings.Contains(pattern.Written, "/") {
			return doublestar.MatchUnvalidated(pattern.Written, path.Base(rel))
		}
		return doublestar.MatchUnvalidated(strings.TrimPrefix(pattern.Written, "./"), rel)
	})
}

// isPlainImport reports whether each import on the way to f is a word of its own, with no
// fragment, escape or emphasis.
func isPlainImport(f *loader.File) bool {
	return f.Parent == nil || isPlainImport(f.Parent) && slices.ContainsFunc(strings.Fields(f.Parent.Text), func(word string) bool {
		name, isMention := strings.CutPrefix(word, "@")
		return isMention && !strings.HasPrefix(name, "~") && f.Parent.ImportPath(name) == f.Spelled
	})
}

func isInRealFolder(file string) bool {
	dir, _ := source.Split(file)
	at, err := source.NewResolver(source.Disk{}).Resolve(dir)
	return err == nil && at.Path == dir
}
