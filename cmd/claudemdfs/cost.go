package main

import (
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/views/report/cost"
)

type costOptions struct {
	formFlags
	format string
}

func newCostCommand(session *sessionFlags) *cobra.Command {
	var options costOptions
	cmd := &cobra.Command{
		Use:   "cost",
		Short: "Show where the context goes",
		Long: `Show the size of the start prompt by file, then the groups of files that are
costliest to read, with the instructions responsible. Bytes are exact; tokens
are an estimate. Without --private it counts only what git would publish.`,
		Example: `  claudemdfs cost
  claudemdfs cost --at main --format json | jq .start.bytes`,
		Args: takes("", 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runCost(cmd, session, options) },
	}
	options.addAt(cmd)
	options.addPrivate(cmd)
	choiceVar(cmd, cmd.Flags(), &options.format, "format", "the output", "text", "json")
	return cmd
}

func runCost(cmd *cobra.Command, session *sessionFlags, options costOptions) error {
	var report *cost.Report
	if err := session.open(cmd, options.formFlags, func(form *repo.Form) (err error) {
		report, err = cost.Measure(form)
		return err
	}); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if options.format == "json" {
		return report.WriteJSON(out)
	}
	_, err := io.WriteString(out, report.Text(terminal(out)))
	return err
}
