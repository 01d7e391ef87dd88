// Package drive runs the real coding agents through the scenarios of testdata/agents, with
// claudemdfs connected and a scripted model in place of a real one. It reports each text
// that came late, twice or though private. It shows what arrives, not what a model obeys.
//
// The caller provides the isolation: the agents must reach no network but loopback.
package drive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"claudemdfs/scripts/testkit/hooklog"
	"claudemdfs/scripts/testkit/testenv"
)

const runTimeout = 5 * time.Minute

// Options say what to drive.
type Options struct {
	Prefix     string // Where npm has installed the agents.
	Claudemdfs string
	Cache      string    // A folder for all runs to share: Copilot CLI unpacks 235 MB.
	Raw        io.Writer // If not nil, it gets each request to the model, one a line.
	Write      bool      // Save what the hook was sent, for the tests to replay.
}

// Agents returns the names of the agents that can be driven.
func Agents() []string { return []string{"claude", "codex", "copilot", "gemini", "opencode"} }

// run is one agent in one scenario.
type run struct {
	Options
	ctx   context.Context
	name  string
	agent agent
	root  string // It has repo/, home/, bin/ and log/.
	start string // The agent's start folder.
}

// Run drives one agent through one scenario, and returns what went wrong for the model.
func Run(ctx context.Context, o Options, name string, scenario *hooklog.Scenario) (faults []string, err error) {
	root, err := os.MkdirTemp("", "drive")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	r := &run{Options: o, ctx: ctx, name: name, agent: agentNamed(name), root: root, start: filepath.Join(root, "repo")}
	if err := r.setUp(scenario); err != nil {
		return nil, err
	}
	m := &model{run: r, steps: scenario.Steps(name)}
	server := httptest.NewServer(m)
	defer server.Close()
	for resume := false; !resume || len(m.steps) > 0; resume = true {
		m.doUserSteps()
		args, env := r.agent.command(server.URL, r.start, resume)
		output, err := r.execute(r.start, env, filepath.Join(o.Prefix, "node_modules", r.agent.program()), args...)
		if err = errors.Join(err, m.turnError()); err != nil {
			return m.faults, fmt.Errorf("%w\n%s", err, output[max(len(output)-1000, 0):])
		}
	}
	if o.Write && len(m.faults) == 0 {
		err = r.saveLog(scenario.LogFile(name))
	}
	return m.faults, err
}

func (r *run) path(rel string) string { return filepath.Join(r.root, rel) }

func (r *run) setUp(scenario *hooklog.Scenario) error {
	program, err := os.ReadFile(r.Claudemdfs)
	for _, dir := range []string{"repo", "home", "bin", "log", "tmp"} {
		err = errors.Join(err, os.Mkdir(r.path(dir), 0o755))
	}
	installed := r.path("bin/claudemdfs")
	if err := errors.Join(err, txtar.Write(scenario.Archive, r.root), os.Symlink(r.Cache, r.path("home/.cache")), os.WriteFile(installed, program, 0o755)); err != nil {
		return err
	}
	if output, err := r.execute(r.start, nil, "sh", "-ec", hooklog.Commit+"; claudemdfs connect "+r.name); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return os.WriteFile(installed, fmt.Appendf(nil, loggingHook, r.path("log"), r.Claudemdfs), 0o755)
}

func (r *run) execute(dir string, env []string, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(r.ctx, runTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	cmd.Env = append(testenv.Environ(r.path("home")), "PATH="+r.path("bin")+":"+os.Getenv("PATH"), "PWD="+dir, "TMPDIR="+r.path("tmp"), "LANG=C.UTF-8")
	cmd.Env = append(cmd.Env, env...)
	output, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrWaitDelay) { // A helper of the agent's has outlived it.
		err = nil
	}
	return string(output), err
}

// needs returns the texts that govern a file. All but Claude Code count as started at the root.
func (r *run) needs(file string) ([]string, error) {
	if r.name == "claude" {
		prompt, err := r.execute(r.start, nil, r.Claudemdfs, "prompt", file)
		return hooklog.Texts(prompt), err
	}
	root, err := r.execute(r.start, nil, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	prompt, err := r.execute(strings.TrimSpace(root), nil, r.Claudemdfs, "prompt", "--portable", r.start+"/", file)
	return hooklog.Texts(prompt), err
}
