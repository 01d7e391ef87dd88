package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/report/diff"
)

type diffOptions struct {
	formFlags
	nameFlags
	format string
	stat   bool
}

func newDiffCommand(session *sessionFlags) *cobra.Command {
	var options diffOptions
	cmd := &cobra.Command{
		Use:   "diff [A [B]]",
		Short: "Show how the instructions change, and for which files",
		Long: `Compare the prompt of every file at two revisions: A and B, A..B, or with A...B
their common ancestor and B. With one revision the other side is the working
tree, and with none that revision is HEAD. Without --private it compares only
what git would publish, and the output is safe to share.

Exit status: 0 for no differences, 1 for differences, 2 for trouble.`,
		Example: `  claudemdfs diff
  claudemdfs diff --format markdown origin/main...HEAD
  claudemdfs diff --stat HEAD~10
  claudemdfs diff --name-only v1.0 v2.0`,
		Args:              takes("", 2),
		ValidArgsFunction: session.completeRevision,
		RunE:              func(cmd *cobra.Command, args []string) error { return runDiff(cmd, session, options, args) },
	}
	options.addPrivate(cmd)
	choiceVar(cmd, cmd.Flags(), &options.format, "format", "print as", "text", "markdown", "json")
	cmd.Flags().BoolVar(&options.stat, "stat", false, "only list the instruction files that changed, with their\nsize and reach before and after")
	options.add(cmd, "list the files whose prompts differ")
	return cmd
}

func runDiff(cmd *cobra.Command, session *sessionFlags, options diffOptions, args []string) error {
	if err := options.check(cmd, options.format); err != nil {
		return err
	}
	if options.nameOnly && options.stat {
		return usageError(cmd, errors.New("give either --name-only or --stat"))
	}
	var comparison *diff.Comparison
	var report *diff.Report
	var leftOut []string
	if err := session.once(func(snap *repo.Snapshot) error {
		before, after, err := diffSides(snap, args)
		if err != nil {
			return err
		}
		portable := options.isPortable()
		comparison, err = diff.Compare(snap, repo.Spec{Commit: before, Portable: portable}, repo.Spec{Commit: after, Portable: portable})
		if err == nil {
			leftOut, err = comparison.LeftOut()
		}
		if err == nil && !options.nameOnly {
			report, err = comparison.Report()
		}
		return err
	}); err != nil {
		return err
	}
	options.warnLeftOut(cmd.ErrOrStderr(), leftOut)
	if options.nameOnly {
		return printNames(cmd, comparison, options.nul)
	}
	return printReport(cmd, report, options)
}

func printNames(cmd *cobra.Command, comparison *diff.Comparison, nul bool) error {
	for _, note := range []string{diff.WithheldNote(comparison.Withheld(), display.Line), display.UnreadSubmodules(comparison.Submodules(), display.Line)} {
		if note != "" {
			warn(cmd.ErrOrStderr(), note)
		}
	}
	paths := comparison.Paths()
	_, err := io.WriteString(cmd.OutOrStdout(), display.Names(paths, nul))
	if len(paths) > 0 || comparison.StartDiffers() || len(comparison.Withheld()) > 0 {
		return cmp.Or(err, errFound)
	}
	return err
}

func printReport(cmd *cobra.Command, report *diff.Report, options diffOptions) error {
	out := cmd.OutOrStdout()
	if options.format == "text" && report.IsEmpty() { // As with diff(1), no output means no difference.
		out = cmd.ErrOrStderr()
	}
	var text string
	switch {
	case options.format == "json":
		text = report.JSON()
	case options.format == "markdown" && options.stat:
		text = report.StatMarkdown()
	case options.format == "markdown":
		text = report.Markdown()
	case options.stat:
		text = report.StatText(terminal(out))
	default:
		text = report.Text(terminal(out))
	}
	_, err := io.WriteString(out, text)
	if report.Differs() {
		return cmp.Or(err, errFound)
	}
	return err
}

// diffSides returns the commits that args name, as `git diff` reads them. The
// working tree is "".
func diffSides(snap *repo.Snapshot, args []string) (before, after string, err error) {
	repository, err := snap.Git()
	if err != nil {
		return "", "", err
	}
	switch len(args) {
	case 0:
		if before, err = snap.Commit("HEAD"); errors.Is(err, git.ErrUnknownRevision) {
			before, err = repository.EmptyTree()
		}
		return before, "", err
	case 2:
		return commits(snap, args[0], args[1])
	}
	if a, b, found := strings.Cut(args[0], "..."); found {
		if before, after, err = commits(snap, cmp.Or(a, "HEAD"), cmp.Or(b, "HEAD")); err != nil {
			return "", "", err
		}
		if before, err = repository.MergeBase(before, after); err != nil {
			return "", "", fmt.Errorf("%s: %w", args[0], err)
		}
		return before, after, nil
	}
	if a, b, found := strings.Cut(args[0], ".."); found {
		return commits(snap, cmp.Or(a, "HEAD"), cmp.Or(b, "HEAD"))
	}
	if b, found := strings.CutSuffix(args[0], "^!"); found {
		return commits(snap, b+"^", b)
	}
	before, err = commit(snap, args[0])
	return before, "", err
}

func commits(snap *repo.Snapshot, a, b string) (before, after string, err error) {
	if before, err = commit(snap, a); err == nil {
		after, err = commit(snap, b)
	}
	return before, after, err
}
