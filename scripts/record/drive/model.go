package drive

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"claudemdfs/scripts/testkit/hooklog"
)

const (
	maxAttempts = 3 // A write may be refused twice.
	maxFillers  = 8 // Replies that wait for a compaction.
	// summary is the model's answer to a request for one. Gemini CLI wants the tags.
	summary     = "<state_snapshot>SCRIPTED-SUMMARY</state_snapshot>"
	privateText = "TEXT_private_"
)

// An action is a tool call, whichever agent's tools it is made with.
type action struct {
	verb string // read, write, shell, subagent or wait.
	arg  string // An absolute path, or a command.
	file string // What it must create, if anything.
}

// A reply has actions, or else text that ends the turn.
type reply struct {
	id      int
	actions []action
	text    string
	full    bool // It claims that the context window is full.
}

// request is one request of an agent's.
type request struct {
	*http.Request
	body string
}

// model plays a scenario. It repeats a write that was refused, after any Read that the refusal asks for.
type model struct {
	*run
	mu     sync.Mutex
	steps  []hooklog.Step // Those that are left.
	faults []string
	err    error

	twice             []string // The texts that this agent cannot help getting twice.
	replies           int
	pending           []action // The writes of the last reply,
	seen              []string // and the texts that were in its request.
	attempts, fillers int
	hasRead           bool
	inSubagent, ended bool
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost || strings.Contains(strings.ToLower(r.URL.Path), "count") {
		fmt.Fprint(w, `{"input_tokens":1,"totalTokens":1}`)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	req := request{r, string(body)}
	if m.Raw != nil {
		fmt.Fprintln(m.Raw, req.body)
	}
	answer := m.answer(req)
	m.replies++
	answer.id = m.replies
	m.agent.respond(w, req, answer)
}

func (m *model) fault(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !slices.Contains(m.faults, fault) {
		m.faults = append(m.faults, fault)
	}
}

func (m *model) answer(req request) reply {
	switch m.agent.purpose(req) {
	case aside:
		return reply{text: summary}
	case mainAgent:
		if m.inSubagent {
			return reply{actions: []action{{verb: "wait"}}}
		}
	}
	texts := hooklog.Texts(req.body)
	for i, text := range texts {
		if i > 0 && texts[i-1] == text && !slices.Contains(m.twice, text) {
			m.fault("%s came twice", text)
		}
		if text == privateText && m.name != "claude" {
			m.fault("a private text came")
		}
	}
	if m.settle(); len(m.pending) > 0 {
		if m.hasRead = !m.hasRead && m.name == "claude" && asksForRead(req, m.pending); m.hasRead {
			var reads []action
			for _, write := range m.pending {
				reads = append(reads, action{verb: "read", arg: write.file})
			}
			return reply{actions: reads}
		}
		m.attempts, m.seen = m.attempts+1, texts
		return reply{actions: m.pending}
	}
	m.attempts, m.seen = 1, texts
	return m.nextStep(req)
}

func asksForRead(req request, writes []action) bool {
	return slices.ContainsFunc(writes, func(write action) bool { return strings.Contains(req.body, "Read "+write.file) })
}

// settle checks the writes that have gone through, and leaves the others pending.
func (m *model) settle() {
	m.pending = slices.DeleteFunc(m.pending, func(write action) bool {
		name, _ := filepath.Rel(m.start, write.file)
		if _, err := os.Stat(write.file); err != nil {
			if m.attempts == maxAttempts {
				m.fault("%s was not written in %d attempts", name, maxAttempts)
			}
			return m.attempts == maxAttempts
		}
		needs, err := m.needs(write.file)
		m.err = errors.Join(m.err, err)
		for _, text := range needs {
			if !slices.Contains(m.seen, text) {
				m.fault("%s was written without %s", name, text)
			}
		}
		if m.attempts == maxAttempts {
			m.fault("%s was refused twice", name)
		}
		return true
	})
}

// doUserSteps takes the steps that are not the model's.
func (m *model) doUserSteps() {
	for ; len(m.steps) > 0; m.steps = m.steps[1:] {
		switch step := m.steps[0]; step.Verb {
		case "sh":
			_, err := m.execute(m.path("repo"), nil, "sh", "-ec", step.Rest)
			m.err = errors.Join(m.err, err, m.logScript(step.Rest))
		case "start":
			m.start = m.path(step.Rest)
		case "twice":
			m.twice = append(m.twice, step.Rest)
		default:
			return
		}
	}
}

func (m *model) nextStep(req request) reply {
	if m.doUserSteps(); len(m.steps) == 0 || m.ended {
		m.ended = true
		return reply{text: "Done."}
	}
	step := m.steps[0]
	if step.Verb == "compact" && !strings.Contains(req.body, "SCRIPTED-SUMMARY") && m.fillers < maxFillers {
		m.fillers++
		return reply{actions: []action{{verb: "shell", arg: fmt.Sprintf("sleep 0.3; seq %d 2000", m.fillers)}}, full: true}
	}
	switch m.steps = m.steps[1:]; step.Verb {
	case "compact":
		if m.fillers == maxFillers {
			m.fault("there was no compaction")
		}
		return m.nextStep(req)
	case "resume":
		m.ended = true
		return reply{text: "Done."}
	case "subagent":
		m.inSubagent = true
		return reply{actions: []action{{verb: "subagent", arg: step.Rest}}}
	case "return":
		m.inSubagent = false
		return reply{text: "Done."}
	}
	var actions []action
	for call := range strings.SplitSeq(step.Verb+" "+step.Rest, ", ") {
		verb, name, _ := strings.Cut(call, " ")
		a := action{verb: verb, arg: filepath.Join(m.start, name), file: filepath.Join(m.start, name)}
		if verb == "shell" {
			a.arg = fmt.Sprintf("cd %s && echo new > %s", filepath.Dir(a.file), filepath.Base(name))
		}
		if actions = append(actions, a); verb != "read" {
			m.pending = append(m.pending, a)
		}
	}
	return reply{actions: actions}
}

// turnError says whether the agent has played its turn to the end, and readies the next.
func (m *model) turnError() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.ended {
		return errors.Join(m.err, fmt.Errorf("the agent stopped with %d steps left", len(m.steps)))
	}
	m.ended = false
	return m.err
}
