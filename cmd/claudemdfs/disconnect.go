package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/agents"
	"claudemdfs/views/display"
)

func newDisconnectCommand(session *sessionFlags) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "disconnect [AGENT...]",
		Short: "Undo connect, for some agents or for all",
		Long: `Stop giving this repository's instructions to each AGENT or, with no name, to
all. An agent's hook goes with its last repository, which leaves its settings
as they were.`,
		Example:           `  claudemdfs disconnect codex`,
		Args:              takes("", unlimited),
		ValidArgsFunction: completeAgents,
		RunE:              func(cmd *cobra.Command, args []string) error { return runDisconnect(cmd, session, args, dryRun) },
	}
	addDryRun(cmd, &dryRun)
	return cmd
}

func runDisconnect(cmd *cobra.Command, session *sessionFlags, names []string, dryRun bool) error {
	if len(names) == 0 {
		names = agents.Names()
	}
	named, err := namedAgents(cmd, names)
	if err != nil {
		return err
	}
	machine, dir, err := session.machine()
	if err != nil {
		return err
	}
	outcome, err := machine.Disconnect(dir, named, dryRun)
	if err != nil {
		return err
	}
	if dryRun {
		return printEdits(cmd.OutOrStdout(), outcome.Edits)
	}
	var text strings.Builder
	for _, agent := range outcome.Agents {
		fmt.Fprintf(&text, "Disconnected %s from %s.\n", agent.Title, display.Line(outcome.Repository))
	}
	if len(outcome.Agents) == 0 {
		text.WriteString("There was no such connection here.\n")
	}
	for _, edit := range outcome.Edits {
		verb := "Updated"
		if edit.Removes {
			verb = "Removed"
		}
		fmt.Fprintf(&text, "%s %s.\n", verb, display.Line(edit.File))
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text.String())
	return err
}
