package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
	"claudemdfs/views/report/check"
	"claudemdfs/views/report/check/fix"
)

// checkFixFlags returns an error for flags that do not go with --fix or --dry-run.
func (o checkOptions) checkFixFlags() error {
	switch {
	case o.dryRun && !o.fix:
		return errors.New("--dry-run needs --fix")
	case o.dryRun && o.format != "text":
		return errors.New("--dry-run prints a patch; drop --format")
	case o.fix && o.at != "":
		return errors.New("--fix edits the working tree; drop --at")
	case o.fix && o.private:
		return errors.New("--fix edits only files that git would publish; drop --private")
	}
	return nil
}

// planFixes returns the findings of the working tree, and the changes that mend some.
func planFixes(session *sessionFlags, options checkOptions, parsed check.Options) (report *check.Report, changes []fix.Change, err error) {
	err = session.once(func(snap *repo.Snapshot) error {
		form, err := snap.Form(repo.Spec{Portable: true})
		if err != nil {
			return err
		}
		if report, err = options.findings(form, parsed); err != nil {
			return err
		}
		changes, err = fix.Plan(form, parsed, report.Findings)
		return err
	})
	return report, changes, err
}

// applyFixes writes the changes, and names each file.
func applyFixes(cmd *cobra.Command, session *sessionFlags, options checkOptions, parsed check.Options) error {
	_, changes, err := planFixes(session, options, parsed)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if options.format != "text" { // Standard output is for a program.
		out = cmd.ErrOrStderr()
	}
	for _, change := range changes {
		if err := change.Write(); err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, "Fixed", display.Line(change.File)); err != nil {
			return err
		}
	}
	return nil
}

// previewFixes prints the changes as a patch. The exit status is that of the files as they are.
func previewFixes(cmd *cobra.Command, session *sessionFlags, options checkOptions, parsed check.Options) error {
	report, changes, err := planFixes(session, options, parsed)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, change := range changes {
		patch := change.Patch()
		if terminal(out).Width > 0 { // Only a program needs the exact bytes.
			patch = display.Text(patch)
		}
		if _, err := io.WriteString(out, patch); err != nil {
			return err
		}
	}
	warn(cmd.ErrOrStderr(), "--fix would change "+display.Count(len(changes), "file")+"; the check found "+report.Summary())
	if report.Failed() {
		return errFound
	}
	return nil
}
