package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"claudemdfs/agents"
	"claudemdfs/fs"
	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// How many of each the text shows. JSON has them all.
const (
	maxWithheldShown = 20
	maxFailuresShown = 5
)

type statusReport struct {
	Mounts     []mountStatus    `json:"mounts"`
	Agents     []agents.Status  `json:"agents"`
	Failures   []agents.Failure `json:"failures"`
	ClaudeCode claudeRelease    `json:"claude_code"`

	failureLog string
}

type mountStatus struct {
	Path       string       `json:"path"`
	Folder     string       `json:"folder"`
	Repository string       `json:"repository"`
	State      fs.State     `json:"state"`
	Freshness  fs.Freshness `json:"freshness"`
}

type claudeRelease struct {
	Matched   string `json:"matched"`
	Installed string `json:"installed,omitempty"`
}

func newStatusCommand(session *sessionFlags) *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the mounts, and the agents that are connected here",
		Long: `Show your mounts; the agents that are connected in this repository, with any
step that is left to do and the files that are withheld from them; recent
failures of their hooks; and the release of Claude Code on the PATH, if it is
not the one that claudemdfs matches.`,
		Example: `  claudemdfs status
  claudemdfs status --format json`,
		Args: takes("", 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runStatus(cmd, session, format) },
	}
	choiceVar(cmd, cmd.Flags(), &format, "format", "print as", "text", "json")
	return cmd
}

func runStatus(cmd *cobra.Command, session *sessionFlags, format string) error {
	machine, dir, err := session.machine()
	if err != nil {
		return err
	}
	report := statusReport{Mounts: []mountStatus{}, failureLog: machine.FailureLog()}
	if report.Agents, err = machine.Connected(dir); err != nil {
		return err
	}
	if report.Failures, err = machine.Failures(); err != nil {
		return err
	}
	for _, mount := range fs.List() {
		report.Mounts = append(report.Mounts, mountStatus(mount))
	}
	report.ClaudeCode = claudeRelease{loader.Version, installedClaude(cmd.Context())}
	text := report.text()
	if format == "json" {
		text = display.JSON(report, "  ") + "\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// installedClaude returns the release of the Claude Code on the PATH, or "" if none tells.
func installedClaude(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	claude := exec.CommandContext(ctx, "claude", "--version")
	claude.WaitDelay = 100 * time.Millisecond // A child of its own may hold the pipe open.
	output, err := claude.Output()
	if words := strings.Fields(string(output)); err == nil && len(words) > 0 {
		return words[0]
	}
	return ""
}

func (r statusReport) text() string {
	var text strings.Builder
	text.WriteString(listHeading("Mounts", len(r.Mounts), "none"))
	for _, mount := range r.Mounts {
		fmt.Fprintf(&text, "  %s: %s, %s\n", display.Line(mount.Path), display.Line(cmp.Or(mount.Repository, "an unknown repository")), mount.health())
	}
	text.WriteString(listHeading("Agents connected here", len(r.Agents), "none; see `claudemdfs connect --help`"))
	writeAgents(&text, r.Agents)
	if i := slices.IndexFunc(r.Agents, func(agent agents.Status) bool { return len(agent.Withheld) > 0 }); i >= 0 {
		withheld := r.Agents[i].Withheld
		text.WriteString("Withheld, since git does not share them (`connect --private` sends them):\n")
		for _, file := range withheld[:min(len(withheld), maxWithheldShown)] {
			fmt.Fprintf(&text, "  %s\n", display.Line(file))
		}
		if more := len(withheld) - maxWithheldShown; more > 0 {
			fmt.Fprintf(&text, "  and %s more\n", display.Number(more))
		}
	}
	if len(r.Failures) > 0 {
		fmt.Fprintf(&text, "The hook has failed (%s has more):\n", display.Line(r.failureLog))
	}
	for _, failure := range r.Failures[:min(len(r.Failures), maxFailuresShown)] {
		fmt.Fprintf(&text, "  %s %s: %s\n", failure.Time.Format(time.DateTime), display.Line(cmp.Or(failure.Agent, "hook")), display.Line(failure.Message))
	}
	if release := r.ClaudeCode; release.Installed != "" && release.Installed != release.Matched {
		fmt.Fprintf(&text, "Claude Code on the PATH is %s, and claudemdfs matches %s. What loads may differ.\n", display.Line(release.Installed), release.Matched)
	}
	return text.String()
}

func listHeading(heading string, items int, ifNone string) string {
	if items == 0 {
		return heading + ": " + ifNone + "\n"
	}
	return heading + ":\n"
}

func (m mountStatus) health() string {
	switch {
	case m.State == fs.Dead:
		return "dead; mount it again, or unmount it"
	case m.State == fs.Stopped:
		return "stopped; its daemon does not answer"
	case m.Freshness != "":
		return "alive, fresh by " + string(m.Freshness)
	}
	return "alive"
}

func writeAgents(text *strings.Builder, connected []agents.Status) {
	gets := map[string]string{agents.PortableView: "the portable view", agents.PrivateView: "every layer, private files too", agents.OwnView: "its own instructions"}
	for _, agent := range connected {
		when := "before it writes"
		if !agent.Refuses {
			when = "with no write refused"
		}
		fmt.Fprintf(text, "  %s: %s gets %s, %s\n    Hook: %s\n", agent.Name, agent.Title, gets[agent.View], when, display.Line(agent.Settings))
		for _, step := range agent.Steps {
			fmt.Fprintf(text, "    To do: %s\n", display.Line(step))
		}
	}
}
