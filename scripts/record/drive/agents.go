package drive

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// An agent is how to start one of the agents, and how to speak to it.
type agent interface {
	program() string // Below node_modules.
	command(url, dir string, resume bool) (args, env []string)
	purpose(request) purpose
	respond(http.ResponseWriter, request, reply)
}

// purpose is what a request is for.
type purpose uint8

const (
	work      purpose = iota // The next step, of the agent or of a subagent that it is waiting for.
	mainAgent                // The same, but known not to be a subagent's.
	aside                    // A title or a summary.
)

func agentNamed(name string) agent {
	return map[string]agent{"claude": claude{}, "codex": codex{}, "copilot": copilot{}, "gemini": gemini{}, "opencode": opencode{}}[name]
}

// tool is an action in one agent's terms. The input is JSON.
type tool struct{ name, input string }

// tools turns actions into calls. Each format is a tool's name and its input, with %s for the action's argument.
func tools(actions []action, formats map[string]tool) []tool {
	var calls []tool
	for _, a := range actions {
		format := formats[a.verb]
		calls = append(calls, tool{format.name, strings.ReplaceAll(format.input, "%s", quote(a.arg))})
	}
	return calls
}

func when(condition bool, args ...string) []string {
	if condition {
		return args
	}
	return nil
}

// purposeOf returns work if the request offers a tool, and its last message does not have
// the word by which the agent asks for a summary.
func purposeOf(req request, toolName, summaryWord string) purpose {
	if last := strings.ToLower(lastMessage(req)); !strings.Contains(req.body, `"name":"`+toolName+`"`) ||
		strings.Contains(last, summaryWord) && !strings.Contains(last, "scripted-summary") {
		return aside
	}
	return work
}

type claude struct{}

func (claude) program() string { return ".bin/claude" }

func (claude) command(url, _ string, resume bool) (args, env []string) {
	return append([]string{"-p", "go", "--allowedTools", "Read,Write,Bash,Agent"}, when(resume, "--continue")...),
		[]string{"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"}
}

func (claude) purpose(req request) purpose { return purposeOf(req, "Read", "<summary>") }

func (claude) respond(w http.ResponseWriter, _ request, r reply) {
	streamMessages(w, r, tools(r.actions, map[string]tool{
		"read":     {"Read", `{"file_path":%s}`},
		"write":    {"Write", `{"file_path":%s,"content":"new\n"}`},
		"shell":    {"Bash", `{"command":%s}`},
		"subagent": {"Agent", `{"description":"task","prompt":"Do it.","subagent_type":"general-purpose"}`},
	}))
}

type opencode struct{}

func (opencode) program() string { return "opencode-linux-x64/bin/opencode" }

func (opencode) command(url, _ string, resume bool) (args, env []string) {
	config := `{"provider":{"local":{"npm":"@ai-sdk/anthropic","options":{"baseURL":"` + url + `/v1","apiKey":"dummy"},` +
		`"models":{"stand-in":{"limit":{"context":1000000,"output":8192}}}}},"enabled_providers":["local"],"permission":{"*":"allow"}}`
	return slices.Concat([]string{"run", "--model", "local/stand-in", "--title", "drive"}, when(resume, "--continue"), []string{"go"}),
		[]string{"OPENCODE_CONFIG_CONTENT=" + config, "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
			"OPENCODE_DISABLE_LSP_DOWNLOAD=1", "npm_config_offline=true"}
}

func (opencode) purpose(req request) purpose { return purposeOf(req, "read", "summary") }

func (opencode) respond(w http.ResponseWriter, _ request, r reply) {
	streamMessages(w, r, tools(r.actions, map[string]tool{
		"read":     {"read", `{"filePath":%s}`},
		"write":    {"write", `{"filePath":%s,"content":"new\n"}`},
		"shell":    {"bash", `{"command":%s}`},
		"subagent": {"task", `{"description":"task","prompt":"Do it.","subagent_type":"general"}`},
	}))
}

type copilot struct{}

func (copilot) program() string { return ".bin/copilot" }

func (copilot) command(url, _ string, resume bool) (args, env []string) {
	return append([]string{"--prompt", "go", "--allow-all-tools", "--allow-all-paths", "--no-auto-update"}, when(resume, "--continue")...),
		[]string{"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=claude-sonnet-4.5"}
}

func (copilot) purpose(req request) purpose { return purposeOf(req, "view", "summary") }

func (copilot) respond(w http.ResponseWriter, req request, r reply) {
	streamChat(w, req, r, tools(r.actions, map[string]tool{
		"read":     {"view", `{"path":%s}`},
		"write":    {"create", `{"path":%s,"file_text":"new\n"}`},
		"shell":    {"bash", `{"command":%s,"description":"Run a command"}`},
		"subagent": {"task", `{"name":"task","description":"task","prompt":"Do it.","agent_type":"` + copilotSubagent(r) + `","mode":"sync"}`},
	}))
}

func copilotSubagent(r reply) string {
	if len(r.actions) > 0 && r.actions[0].arg == "bare" {
		return "task"
	}
	return "general-purpose"
}

type gemini struct{}

func (gemini) program() string { return ".bin/gemini" }

// Vertex with a key is the one provider whose address can be changed without a settings file.
func (gemini) command(url, _ string, resume bool) (args, env []string) {
	return append([]string{"--model", "gemini-2.5-pro", "--approval-mode", "yolo", "--prompt", "go"}, when(resume, "--resume", "latest")...),
		[]string{"GOOGLE_GENAI_USE_VERTEXAI=true", "GOOGLE_API_KEY=dummy", "GOOGLE_VERTEX_BASE_URL=" + url,
			"METADATA_SERVER_DETECTION=none", "GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true"}
}

func (gemini) purpose(req request) purpose {
	if !strings.Contains(req.body, `"functionDeclarations"`) {
		return aside
	}
	return work
}

func (gemini) respond(w http.ResponseWriter, req request, r reply) {
	calls := tools(r.actions, map[string]tool{
		"read":     {"read_file", `{"file_path":%s}`},
		"write":    {"write_file", `{"file_path":%s,"content":"new\n"}`},
		"shell":    {"run_shell_command", `{"command":%s}`},
		"subagent": {"invoke_agent", `{"agent_name":"generalist","prompt":"Do it."}`},
	})
	if calls == nil && strings.Contains(req.body, `"name":"complete_task"`) { // A subagent ends with this call.
		calls = []tool{{"complete_task", `{"result":{"response":"Done."}}`}}
	}
	streamContent(w, req, r, calls)
}

type codex struct{}

func (codex) program() string { return ".bin/codex" }

func (codex) command(url, dir string, resume bool) (args, env []string) {
	args = []string{"exec", "--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust"}
	for _, setting := range []string{
		`model_provider="scripted"`, `approval_policy="never"`, "analytics.enabled=false", fmt.Sprintf(`projects={%q={trust_level="trusted"}}`, dir),
		fmt.Sprintf(`model_providers.scripted={name="scripted",base_url="%s/v1",env_key="SCRIPTED_KEY",wire_api="responses"}`, url),
	} {
		args = append(args, "-c", setting)
	}
	return slices.Concat(args, when(resume, "resume", "--last"), []string{"go"}), []string{"SCRIPTED_KEY=dummy"}
}

// Codex's subagents run beside the main agent, which must be told to wait.
func (codex) purpose(req request) purpose {
	p := purposeOf(req, "exec", "summary")
	if p == work && req.Header.Get("x-openai-subagent") == "" {
		return mainAgent
	}
	return p
}

// Codex's one tool runs JavaScript, which calls the others.
func (codex) respond(w http.ResponseWriter, _ request, r reply) {
	var items []string
	for i, a := range r.actions {
		id := fmt.Sprintf(`"call_id":"call_%d_%d"`, r.id, i)
		script := func(name, input string) string {
			return fmt.Sprintf(`{"type":"custom_tool_call",%s,"name":"exec","input":%s}`, id, quote("text(await tools."+name+"("+input+"));"))
		}
		function := func(name, input string) string {
			return fmt.Sprintf(`{"type":"function_call",%s,"namespace":"collaboration","name":%q,"arguments":%s}`, id, name, quote(input))
		}
		items = append(items, map[string]string{
			"read":     script("exec_command", `{"login":false,"cmd":`+quote("cat "+a.arg)+"}"),
			"shell":    script("exec_command", `{"login":false,"cmd":`+quote(a.arg)+"}"),
			"write":    script("apply_patch", quote("*** Begin Patch\n*** Add File: "+a.arg+"\n+new\n*** End Patch\n")),
			"subagent": function("spawn_agent", fmt.Sprintf(`{"task_name":"task_%d","message":"Do it.","fork_turns":%q}`, r.id, cmp.Or(map[string]string{"bare": "none"}[a.arg], "all"))),
			"wait":     function("wait_agent", `{"timeout_ms":60000}`),
		}[a.verb])
	}
	streamResponses(w, r, items)
}
