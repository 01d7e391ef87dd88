package agents

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"claudemdfs/fs/userdirs"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/hooklog"
	"claudemdfs/scripts/testkit/testenv"
)

// rig is a scratch machine on which agents can be connected.
type rig struct {
	*testenv.Machine
	machine Machine
	env     map[string]string
	loads   int // How often the loader was needed.
}

func newRig(t testing.TB, files ...string) *rig {
	r := &rig{Machine: testenv.New(t, files...), env: make(map[string]string)}
	getenv := func(name string) string { return r.env[name] }
	r.machine = Machine{
		Platform: source.Host(), Home: r.abs("home"), Getenv: getenv, Dirs: userdirs.Find(r.Path("home"), getenv),
		Options: func(dir string, _ Flags) (repo.Options, error) {
			r.loads++
			options := r.Options
			options.Config.Dir = dir
			return options, nil
		},
	}
	return r
}

// shop returns a committed repository in which each instruction has a word of its own.
func shop(t testing.TB, more ...string) *rig {
	r := newRig(t, append([]string{
		"repo/CLAUDE.md", "TEXT_root_", "repo/api/CLAUDE.md", "TEXT_api_", "repo/api/a.ts", "a", "repo/web/CLAUDE.md", "TEXT_web_",
		"repo/.claude/rules/sql.md", "---\npaths: '*.sql'\n---\nTEXT_sql_",
		"repo/.gitignore", "CLAUDE.local.md", "repo/api/CLAUDE.local.md", "TEXT_private_", "home/.claude/CLAUDE.md", "TEXT_user_",
	}, more...)...)
	r.Sh(hooklog.Commit)
	return r
}

func (r *rig) abs(rel string) string { return source.FromNative(r.Path(rel)) }

func (r *rig) agent(name string) Agent {
	agent, err := Named(name)
	r.Check(err)
	return agent
}

func (r *rig) connect(name string, choices Choices) *rig {
	r.Helper()
	_, err := r.machine.Connect(r.abs("repo"), []Agent{r.agent(name)}, choices, r.Path("claudemdfs"), false)
	r.Check(err)
	return r
}

func (r *rig) tryHook(name, event, payload string) (string, error) {
	read, err := r.agent(name).ReadEvent(event, strings.NewReader(payload))
	if err != nil {
		return "", err
	}
	return r.machine.Hook(read)
}

// hook sends a payload in which $ROOT stands for the machine's folder.
func (r *rig) hook(name, event, payload string) string {
	r.Helper()
	answer, err := r.tryHook(name, event, strings.ReplaceAll(payload, hooklog.Root, strings.Trim(quote(r.Root), `"`)))
	r.Check(err)
	return answer
}

// expect checks an answer's gist, such as "refuse api sql".
func (r *rig) expect(answer, want string) {
	r.Helper()
	gist := hooklog.Gist(answer)
	words := strings.NewReplacer("TEXT_", "", "_", "").Replace(strings.Join(gist.Texts, " "))
	if gist.Refuses {
		words = strings.TrimSpace("refuse " + words)
	}
	if words != want || want == "" && answer != "" {
		r.Errorf("got %q, want %q; the answer was %.500s", words, want, answer)
	}
}

func quote(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// codexStart starts the session "s" in a folder of the machine.
func (r *rig) codexStart(dir string) string {
	r.Helper()
	return r.hook("codex", "", `{"session_id":"s","cwd":"$ROOT/`+dir+`","hook_event_name":"SessionStart","source":"startup"}`)
}

// codexRun makes one call of the shell, in a session with no transcript. Each turn is a new reply.
func (r *rig) codexRun(turn int, command string) string {
	r.Helper()
	return r.hook("codex", "", codexCommand(turn, command))
}

func codexCommand(turn int, command string) string {
	return fmt.Sprintf(`{"session_id":"s","turn_id":"%d","cwd":"$ROOT/repo","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%s}}`,
		turn, quote(command))
}

// claudeEvent sends an event with some more members.
func (r *rig) claudeEvent(event, members string) string {
	r.Helper()
	return r.hook("claude", "", `{"session_id":"s","cwd":"$ROOT/repo","hook_event_name":"`+event+`",`+members+"}")
}

func claudeTool(tool, file, content string) string {
	return fmt.Sprintf(`"tool_name":%q,"tool_input":{"file_path":"$ROOT/repo/%s","content":%q}`, tool, file, content)
}

func (r *rig) claudeWrite(file, content string) string {
	r.Helper()
	return r.claudeEvent("PreToolUse", claudeTool("Write", file, content))
}

// claudeReply ends a reply that has made the given calls.
func (r *rig) claudeReply(calls ...string) {
	r.Helper()
	r.expect(r.claudeEvent("PostToolBatch", `"tool_calls":[{`+strings.Join(calls, "},{")+`}]`), "")
}
