package agents

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/loader/source"
)

func TestEachAgentsFile(t *testing.T) {
	for _, c := range []struct{ agent, variable, usual, moved string }{
		{"claude", "CLAUDE_CONFIG_DIR", `.claude\settings.json`, `settings.json`},
		{"codex", "CODEX_HOME", `.codex\hooks.json`, `hooks.json`},
		{"copilot", "COPILOT_HOME", `.copilot\hooks\claudemdfs.json`, `hooks\claudemdfs.json`},
		{"gemini", "GEMINI_CLI_HOME", `.gemini\settings.json`, `.gemini\settings.json`},
		{"opencode", "XDG_CONFIG_HOME", `.config\opencode\plugins\claudemdfs.js`, `opencode\plugins\claudemdfs.js`},
		{"opencode", "OPENCODE_CONFIG_DIR", `.config\opencode\plugins\claudemdfs.js`, `plugins\claudemdfs.js`},
	} {
		agent, _ := Named(c.agent)
		env := make(map[string]string)
		m := Machine{Platform: source.Windows, Home: "/C:/Users/me", Getenv: func(name string) string { return env[name] }}
		for _, want := range []string{`C:\Users\me\` + c.usual, `D:\my conf\` + c.moved} {
			if got := m.Platform.Native(agent.file(m)); got != want {
				t.Errorf("%s with %v: got %s, want %s", c.agent, env, got, want)
			}
			env[c.variable] = `D:\my conf`
		}
	}
}

func TestWindowsCommands(t *testing.T) {
	l := launcher{source.Windows, `C:\Bob's $tools\claudemdfs.exe`, "copilot"}
	if got, want := l.native("preToolUse"), `try { & 'C:\Bob''s $tools\claudemdfs.exe' hook copilot preToolUse } catch {}; exit 0 # claudemdfs`; got != want {
		t.Errorf("PowerShell: got %s, want %s", got, want)
	}
	if got, want := l.posix(), `'C:/Bob'\''s $tools/claudemdfs.exe' hook copilot || true # claudemdfs`; got != want {
		t.Errorf("Git Bash: got %s, want %s", got, want)
	}
}

func TestCommandRunsAnyPathAndNeverFails(t *testing.T) {
	program := filepath.Join(t.TempDir(), "a b'c$(d)`e`;é")
	command := launcher{source.Host(), program, "codex"}.posix()
	if output, err := exec.Command("sh", "-c", command).Output(); len(output) > 0 || err != nil {
		t.Errorf("with no program: got %q, %v", output, err)
	}
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho \"$@\"; exit 2"), 0o755); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("sh", "-c", command).Output(); strings.TrimSpace(string(output)) != "hook codex" || err != nil {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestEachHookCanBeRemovedOnEachPlatform(t *testing.T) {
	for _, platform := range []source.Platform{source.Linux, source.Windows} {
		for _, agent := range All() {
			in := install{File: filepath.Join(t.TempDir(), "new", "settings")}
			added, err := agent.addHook(&in, launcher{platform, `C:\a b.exe`, agent.Name})
			if err := errors.Join(err, added.apply()); err != nil {
				t.Fatal(err)
			}
			if removed, err := agent.removeHook(in); !removed.Removes || err != nil {
				t.Errorf("%s on platform %d leaves %q, %v", agent.Name, platform, removed.After, err)
			}
		}
	}
}
