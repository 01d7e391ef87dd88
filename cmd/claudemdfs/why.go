package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

type whyOptions struct {
	formFlags
	json bool
	rule string
}

func newWhyCommand(session *sessionFlags) *cobra.Command {
	var options whyOptions
	cmd := &cobra.Command{
		Use:   "why [FILE]",
		Short: "Say why each file loads, or why not",
		Long: `List the instruction files that Claude Code loads at the start, and those that
it skips, with the cause and the remedy. With FILE, say first what reading that
file adds.

With --rule, explain one instruction file and each of its patterns. RULE is its
path, or the name of a rule such as "go" or "go.md".`,
		Example: `  claudemdfs why src/api/x.ts
  claudemdfs why src/api/x.ts --rule typescript
  claudemdfs why --json | jq -r '.files[].file_path'`,
		Args: takes("", 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runWhy(cmd, session, options, args) },
	}
	options.addAt(cmd)
	options.addPortable(cmd)
	cmd.Flags().BoolVar(&options.json, "json", false, "print manifest.json, or the verdict of --rule, as JSON")
	cmd.Flags().StringVar(&options.rule, "rule", "", "explain only the instruction file `RULE`")
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("rule", func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return completeRules(cmd, session, options.formFlags)
	})
	return cmd
}

func runWhy(cmd *cobra.Command, session *sessionFlags, options whyOptions, args []string) error {
	targets, err := new(targetFlags).targets(cmd, args)
	switch {
	case err != nil:
		return err
	case cmd.Flags().Changed("rule") && options.rule == "":
		return errors.New("--rule is empty: name an instruction file")
	case options.rule != "" && len(targets) > 1:
		return errors.New("--rule takes one FILE at most")
	}
	var text string
	result, err := session.load(cmd, options.formFlags, targets, func(form *repo.Form, result *loader.Result) (err error) {
		text, err = options.render(form, result, terminal(cmd.OutOrStdout()).Columns())
		return err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return cmp.Or(err, result.Err())
}

// render returns the explanation that the options ask for.
func (o whyOptions) render(form *repo.Form, result *loader.Result, width int) (string, error) {
	if o.rule == "" {
		if o.json {
			return explain.Manifest(form, result)
		}
		return explain.WhyWrapped(form, result, width)
	}
	verdict, err := explain.Rule(form, result, source.FromNative(o.rule))
	switch {
	case err != nil:
		return "", err
	case o.json:
		return verdict.JSON(), nil
	}
	return verdict.Text(width), nil
}

// completeRules offers the instruction files as values of --rule.
func completeRules(cmd *cobra.Command, session *sessionFlags, flags formFlags) ([]string, cobra.ShellCompDirective) {
	var names []string
	if _, err := session.load(cmd, flags, nil, func(form *repo.Form, result *loader.Result) (err error) {
		names, err = explain.RuleNames(form, result)
		return err
	}); err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	// A name with a control character would garble the shell's list.
	return slices.DeleteFunc(names, func(name string) bool { return display.Line(name) != name }), cobra.ShellCompDirectiveNoFileComp
}
