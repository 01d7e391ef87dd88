package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/views/report/check"
)

type checkOptions struct {
	formFlags
	budget   string
	disabled []string
	format   string
}

func newCheckCommand(session *sessionFlags) *cobra.Command {
	var options checkOptions
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find silent mistakes in the instruction files",
		Long: `Find the mistakes that Claude Code passes over in silence: rules that are always
on or never match, imports that load nothing, files that are never read. Without
--private it checks, and --budget counts, only what git would publish.

Exit status: 0; 1 for an error or a warning; 2 for trouble.`,
		Example: `  claudemdfs check
  claudemdfs check --budget 60000 --disable hidden-agents --format github`,
		Args: takes("", 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runCheck(cmd, session, options) },
	}
	options.addAt(cmd)
	options.addPrivate(cmd)
	cmd.Flags().StringVar(&options.budget, "budget", "", "fail if any prompt has more than `BYTES`")
	cmd.Flags().StringSliceVar(&options.disabled, "disable", nil, "leave out the findings of `CODE`; may be repeated")
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("disable", cobra.FixedCompletions(check.Codes(), cobra.ShellCompDirectiveNoFileComp))
	choiceVar(cmd, cmd.Flags(), &options.format, "format", "the output", "text", "json", "sarif", "github")
	return cmd
}

func (o checkOptions) parse() (parsed check.Options, err error) {
	if o.budget != "" {
		if parsed.Budget, err = strconv.Atoi(o.budget); err != nil || parsed.Budget <= 0 {
			return parsed, errors.New("--budget: give a number of bytes above 0, such as 60000")
		}
	}
	for _, name := range o.disabled {
		code, err := check.ParseCode(name)
		if err != nil {
			return parsed, fmt.Errorf("--disable: %w", err)
		}
		parsed.Disabled = append(parsed.Disabled, code)
	}
	return parsed, nil
}

func runCheck(cmd *cobra.Command, session *sessionFlags, options checkOptions) error {
	parsed, err := options.parse()
	if err != nil {
		return err
	}
	var report *check.Report
	if err := session.open(cmd, options.formFlags, func(form *repo.Form) (err error) {
		report, err = check.Run(form, parsed)
		return err
	}); err != nil {
		return err
	}
	if err := printFindings(cmd.OutOrStdout(), report, options.format); err != nil {
		return err
	}
	if options.format == "text" && (len(report.Findings) > 0 || report.FilesLeftOut > 0 || terminal(cmd.ErrOrStderr()).Width > 0) {
		warn(cmd.ErrOrStderr(), report.Summary())
	}
	if report.Failed() {
		return errFound
	}
	return nil
}

func printFindings(out io.Writer, report *check.Report, format string) error {
	var text string
	switch format {
	case "json":
		text = report.JSON()
	case "sarif":
		text = report.SARIF(buildVersion())
	case "github":
		text = report.GitHub()
	default:
		text = report.Text(terminal(out))
	}
	_, err := io.WriteString(out, text)
	return err
}
