package agents

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// opencode has plugins in place of hooks. Ours passes each event on, and changes the request
// as it is told. The start's text goes into the system prompt, and any other after the
// result of the call that needed it, so that earlier messages stay in the provider's cache.

//go:embed opencode.js
var opencodePlugin string

// opencodeHeading comes before the path of each file that opencode loads by itself.
const opencodeHeading = "Instructions from: "

func opencode() Agent {
	return Agent{
		Name: "opencode", Title: "opencode",
		newPayload: func(string) payload { return new(opencodePayload) },
		file: func(m Machine) string {
			dir := source.Child(m.folder("XDG_CONFIG_HOME", ".config"), "opencode")
			if m.Getenv("OPENCODE_CONFIG_DIR") != "" {
				dir = m.folder("OPENCODE_CONFIG_DIR", "")
			}
			return source.Child(dir, "plugins/claudemdfs.js")
		},
		content: func(l launcher) string {
			return strings.Replace(opencodePlugin, `"PROGRAM"`, display.JSON(l.program, ""), 1)
		},
		steps: func(m Machine, at place, _ string) []string {
			file := source.Child(at.root, "opencode.json")
			if strings.Contains(textAt(file), `/prompt.md"`) {
				return []string{"Remove prompt.md from the instructions in " + m.Platform.Native(file) + ": the plugin sends that text."}
			}
			return nil
		},
	}
}

type opencodePayload struct {
	Event   string          `json:"event"`
	Session string          `json:"session"`
	Dir     string          `json:"directory"`
	System  []string        `json:"system"`
	Results []string        `json:"results"` // The calls whose results the request has, in order.
	Call    string          `json:"call"`
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"args"`
	Output  string          `json:"output"`
	Loaded  []string        `json:"loaded"` // The files that opencode has added to Output.
}

type opencodeAnswer struct {
	System  []string          `json:"system,omitempty"`
	Append  map[string]string `json:"append,omitempty"` // To the results of these calls.
	Refusal string            `json:"refusal,omitempty"`
	Output  string            `json:"output,omitempty"`
}

func (p *opencodePayload) origin(Machine) origin {
	return origin{session: p.Session, dir: p.Dir, start: p.Dir}
}

func (p *opencodePayload) answer(s *session) (string, error) {
	var answer opencodeAnswer
	var err error
	switch p.Event {
	case "system":
		answer.System, err = p.system(s)
	case "messages":
		answer.Append, err = p.additions(s)
	case "before":
		answer.Refusal, err = p.beforeTool(s)
	case "after":
		answer.Output = p.output(s)
	}
	return encodeAnswer(&answer), err
}

func (p *opencodePayload) system(s *session) ([]string, error) {
	if len(p.System) == 0 || !strings.Contains(p.System[0], "<env>") { // It asks for a title or a summary.
		return nil, nil
	}
	texts, err := s.requestTexts()
	if err != nil || texts[0] == "" {
		return nil, err
	}
	var own []string
	for line := range strings.Lines(p.System[0]) {
		if file, ok := strings.CutPrefix(line, opencodeHeading); ok {
			own = append(own, strings.TrimSuffix(file, "\n"))
		}
	}
	p.System[0] = withoutOpencodeCopies(s, p.System[0], own, texts[0]) + "\n\n" + introduced(texts[0])
	return p.System, nil
}

// additions returns the texts for the tools' results. Those of a result that compaction
// has taken go with it, and the next call that needs them brings them back.
func (p *opencodePayload) additions(s *session) (map[string]string, error) {
	var touches []touch
	for _, t := range s.Request.Touches {
		if !t.Shown && !slices.Contains(p.Results, t.Call) && len(p.Results) > 0 {
			t.Call = p.Results[len(p.Results)-1] // Another tool made the call.
		}
		if t.Shown = true; slices.Contains(p.Results, t.Call) {
			touches = append(touches, t)
		}
	}
	s.Request.Current = s.Request.Current && len(touches) == len(s.Request.Touches)
	s.Request.Touches = touches
	texts, err := s.requestTexts()
	if err != nil {
		return nil, err
	}
	additions := make(map[string]string)
	for i, t := range touches {
		if text := texts[i+1]; text != "" {
			additions[t.Call] += "\n\n<system-reminder>\n" + text + "\n</system-reminder>"
		}
	}
	return additions, nil
}

func (p *opencodePayload) beforeTool(s *session) (refusal string, err error) {
	kind := map[string]toolKind{"read": readTool, "write": writeTool, "edit": writeTool, "apply_patch": patchTool, "bash": shellTool}[p.Tool]
	if kind == otherTool {
		return "", nil
	}
	c, err := s.callOf(kind, p.Input)
	if err != nil {
		return "", err
	}
	v, err := s.queue(c, p.Call)
	return v.reason(), err
}

// output returns a read's result without the files that we send.
func (p *opencodePayload) output(s *session) string {
	const opening, closing = "\n\n<system-reminder>\n", "</system-reminder>"
	output := withoutOpencodeCopies(s, p.Output, p.Loaded, "")
	if at := strings.LastIndex(output, opening); at >= 0 && strings.TrimSpace(output[at+len(opening):]) == closing {
		return output[:at]
	}
	return output
}

// withoutOpencodeCopies removes from a text those of opencode's own files that we send.
func withoutOpencodeCopies(s *session, text string, files []string, start string) string {
	for _, file := range files {
		if own := textAt(s.machine.Platform.Abs(s.dir, file)); own != "" && s.isCopy(own, start) {
			text = strings.Replace(text, opencodeHeading+file+"\n"+own, "", 1)
		}
	}
	return text
}
