package main

import (
	"cmp"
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
	budget, startBudget string
	disabled            []string
	since               string
	fix, dryRun         bool
	format              string
}

func newCheckCommand(session *sessionFlags) *cobra.Command {
	var options checkOptions
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Find silent mistakes in the instruction files",
		Long: `Find the mistakes that Claude Code passes over in silence: rules that are always
on or never match, imports that load nothing, files that are never read, links
that lead nowhere. Without --private it checks, and a budget counts, only what
git would publish.

--fix corrects what has one right answer: globs and applyTo, patterns that need
quotes or start with ./, and an import that can mean only one file. It lists the
files that it has changed, and then the findings that are left.

To silence a code in one file, give that file a line of its own with
<!-- claudemdfs: ignore CODE -->, below any frontmatter.

Exit status: 0 for notes at most, 1 for an error or a warning, 2 for trouble.`,
		Example: `  claudemdfs check
  claudemdfs check --since origin/main --budget 60000 --format github
  claudemdfs check --fix --dry-run`,
		Args: takes("", 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runCheck(cmd, session, options) },
	}
	options.addAt(cmd)
	options.addPrivate(cmd)
	cmd.Flags().StringVar(&options.since, "since", "", "only findings new since the merge base with `REV`")
	cmd.Flags().BoolVar(&options.fix, "fix", false, "fix the findings that have one right answer")
	cmd.Flags().BoolVar(&options.dryRun, "dry-run", false, "with --fix, print a patch and change nothing")
	cmd.Flags().StringVar(&options.budget, "budget", "", "fail if any prompt has more than `BYTES`")
	cmd.Flags().StringVar(&options.startBudget, "start-budget", "", "fail if the start prompt has more than `BYTES`")
	cmd.Flags().StringSliceVar(&options.disabled, "disable", nil, "leave out the findings of `CODE`; may be repeated")
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("disable", cobra.FixedCompletions(check.Codes(), cobra.ShellCompDirectiveNoFileComp))
	choiceVar(cmd, cmd.Flags(), &options.format, "format", "print as", "text", "json", "sarif", "github")
	return cmd
}

func (o checkOptions) parse() (parsed check.Options, err error) {
	if parsed.Budget, err = parseBudget("--budget", o.budget); err != nil {
		return parsed, err
	}
	if parsed.StartBudget, err = parseBudget("--start-budget", o.startBudget); err != nil {
		return parsed, err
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

// parseBudget returns 0 for a flag that was not given.
func parseBudget(flag, value string) (int, error) {
	bytes, err := strconv.Atoi(value)
	if value != "" && (err != nil || bytes <= 0) {
		return 0, errors.New(flag + ": give a number of bytes above 0, such as 60000")
	}
	return bytes, nil
}

// findings checks a form, against the merge base if --since is given.
func (o checkOptions) findings(form *repo.Form, parsed check.Options) (*check.Report, error) {
	if o.since == "" {
		return check.Run(form, parsed)
	}
	snap := form.Snapshot()
	base, err := mergeBase(snap, o.since, cmp.Or(form.Commit, "HEAD"))
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	spec := form.Spec
	spec.Commit = base
	before, err := snap.Form(spec)
	if err != nil {
		return nil, err
	}
	return check.Added(before, form, parsed)
}

func mergeBase(snap *repo.Snapshot, a, b string) (string, error) {
	a, b, err := commits(snap, a, b)
	if err != nil {
		return "", err
	}
	repository, err := snap.Git()
	if err != nil {
		return "", err
	}
	return repository.MergeBase(a, b)
}

func runCheck(cmd *cobra.Command, session *sessionFlags, options checkOptions) error {
	parsed, err := options.parse()
	if err != nil {
		return err
	}
	if err := options.checkFixFlags(); err != nil {
		return usageError(cmd, err)
	}
	if options.dryRun {
		return previewFixes(cmd, session, options, parsed)
	}
	if options.fix {
		if err := applyFixes(cmd, session, options, parsed); err != nil {
			return err
		}
	}
	var report *check.Report
	if err := session.open(cmd, options.formFlags, func(form *repo.Form) (err error) {
		report, err = options.findings(form, parsed)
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
