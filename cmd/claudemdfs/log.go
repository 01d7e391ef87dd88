package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source/git"
	"claudemdfs/views"
	"claudemdfs/views/display"
	"claudemdfs/views/report/history"
)

const limitFlag = "max-count"

type logOptions struct {
	questionFlags
	limit int
	since string
}

func newLogCommand(session *sessionFlags) *cobra.Command {
	var options logOptions
	cmd := &cobra.Command{
		Use:   "log [FILE]",
		Short: "Show the commits that changed a prompt",
		Long: `List the commits that changed the start prompt, or the prompt after reading
FILE, with a chart of its size. It follows first parents from HEAD or from --at,
the newest first, so a merge stands for all that it brought in. Without
--private it counts only what git would publish.`,
		Example: `  claudemdfs log
  claudemdfs log --since '3 months ago' src/api/x.ts
  claudemdfs log --format json | jq '.commits | max_by(.bytes_delta)'`,
		Args: takes("", 1),
		RunE: func(cmd *cobra.Command, args []string) error { return runLog(cmd, session, options, args) },
	}
	options.add(cmd)
	cmd.Flag("at").Usage = "start at the git revision " + revisionArgument + " in place of HEAD"
	cmd.Flags().IntVarP(&options.limit, limitFlag, "n", 0, "list at most `N` commits")
	cmd.Flags().StringVar(&options.since, "since", "", "go back to `DATE`: 2025-01-31, \"2 weeks ago\"")
	return cmd
}

func runLog(cmd *cobra.Command, session *sessionFlags, options logOptions, args []string) error {
	if cmd.Flags().Changed(limitFlag) && options.limit < 1 {
		return usageError(cmd, errors.New("-n must be 1 or more"))
	}
	targets, err := oneTarget(cmd, args)
	if err != nil {
		return err
	}
	progress := newProgress(cmd.ErrOrStderr(), "Commits read")
	var found *history.History
	err = session.once(func(snap *repo.Snapshot) (err error) {
		tuneForHistory()
		found, err = options.read(snap, targets, func(commits int) { progress.show(commits, 0) })
		return err
	})
	progress.clear()
	if err != nil {
		return err
	}
	out, what := cmd.OutOrStdout(), "The start prompt"
	if len(targets) > 0 {
		what = "The prompt for " + display.Line(targets[0])
	}
	if options.format == "json" {
		_, err = io.WriteString(out, found.JSON())
	} else {
		_, err = io.WriteString(out, found.Text(terminal(out), what, options.limit > 0))
	}
	if found.Newest.Problem != "" {
		err = cmp.Or(err, errors.New(found.Newest.Problem))
	}
	return cmp.Or(found.Stopped, err)
}

func (o *logOptions) read(snap *repo.Snapshot, targets []string, progress func(commits int)) (*history.History, error) {
	spec, err := o.spec(snap)
	if err != nil {
		return nil, err
	}
	options := history.Options{From: spec.Commit, Limit: o.limit, Progress: progress}
	if options.Since, err = o.sinceTime(snap); err != nil {
		return nil, err
	}
	spec.Commit = "" // To open a commit's form is to list all its files.
	form, err := snap.Form(spec)
	if err != nil {
		return nil, err
	}
	options.Targets = views.Targets(form, targets)
	found, err := history.Read(form, options)
	if errors.Is(err, git.ErrUnknownRevision) {
		err = errors.New("this branch has no commits yet")
	}
	return found, err
}

// sinceTime returns the time of --since, or the zero time.
func (o *logOptions) sinceTime(snap *repo.Snapshot) (time.Time, error) {
	if o.since == "" {
		return time.Time{}, nil
	}
	// Git would give a day the present time of day, and so leave out that morning.
	if day, err := time.ParseInLocation(time.DateOnly, o.since, time.Local); err == nil {
		return day, nil
	}
	repository, err := snap.Git()
	if err != nil {
		return time.Time{}, err
	}
	since, err := repository.ParseDate(o.since)
	if err != nil {
		return since, fmt.Errorf("--since: %w", err)
	}
	return since, nil
}
