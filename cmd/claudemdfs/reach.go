package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/report/reach"
)

type reachOptions struct {
	questionFlags
	nameFlags
}

func newReachCommand(session *sessionFlags) *cobra.Command {
	var options reachOptions
	cmd := &cobra.Command{
		Use:   "reach [RULE]",
		Short: "Show how many files each instruction file reaches, and which",
		Long: `List each instruction file with its size, when it loads, and its reach: the
number of files whose prompt has it. The costliest (bytes × reach) comes first.

With RULE, show where that one reaches, by pattern and by folder, and the files
that it just misses. RULE is the path of any instruction file, or the end of
one, such as a rule's name. Without --private it counts only what git would
publish.`,
		Example: `  claudemdfs reach
  claudemdfs reach .claude/rules/api.md
  claudemdfs reach --name-only -z api | xargs -0 wc -l`,
		Args: takes("", 1),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return completeRules(cmd, session, options.formFlags)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return runReach(cmd, session, options, args) },
	}
	options.questionFlags.add(cmd)
	options.nameFlags.add(cmd, "list the files that RULE reaches")
	return cmd
}

func runReach(cmd *cobra.Command, session *sessionFlags, options reachOptions, args []string) error {
	if err := options.check(cmd, options.format); err != nil {
		return err
	}
	if options.nameOnly && len(args) == 0 {
		return usageError(cmd, errors.New("--name-only needs a RULE"))
	}
	out := cmd.OutOrStdout()
	var text string
	var unknownRule error
	err := session.open(cmd, options.formFlags, func(form *repo.Form) error {
		report, err := reach.Measure(form)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			text = options.render(out, report)
			return nil
		}
		text, err = options.describeRule(out, report, args[0])
		// The rule may be one that is left out as untracked, so those must still be named.
		if _, unknown := errors.AsType[*reach.NameError](err); unknown {
			unknownRule, err = err, nil
		}
		return err
	})
	if err = cmp.Or(err, unknownRule); err == nil {
		_, err = io.WriteString(out, text)
	}
	return err
}

func (o *reachOptions) describeRule(out io.Writer, report *reach.Report, name string) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	rule, err := report.Rule(source.FromNative(name), source.FromNative(here))
	if err != nil {
		return "", err
	}
	if o.nameOnly {
		return display.Names(rule.Paths(), o.nul), nil
	}
	if err := rule.Examine(); err != nil {
		return "", err
	}
	return o.render(out, rule), nil
}
