package main

import (
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/cost"
)

func newCostCommand(session *sessionFlags) *cobra.Command {
	var options questionFlags
	cmd := &cobra.Command{
		Use:   "cost [FILE]",
		Short: "Show where the context goes",
		Long: `Show the size of the start prompt by file, then the groups of files that are
costliest to read, with the instructions responsible. Large files are broken
down by heading. With FILE, show only the prompt after reading it.

Bytes are exact; tokens are an estimate. Without --private it counts only what
git would publish.`,
		Example: `  claudemdfs cost
  claudemdfs cost src/api/x.ts
  claudemdfs cost --at main --format json | jq .start.bytes`,
		Args: takes("", 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runCost(cmd, session, options, args) },
	}
	options.add(cmd)
	return cmd
}

func runCost(cmd *cobra.Command, session *sessionFlags, options questionFlags, args []string) error {
	targets, err := oneTarget(cmd, args)
	if err != nil {
		return err
	}
	var report *cost.Report
	if len(targets) == 0 {
		err = session.open(cmd, options.formFlags, func(form *repo.Form) (err error) {
			report, err = cost.Measure(form)
			return err
		})
	} else {
		_, err = session.load(cmd, options.formFlags, targets, func(form *repo.Form, result *loader.Result) (err error) {
			report, err = cost.MeasureOne(form, targets[0], result)
			return err
		})
	}
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if options.format == "json" {
		return report.WriteJSON(out)
	}
	_, err = io.WriteString(out, report.Text(terminal(out)))
	return err
}
