package agents

import (
	"encoding/json"
	"slices"
	"strings"

	"claudemdfs/agents/settings"
	"claudemdfs/loader/source"
)

// Gemini CLI escapes added context, masks it as it ages, and ignores it before a tool. So
// the texts go into the first message of each request, and the tool's hook only guards writes.

func gemini() Agent {
	return Agent{
		Name: "gemini", Title: "Gemini CLI",
		newPayload: func(string) payload { return new(geminiPayload) },
		file:       func(m Machine) string { return source.Child(geminiHome(m), "settings.json") },
		hooks: func(l launcher) []settings.Hook {
			run := settings.Handler{Name: "claudemdfs", Type: "command", Command: l.native(), Timeout: hookTimeoutSeconds * 1000}
			return []settings.Hook{
				{Event: "BeforeModel", Handler: run},
				{Event: "BeforeTool", Matcher: "^(read_file|write_file|replace|run_shell_command)$", Handler: run},
			}
		},
		steps: geminiSteps,
	}
}

// geminiHome differs from the other agents' folders: its variable stands for the home folder.
func geminiHome(m Machine) string { return source.Child(m.folder("GEMINI_CLI_HOME", ""), ".gemini") }

func geminiSteps(m Machine, at place, text string) (steps []string) {
	if dialect := settings.DialectOf(text); dialect.TrailingCommas || dialect.ByteOrderMark {
		steps = append(steps, "Save its settings with no trailing comma or byte order mark: Gemini CLI cannot read them.")
	}
	if settings.Literal(text, "hooksConfig", "enabled") == "false" {
		steps = append(steps, "Remove hooksConfig.enabled from its settings.")
	}
	if settings.Literal(text, "security", "folderTrust", "enabled") != "false" && !geminiTrusts(m, at.dir) {
		steps = append(steps, `Start gemini here, and choose "Trust folder". It runs no hook in a folder that it does not trust.`)
	}
	return append(steps, promptLinkSteps(m, at, "GEMINI.md")...)
}

func geminiTrusts(m Machine, dir string) bool {
	var levels map[string]string
	_ = json.Unmarshal([]byte(textAt(source.Child(geminiHome(m), "trustedFolders.json"))), &levels) // No list trusts nothing.
	for native, level := range levels {
		folder := m.Platform.Abs("/", native)
		if level == "TRUST_PARENT" {
			folder, _ = source.Split(folder)
		}
		if strings.HasPrefix(level, "TRUST_") && source.Within(folder, dir) {
			return true
		}
	}
	return m.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true"
}

type geminiPayload struct {
	Event   string          `json:"hook_event_name"`
	Session string          `json:"session_id"` // A subagent has its parent's, so the two share their texts.
	Cwd     string          `json:"cwd"`
	Tool    string          `json:"tool_name"`
	Input   json.RawMessage `json:"tool_input"`
	Request geminiRequest   `json:"llm_request"`
}

type geminiRequest struct {
	Messages []geminiMessage `json:"messages"`
}

type geminiMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type geminiRewrite struct {
	Event   string         `json:"hookEventName"`
	Request *geminiRequest `json:"llm_request"`
}

type geminiRefusal struct {
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
}

func (p *geminiPayload) origin(Machine) origin {
	return origin{session: p.Session, dir: p.Cwd, start: p.Cwd}
}

func (p *geminiPayload) answer(s *session) (string, error) {
	switch p.Event {
	case "BeforeModel":
		return p.beforeModel(s)
	case "BeforeTool":
		kind := map[string]toolKind{"read_file": readTool, "write_file": writeTool, "replace": writeTool, "run_shell_command": shellTool}[p.Tool]
		c, err := s.callOf(kind, p.Input)
		if err != nil {
			return "", err
		}
		if v, err := s.queue(c, ""); !v.refuse {
			return "", err
		}
		return encodeAnswer(geminiRefusal{"deny", refusalReason}), nil
	}
	return "", nil
}

// beforeModel returns the first message alone. Gemini rebuilds each one that it gets back
// as plain text, which would lose the tool calls of the others.
func (p *geminiPayload) beforeModel(s *session) (string, error) {
	if len(p.Request.Messages) == 0 {
		return "", nil
	}
	texts, err := s.requestTexts()
	text := strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
	if text == "" || err != nil {
		return "", err
	}
	first := p.Request.Messages[0]
	ours := "<loaded_context>\n<project_context>\n" + introduced(text) + "\n</project_context>\n</loaded_context>\n"
	first.Content = geminiFiles.withoutCopies(first.Content, "/", func(own string) bool { return s.isCopy(own, text) })
	at := 0 // A subagent's message has no session context.
	if strings.HasPrefix(first.Content, "<session_context>") {
		at = max(strings.Index(first.Content, "</session_context>"), 0)
	}
	first.Content = first.Content[:at] + ours + first.Content[at:]
	return encodeAnswer(hookSpecific[geminiRewrite]{geminiRewrite{p.Event, &geminiRequest{[]geminiMessage{first}}}}), nil
}

// geminiMarks are the lines that Gemini puts around a file: open+PATH+end, and close+PATH+end.
type geminiMarks struct{ open, close, end string }

var (
	geminiFiles   = geminiMarks{"--- Context from: ", "--- End of Context from: ", " ---"}
	geminiImports = geminiMarks{"<!-- Imported from: ", "<!-- End of import from: ", " -->"}
)

// withoutCopies removes the files that we send from a text. Gemini's copy is the one to go,
// since it damages words such as "@alice". What such a file imports stays, unless that is a copy too.
func (marks geminiMarks) withoutCopies(text, dir string, isCopy func(text string) bool) string {
	around, files := marks.split(text, dir, isCopy)
	var kept strings.Builder
	for i, file := range files {
		kept.WriteString(around[i] + file)
	}
	return kept.String() + around[len(files)]
}

// split returns what is left of each marked file in a text, and the texts around them.
func (marks geminiMarks) split(text, dir string, isCopy func(text string) bool) (around, files []string) {
	for {
		before, rest, _ := strings.Cut(text, marks.open)
		name, rest, _ := strings.Cut(rest, marks.end)
		body, after, found := strings.Cut(rest, marks.close+name+marks.end)
		if !found {
			return append(around, text), files
		}
		file := source.Host().Abs(dir, name)
		folder, _ := source.Split(file)
		var kept string
		if own := textAt(file); own != "" && isCopy(own) {
			_, imports := geminiImports.split(body, folder, isCopy)
			kept = strings.Join(imports, "")
		} else {
			kept = marks.open + name + marks.end + geminiImports.withoutCopies(body, folder, isCopy) + marks.close + name + marks.end
		}
		around, files, text = append(around, before), append(files, kept), after
	}
}
