package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain"
)

type whyOptions struct {
	formFlags
	json bool
}

func newWhyCommand(session *sessionFlags) *cobra.Command {
	var options whyOptions
	cmd := &cobra.Command{
		Use:   "why [FILE]",
		Short: "Say why each file loads, or why not",
		Long: `List the files that Claude Code loads, at the start or after reading FILE, then
each candidate that it passes over, with the cause and the remedy.`,
		Example: `  claudemdfs why src/api/x.ts
  claudemdfs why --json | jq -r '.files[].file_path'`,
		Args: takes("", 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runWhy(cmd, session, options, args) },
	}
	options.addAt(cmd)
	options.addPortable(cmd)
	cmd.Flags().BoolVar(&options.json, "json", false, "print manifest.json")
	return cmd
}

func runWhy(cmd *cobra.Command, session *sessionFlags, options whyOptions, args []string) error {
	targets, err := new(targetFlags).targets(cmd, args)
	if err != nil {
		return err
	}
	render := explain.Why
	if options.json {
		render = explain.Manifest
	}
	var text string
	result, err := session.load(cmd, options.formFlags, targets, func(form *repo.Form, result *loader.Result) (err error) {
		text, err = render(form, result)
		return err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return cmp.Or(err, result.Err())
}
