package agents

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"

	"claudemdfs/agents/settings"
	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// codexDocLimit is the default of project_doc_max_bytes.
const codexDocLimit = 32 << 10

func codex() Agent {
	return Agent{
		Name: "codex", Title: "Codex",
		newPayload: func(string) payload { return new(codexPayload) },
		file:       codexHooksFile,
		// Any change to these entries ends the trust that users have given them.
		hooks: func(l launcher) []settings.Hook {
			unlimited := 0
			run := settings.Handler{Type: "command", Command: l.native(), Timeout: hookTimeoutSeconds, ContextLimit: &unlimited}
			return []settings.Hook{
				{Event: "SessionStart", Handler: run},
				{Event: "SubagentStart", Handler: run},
				{Event: "PreToolUse", Matcher: "apply_patch|Bash", Handler: run},
			}
		},
		steps: codexSteps, approval: codexTrustStep,
	}
}

func codexHome(m Machine) string      { return m.folder("CODEX_HOME", ".codex") }
func codexHooksFile(m Machine) string { return source.Child(codexHome(m), "hooks.json") }

const codexTrustStep = `Start codex, and trust the hooks at "Hooks need review" (or in /hooks). Until then, codex exec skips them without a word.`

func codexSteps(m Machine, at place, text string) (steps []string) {
	if settings.DialectOf(text) != (settings.Dialect{}) {
		steps = append(steps, "Save its hooks.json as plain JSON, with no comment, trailing comma or byte order mark: Codex ignores the whole file.")
	}
	config := readCodexConfig(m, at)
	snakeCase := map[string]string{"SessionStart": "session_start", "SubagentStart": "subagent_start", "PreToolUse": "pre_tool_use"}
	installed, _ := settings.Find(text, marker) // A file that cannot be parsed is reported as such.
	if slices.ContainsFunc(installed, func(hook settings.Installed) bool {
		key := fmt.Sprintf("%s:%s:%d:%d", m.Platform.Native(codexHooksFile(m)), snakeCase[hook.Event], hook.Group, hook.Handler)
		return config.Hooks.State[key].TrustedHash == ""
	}) {
		steps = append(steps, codexTrustStep)
	}
	if _, cut := config.projectDocs(at); cut != "" {
		steps = append(steps, fmt.Sprintf("Raise project_doc_max_bytes in its config.toml: Codex cuts %s, so its start comes twice.", m.Platform.Native(cut)))
	}
	return append(steps, promptLinkSteps(m, at, "AGENTS.override.md")...)
}

// codexConfig is what we need of config.toml.
type codexConfig struct {
	DocLimit      int      `toml:"project_doc_max_bytes"`
	FallbackNames []string `toml:"project_doc_fallback_filenames"`
	Projects      map[string]struct {
		TrustLevel string `toml:"trust_level"`
	} `toml:"projects"`
	Hooks struct {
		State map[string]struct {
			TrustedHash string `toml:"trusted_hash"`
		} `toml:"state"`
	} `toml:"hooks"`
}

func readCodexConfig(m Machine, at place) codexConfig {
	config := codexConfig{DocLimit: codexDocLimit}
	config.read(codexHome(m))
	trust := config.Projects[m.Platform.Native(at.inner)].TrustLevel
	for _, dir := range at.foldersToStart() {
		project := codexConfig{DocLimit: config.DocLimit, FallbackNames: config.FallbackNames}
		project.read(source.Child(dir, ".codex"))
		// Trust can also be given on Codex's command line. In doubt, a text had better come twice than never.
		if trust == "trusted" {
			config.DocLimit, config.FallbackNames = project.DocLimit, project.FallbackNames
		} else {
			config.DocLimit = min(config.DocLimit, project.DocLimit)
		}
	}
	if trust == "untrusted" {
		config.DocLimit = 0
	}
	return config
}

func (c *codexConfig) read(dir string) {
	if text := textAt(source.Child(dir, "config.toml")); text != "" {
		_ = toml.Unmarshal([]byte(text), c) // Codex does not start with a broken file.
	}
}

// ownFile is a file that an agent loads by itself.
type ownFile struct{ path, text string }

// codexDoc returns the one file that Codex takes from a folder. An empty one hides the others.
func codexDoc(dir string, fallbackNames []string) ownFile {
	for _, name := range append([]string{"AGENTS.override.md", loader.AgentsName}, fallbackNames...) {
		if text, found, _ := readFile(source.Native(source.Abs(dir, name))); found {
			return ownFile{source.Abs(dir, name), text}
		}
	}
	return ownFile{}
}

// projectDocs returns what Codex loads of the project's files, and the path of one that it cuts.
func (c codexConfig) projectDocs(at place) (docs []ownFile, cut string) {
	room := c.DocLimit
	for _, dir := range at.foldersToStart() {
		if room <= 0 {
			break
		}
		doc := codexDoc(dir, c.FallbackNames)
		if len(doc.text) > room {
			doc.text, cut = doc.text[:room], doc.path
		}
		docs, room = append(docs, doc), room-len(doc.text)
	}
	return docs, cut
}

// codexState is where the transcript stood at the latest text or refusal.
type codexState struct {
	Turn   string `json:"turn,omitempty"`
	Offset int64  `json:"offset,omitempty"`
}

type codexPayload struct {
	Event      string          `json:"hook_event_name"`
	Session    string          `json:"session_id"`
	Agent      string          `json:"agent_id"`
	Turn       string          `json:"turn_id"`
	Transcript string          `json:"transcript_path"` // Null under --ephemeral.
	Cwd        string          `json:"cwd"`
	Source     string          `json:"source"`
	Tool       string          `json:"tool_name"`
	Input      json.RawMessage `json:"tool_input"`
}

func (p *codexPayload) origin(Machine) origin {
	from := origin{session: cmp.Or(p.Agent, p.Session), dir: p.Cwd}
	if p.Event != "PreToolUse" { // There, cwd is the call's own folder.
		from.start = p.Cwd
	}
	return from
}

func (p *codexPayload) answer(s *session) (string, error) {
	if p.Source == "compact" || p.Source == "clear" {
		s.forget(viaAgent)
	}
	if err := p.begin(s); err != nil {
		return "", err
	}
	switch p.Event {
	case "SessionStart", "SubagentStart":
		text, err := s.deliverStart("", math.MaxInt)
		return newDecision(text, "").forEvent(p.Event), err
	case "PreToolUse":
		d, err := p.beforeTool(s)
		return d.forEvent(p.Event), err
	}
	return "", nil
}

// begin notes what a new conversation starts with. A review has no start event.
func (p *codexPayload) begin(s *session) error {
	if s.Begun {
		return nil
	}
	if parent := p.forkedFrom(); parent != "" && s.inherit(parent) {
		return nil
	}
	s.Begun = true
	docs, _ := readCodexConfig(s.machine, s.place).projectDocs(s.place)
	for _, doc := range append(docs, codexDoc(codexHome(s.machine), nil)) {
		if err := s.holdOwn(doc.path, doc.text); err != nil {
			return err
		}
	}
	return nil
}

func (p *codexPayload) beforeTool(s *session) (decision, error) {
	c, err := s.callOf(map[string]toolKind{"apply_patch": patchTool, "Bash": shellTool}[p.Tool], p.Input)
	if err != nil {
		return decision{}, err
	}
	ends, size := replyEndsUnknown, int64(0)
	if info, err := os.Stat(p.Transcript); err == nil && info.Size() > 0 {
		ends, size = replyEndsKnown, info.Size()
	}
	if (s.hasUnseen() || len(s.Refusals) > 0) && (p.Turn != s.Codex.Turn || p.repliedSince(s.Codex.Offset)) {
		s.replied()
		s.Codex = codexState{p.Turn, size}
	}
	v, err := s.consider(c, ends)
	if len(v.unsent) > 0 || v.refuse {
		s.Codex = codexState{p.Turn, size}
	}
	return newDecision(introduced(s.deliver(v.unsent, "", math.MaxInt)), v.reason()), err
}

// transcriptLine is what we need of one line of Codex's transcript. The format is not a
// stable one, so whatever cannot be read counts as not having happened.
type transcriptLine struct {
	Payload struct {
		Type       string `json:"type"`
		ForkedFrom string `json:"forked_from_id"`
	} `json:"payload"`
}

// transcriptFrom calls visit with each line from an offset on, until it returns false.
func (p *codexPayload) transcriptFrom(offset int64, visit func(transcriptLine) bool) {
	file, err := os.OpenFile(p.Transcript, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer file.Close()
	lines := bufio.NewScanner(io.NewSectionReader(file, offset, maxPayloadSize))
	for lines.Buffer(nil, maxPayloadSize); lines.Scan(); {
		var line transcriptLine
		if json.Unmarshal(lines.Bytes(), &line) == nil && !visit(line) {
			return
		}
	}
}

// forkedFrom returns the conversation that this one continues, or "". No payload says.
func (p *codexPayload) forkedFrom() (parent string) {
	p.transcriptFrom(0, func(first transcriptLine) bool {
		parent = first.Payload.ForkedFrom
		return false
	})
	return parent
}

// repliedSince reports whether the model has been given a result, and made a call after that.
func (p *codexPayload) repliedSince(offset int64) (replied bool) {
	var gotResult bool
	p.transcriptFrom(offset, func(line transcriptLine) bool {
		replied = gotResult && strings.HasSuffix(line.Payload.Type, "_call")
		gotResult = gotResult || strings.HasSuffix(line.Payload.Type, "_call_output")
		return !replied
	})
	return replied
}
