package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"claudemdfs/agents"
	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

type connectOptions struct {
	form             formFlags
	noRefuse, dryRun bool
}

func newConnectCommand(session *sessionFlags) *cobra.Command {
	options := connectOptions{form: formFlags{shared: true}}
	cmd := &cobra.Command{
		Use:   "connect AGENT...",
		Short: "Give an agent each instruction before it first needs it",
		Long: `From now on, each AGENT gets this repository's instructions, and a write is held
back until the model has seen those for its path. AGENT is one of
` + strings.Join(agents.Names(), ", ") + `.

It adds a hook to the agent's user configuration, and never changes the
repository. Claude Code gets what it would load itself, only earlier. The other
agents get what git would publish. To change an option, connect again.`,
		Example: `  claudemdfs connect codex gemini
  claudemdfs connect --dry-run claude`,
		Args:              takes("AGENT", unlimited),
		ValidArgsFunction: completeAgents,
		RunE:              func(cmd *cobra.Command, args []string) error { return runConnect(cmd, session, options, args) },
	}
	cmd.Flags().BoolVar(&options.form.private, "private", false, "send other agents your own files too")
	cmd.Flags().BoolVar(&options.noRefuse, "no-refuse", false, "hold back no write; its texts come with its result")
	addDryRun(cmd, &options.dryRun)
	return cmd
}

func addDryRun(cmd *cobra.Command, dryRun *bool) {
	cmd.Flags().BoolVar(dryRun, "dry-run", false, "show the edits, and make none")
}

func completeAgents(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return cobra.FixedCompletions(agents.Names(), cobra.ShellCompDirectiveNoFileComp)(cmd, args, prefix)
}

// namedAgents returns each agent that is named, once.
func namedAgents(cmd *cobra.Command, names []string) ([]agents.Agent, error) {
	var named []agents.Agent
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		agent, err := agents.Named(name)
		if err != nil {
			return nil, usageError(cmd, err)
		}
		named = append(named, agent)
	}
	return named, nil
}

func runConnect(cmd *cobra.Command, session *sessionFlags, options connectOptions, names []string) error {
	named, err := namedAgents(cmd, names)
	if err != nil {
		return err
	}
	form := options.form
	form.private = form.private || len(named) == 1 && named[0].GetsOwnFiles()
	if err := form.refuseIgnoredFlags(cmd, nil); err != nil {
		return err
	}
	// What keeps the hook from loading is better said here than logged there.
	if _, err := session.load(cmd, form, nil, func(*repo.Form, *loader.Result) error { return nil }); err != nil {
		return err
	}
	machine, dir, err := session.machine()
	flags, flagsErr := session.stored()
	program, programErr := installedProgram()
	if err := errors.Join(err, flagsErr, programErr); err != nil {
		return err
	}
	choices := agents.Choices{Private: options.form.private, NoRefuse: options.noRefuse, Flags: flags}
	outcome, err := machine.Connect(dir, named, choices, program, options.dryRun)
	if err != nil {
		return err
	}
	if options.dryRun {
		return printEdits(cmd.OutOrStdout(), outcome.Edits)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Connected in %s:\n", display.Line(outcome.Repository))
	writeAgents(&text, outcome.Agents)
	_, err = io.WriteString(cmd.OutOrStdout(), text.String())
	return err
}

// installedProgram returns the path for a hook to run. It prefers this program's name on
// the PATH, which a package manager keeps across upgrades, to the file behind that.
func installedProgram() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	selfInfo, err := os.Stat(self)
	if onPath, pathErr := exec.LookPath("claudemdfs"); pathErr == nil && err == nil {
		if info, statErr := os.Stat(onPath); statErr == nil && os.SameFile(info, selfInfo) {
			return filepath.Abs(onPath)
		}
	}
	return self, err
}

func printEdits(out io.Writer, edits []agents.Edit) error {
	var text strings.Builder
	for _, edit := range edits {
		after := edit.File
		if edit.Removes {
			after = os.DevNull
		}
		text.WriteString(udiff.Unified(edit.File, after, edit.Before, edit.After))
	}
	_, err := io.WriteString(out, display.Text(cmp.Or(text.String(), "Nothing would change.\n")))
	return err
}
