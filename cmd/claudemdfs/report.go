package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/page"
)

type reportOptions struct {
	formFlags
	output string
}

func newReportCommand(session *sessionFlags) *cobra.Command {
	var options reportOptions
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write a page that maps the instructions, to open or to send",
		Long: `Write one HTML page that needs no server and no network. It has a map of the
repository by prompt size, each file's prompt, each instruction file's reach and
findings, and the start prompt over time. Without --private it holds only what
git would publish.

The page goes to standard output, unless that is a terminal.`,
		Example: `  claudemdfs report -o report.html
  claudemdfs report --at v2.0 > v2.html`,
		Args: takes("", 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return runReport(cmd, session, options) },
	}
	options.addAt(cmd)
	options.addPrivate(cmd)
	cmd.Flags().StringVarP(&options.output, "output", "o", "", "write the page to `FILE`; - is standard output")
	return cmd
}

func runReport(cmd *cobra.Command, session *sessionFlags, options reportOptions) error {
	out := cmd.OutOrStdout()
	if options.output == "" && isTerminal(out) {
		return errors.New("the page is HTML, which a terminal cannot show; add `-o report.html`, and open that file in a browser")
	}
	var html loader.Text
	if err := session.open(cmd, options.formFlags, func(form *repo.Form) (err error) {
		progress := newProgress(cmd.ErrOrStderr(), "Commits read")
		defer progress.clear()
		html, err = page.Build(form, page.Options{Private: options.private, History: true, Progress: func(commits int) { progress.show(commits, 0) }})
		return err
	}); err != nil {
		return err
	}
	if options.output == "" || options.output == "-" {
		return writeParts(out, html)
	}
	mode := fs.FileMode(0o666)
	if options.private {
		mode = 0o600
	}
	return replaceFile(options.output, html, mode)
}
