package main

import (
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/grep"
)

type grepOptions struct {
	questionFlags
	ignoreCase, fixed bool
}

func newGrepCommand(session *sessionFlags) *cobra.Command {
	var options grepOptions
	cmd := &cobra.Command{
		Use:   "grep PATTERN [FILE]",
		Short: "Find where a text comes from, and whom it reaches",
		Long: `Search the instruction files for PATTERN, a regular expression as in grep -E.
Print the file and line on disk of each match, and how many files get the text.
A match that is not sent is marked: in a comment, in frontmatter, in a part that
is cut, or in a file that never loads.

With FILE, search only the prompt after reading it. Without --private it
searches only what git would publish.

Exit status: 0 for a match, 1 for none, 2 for trouble.`,
		Example: `  claudemdfs grep -i 'never (push|commit)'
  claudemdfs grep -F 'npm test' src/api/x.ts`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, errors.New("PATTERN is missing"))
			}
			return takes("", 2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return runGrep(cmd, session, options, args) },
	}
	options.add(cmd)
	cmd.Flags().BoolVarP(&options.ignoreCase, "ignore-case", "i", false, "match upper and lower case alike")
	cmd.Flags().BoolVarP(&options.fixed, "fixed-strings", "F", false, "take PATTERN as plain text")
	return cmd
}

func runGrep(cmd *cobra.Command, session *sessionFlags, options grepOptions, args []string) error {
	pattern, err := grep.Compile(args[0], options.ignoreCase, options.fixed)
	if err != nil {
		return err
	}
	targets, err := oneTarget(cmd, args[1:])
	if err != nil {
		return err
	}
	var report *grep.Report
	search := func(form *repo.Form, within *loader.Result) (err error) {
		report, err = grep.Search(form, pattern, within)
		return err
	}
	if len(targets) == 0 {
		err = session.open(cmd, options.formFlags, func(form *repo.Form) error { return search(form, nil) })
	} else {
		_, err = session.load(cmd, options.formFlags, targets, search)
	}
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	_, err = io.WriteString(out, options.render(out, report))
	if len(report.Matches) == 0 {
		return cmp.Or(err, errFound)
	}
	return err
}
