package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/hooklog"
)

func TestWriteWaitsUntilItsTextsAreSeen(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	r.expect(r.codexStart("repo"), "root")
	r.expect(r.codexRun(1, "cat api/a.ts"), "api")
	r.expect(r.codexRun(1, "> api/b.ts"), "refuse")
	r.expect(r.codexRun(1, "> web/a.sql"), "refuse sql web")
	r.expect(r.codexRun(1, "> api/b.ts"), "")    // A retry shows that its own refusal was seen,
	r.expect(r.codexRun(1, "> b.sql"), "refuse") // but no later one.
	r.expect(r.codexRun(2, "> web/b.sql"), "")
}

func TestWriteIsRefusedAtMostTwice(t *testing.T) {
	r := shop(t).connect("codex", Choices{}).connect("claude", Choices{})
	for i, want := range []string{"refuse api root", "refuse", ""} {
		r.expect(r.codexRun(1, fmt.Sprint("echo ", i, " > api/b.ts")), want)
	}
	for _, want := range []string{"refuse", "refuse", "", ""} { // With no PostToolBatch at all.
		r.expect(r.claudeWrite("a.sql", "same"), want)
	}
	for i, want := range []string{"refuse", "refuse", ""} { // Three edits in each reply, and no Read.
		for edit := range 3 {
			r.expect(r.claudeWrite("web/a.css", fmt.Sprint(i, edit)), want)
		}
		r.claudeReply()
	}
}

func TestNoRefuse(t *testing.T) {
	r := shop(t).connect("codex", Choices{NoRefuse: true}).connect("claude", Choices{NoRefuse: true})
	r.expect(r.codexRun(1, "> api/b.ts"), "api root")
	r.expect(r.claudeWrite("a.sql", ""), "") // Claude Code loads the rule with the result.
	r.expect(r.claudeEvent("PreToolUse", `"tool_name":"Bash","tool_input":{"command":"> web/a.sql"}`), "web")
}

func TestCopiesAndEdits(t *testing.T) {
	r := shop(t, "repo/copy/CLAUDE.md", "<!-- a copy -->\r\nTEXT_api_\r\n").connect("codex", Choices{})
	r.expect(r.codexRun(1, "cat api/a.ts"), "api root")
	r.expect(r.codexRun(2, "> copy/a.ts"), "")
	for i, text := range []string{"TEXT_new_", "TEXT_api_"} { // The same size, in the same instant, and back again.
		r.Write("repo/api/CLAUDE.md", text)
		answer := r.codexRun(3+i, "> api/b.ts")
		if r.expect(answer, "refuse "+text[5:8]); !strings.Contains(answer, "has been edited") {
			t.Errorf("the edit is not announced: %s", answer)
		}
	}
}

func TestOnlyPrivateSendsPrivateTexts(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	r.Write("repo/.claude/rules/untracked.md", "TEXT_untracked_")
	r.expect(r.codexRun(1, "cat api/a.ts"), "api root")
	r.connect("codex", Choices{Private: true})
	r.expect(r.codexRun(2, "cat api/a.ts"), "private untracked user")
}

func TestWhereTheHookActs(t *testing.T) {
	for start, want := range map[string]string{
		"repo/api": "api root", "link/api": "api root", "tree": "root", "repo/sub": "root sub", "repo/cloned": "root sub",
		"repo/inside": "", "lib": "", "home": "",
	} {
		t.Run(start, func(t *testing.T) {
			r := shop(t, "lib/CLAUDE.md", "TEXT_sub_").connect("codex", Choices{})
			r.Sh(`(cd ../lib; ` + hooklog.Commit + `); ln -s repo ../link; git worktree add -q ../tree; git clone -q ../lib inside; git clone -q ../lib cloned
				for name in sub cloned; do git -c protocol.file.allow=always submodule -q add ../lib $name; done`)
			r.expect(r.codexStart(start), want)
		})
	}
}

func TestPathsElsewhere(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	r.Sh("git init -q inside; git worktree add -q ../tree; echo TEXT_tree_ > ../tree/web/CLAUDE.md; ln -s repo ../link")
	r.expect(r.codexStart("repo"), "root")
	r.expect(r.codexRun(1, "> inside/a.sql; > ../a.sql"), "")
	r.expect(r.codexRun(2, "> ../tree/web/a.css"), "refuse tree")
	r.expect(r.codexRun(3, "> ../link/api/b.ts"), "refuse api")
	r.expect(r.hook("codex", "", strings.Replace(codexCommand(4, "> ../repo/a.sql"), "$ROOT/repo", "$ROOT/home", 1)), "refuse sql")
}

func TestOutsideGitOnlyTheExactFolderIsConnected(t *testing.T) {
	r := newRig(t, "repo/CLAUDE.md", "TEXT_root_", "repo/api/CLAUDE.md", "TEXT_api_").connect("codex", Choices{})
	r.expect(r.codexStart("repo/api"), "")
	r.expect(r.codexStart("repo"), "root")
	r.expect(r.codexRun(1, "> api/b.ts"), "refuse api")
}

func TestLongTextsAreWholeOrNamed(t *testing.T) {
	long := strings.Repeat("A line of text.\n", 12_000)
	r := newRig(t, "repo/a/AGENTS.md", long+"TEXT_long_", "repo/a/b/AGENTS.md", "TEXT_short_", "repo/c/CLAUDE.md", long+"TEXT_end_")
	r.connect("codex", Choices{}).connect("claude", Choices{})
	r.expect(r.codexRun(1, "> c/x"), "refuse end")
	answer := r.claudeWrite("a/b/x", "")
	if r.expect(answer, "refuse short"); !strings.Contains(answer, "too long to show here: "+strings.Trim(quote(r.Path("repo/a/AGENTS.md")), `"`)) {
		t.Errorf("the long file is not named: %s", answer)
	}
}

func TestClaudeIsSentWhatNoReadBrings(t *testing.T) {
	r := newRig(t, "repo/a/AGENTS.md", "TEXT_a_", "repo/b/AGENTS.md", "TEXT_b_", "repo/b/old", "", "repo/.claude/rules/r.md", "---\npaths: '*.bin'\n---\nTEXT_bin_")
	r.connect("claude", Choices{})
	r.expect(r.claudeWrite("a/new", ""), "refuse a")
	r.expect(r.claudeWrite("b/old", ""), "refuse")
	r.expect(r.claudeWrite("x.bin", ""), "refuse")
	r.claudeReply(claudeTool("Read", "b/old", ""), claudeTool("Read", "x.bin", "")+`,"tool_response":"<tool_use_error>This tool cannot read binary files."`)
	r.expect(r.claudeWrite("a/new", ""), "")
	r.expect(r.claudeWrite("b/old", ""), "")
	if answer := r.claudeWrite("x.bin", ""); !strings.Contains(answer, "r.md in a reply of its own") {
		t.Errorf("the model is not asked to read the rule itself: %s", answer)
	}
}

func TestClaudeGetsAllOfARuleThatItHasSeenPartOf(t *testing.T) {
	r := shop(t).connect("claude", Choices{})
	r.claudeReply(`"tool_name":"Read","tool_input":{"file_path":".claude/rules/sql.md","limit":1}`,
		`"tool_name":"Bash","tool_input":{"command":"cat web/CLAUDE.md"},"tool_response":"TEXT_web_"`)
	r.expect(r.claudeWrite("web/a.sql", ""), "refuse sql")
	r.claudeReply()
	r.expect(r.claudeWrite("web/a.sql", ""), "")
}

func TestCodexOwnFiles(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"loaded":     {"", "all"},
		"cut":        {"echo project_doc_max_bytes = 5 > ../home/.codex/config.toml", "all root"},
		"turned off": {"mkdir .codex; echo project_doc_max_bytes = 0 > .codex/config.toml", "all root"},
		"untrusted":  {`printf '[projects."%s"]\ntrust_level = "untrusted"' "$PWD" > ../home/.codex/config.toml`, "all root"},
		"hidden":     {": > AGENTS.override.md", "all root"},
		"dangling":   {"ln -s mnt/prompt.md AGENTS.override.md", "all"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "repo/AGENTS.md", "TEXT_root_", "repo/.claude/rules/all.md", "TEXT_all_").connect("codex", Choices{})
			r.Sh(hooklog.Commit + "\n" + c.script)
			r.expect(r.codexStart("repo"), c.want)
		})
	}
}

// The verdicts are those of Copilot CLI 1.0.102, on a view of pkg/api/src/a.ts.
func TestCopilotGetsWhatItDoesNotLoad(t *testing.T) {
	files := []string{
		"repo/pkg/api/src/a.ts", "", "repo/CLAUDE.md", "TEXT_own_ @plain.md @part.md#x **@bold.md**", "repo/plain.md", "TEXT_own1_",
		"repo/part.md", "TEXT_part_", "repo/bold.md", "TEXT_bold_", "repo/.claude/CLAUDE.md", "TEXT_dot_", "repo/pkg/.claude/CLAUDE.md", "TEXT_own2_",
		"repo/.claude/rules/apply.md", "---\napplyTo: x\n---\nTEXT_apply_", "repo/pkg/.claude/rules/n.md", "---\npaths: api/**\n---\nTEXT_nested_",
	}
	for text, pattern := range map[string]string{
		"own3": "*.ts", "own4": "pkg/**", "own5": "**/*.{ts,js}", "own6": "**/src/**", "own7": "**/*", "dir": "pkg/api", "lead": "/pkg/**", "star": "pkg/*", "upper": "*.TS",
	} {
		files = append(files, "repo/.claude/rules/"+text+".md", "---\npaths: '"+pattern+"'\n---\nTEXT_"+text+"_")
	}
	r := newRig(t, files...).connect("copilot", Choices{})
	const session = `{"sessionId":"s","cwd":"$ROOT/repo"`
	const view = session + `,"toolName":"view","toolArgs":{"path":"pkg/api/src/a.ts"}}`
	r.expect(r.hook("copilot", "sessionStart", session+"}"), "apply bold dot part")
	r.expect(r.hook("copilot", "preToolUse", view), "dir lead nested star upper")
	r.hook("copilot", "postToolUseFailure", view)
	r.expect(r.hook("copilot", "preToolUse", session+`,"toolName":"apply_patch","toolArgs":"*** Add File: b.ts"}`), "refuse own3 own5")
}

func TestGeminiKeepsWhatIsNoCopy(t *testing.T) {
	r := shop(t, "repo/GEMINI.md", "TEXT_root_", "repo/notes.md", "TEXT_notes_", "home/.gemini/GEMINI.md", "TEXT_mine_").connect("gemini", Choices{})
	mark := func(marks geminiMarks, name, body string) string {
		return marks.open + name + marks.end + body + marks.close + name + marks.end
	}
	message := "<session_context>" + mark(geminiFiles, "$ROOT/repo/GEMINI.md", "TEXT_root_"+mark(geminiImports, "notes.md", "TEXT_notes_")) +
		mark(geminiFiles, "$ROOT/home/.gemini/GEMINI.md", "TEXT_mine_"+mark(geminiImports, "../../repo/CLAUDE.md", "TEXT_root_")) + "</session_context>é😀"
	answer := r.hook("gemini", "", `{"session_id":"s","cwd":"$ROOT/repo","hook_event_name":"BeforeModel","llm_request":{"messages":[{"role":"user","content":`+quote(message)+`},{"content":"TEXT_later_"}]}}`)
	if r.expect(answer, "mine notes root"); !strings.Contains(answer, `</loaded_context>\n</session_context>\u00e9\ud83d\ude00"`) {
		t.Errorf("got %s", answer)
	}
}

func TestConcurrentHooksSendEachTextOnce(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	options, _ := r.machine.Options(r.abs("repo"), Flags{})
	r.machine.Options = func(string, Flags) (repo.Options, error) { return options, nil }
	answers := make([]string, 16)
	var hooks sync.WaitGroup
	for i := range answers {
		hooks.Go(func() { answers[i] = r.codexRun(1, "cat api/a.ts") })
	}
	hooks.Wait()
	r.expect(strings.Join(answers, ""), "api root")
}

func TestStateIsPrivateAndRemovedByAge(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	start := func(id string) string {
		return r.hook("codex", "", `{"session_id":`+quote(id)+`,"cwd":"$ROOT/repo","hook_event_name":"SessionStart"}`)
	}
	ids := []string{"../../x", "a\x00b", strings.Repeat("long", 5000), "."}
	for _, id := range ids {
		r.expect(start(id), "root")
	}
	states, _ := filepath.Glob(filepath.Join(r.machine.Dirs.State, "sessions", "*"))
	if info, err := os.Stat(states[0]); len(states) != len(ids) || err != nil || info.Mode().Perm() != 0o600 && source.Host() != source.Windows {
		t.Fatalf("got %v, %v, %v", states, info.Mode(), err)
	}
	old := time.Now().Add(-maxStateAge - time.Hour)
	r.Check(os.Chtimes(r.machine.stateFile(codex(), ids[0]), old, old))
	r.Check(os.WriteFile(r.machine.stateFile(codex(), ids[1]), []byte("damaged"), 0o600))
	start("new")
	for i, want := range []string{"root", "root", "", ""} {
		r.expect(start(ids[i]), want)
	}
}

func TestWriteInOtherLetterCaseGetsItsFoldersTexts(t *testing.T) {
	r := shop(t)
	r.IgnoreCase()
	r.connect("codex", Choices{})
	r.expect(r.codexStart("repo"), "root")
	r.expect(r.codexRun(1, "> API/b.ts"), "refuse api")
	r.expect(r.codexRun(2, "> api/b.ts"), "")
}
