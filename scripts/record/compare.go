//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/randomrepo"
)

// compareRandom records generated repositories and compares claudemdfs with each.
func compareRandom(ctx context.Context, out io.Writer, claude, claudemdfs recordFunc, opts options) error {
	var compared, agreed, streak, longest int
	defer func() { fmt.Fprintf(out, "%d of %d agreed, %d in a row\n", agreed, compared, longest) }()

	for i := range opts.random {
		seed := opts.seed + i
		c := randomrepo.GenerateFor(opts.machine(), seed)
		if err := claude.into(ctx, c); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		difference := compare(ctx, claudemdfs, c)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		compared++
		if difference == "" {
			agreed++
			streak++
			longest = max(longest, streak)
			continue
		}
		streak = 0
		fmt.Fprintf(out, "seed %d disagrees:\n%s", seed, difference)
		if opts.save == "" {
			break
		}
		if err := os.MkdirAll(opts.save, 0o755); err != nil {
			return err
		}
		if err := c.Save(filepath.Join(opts.save, fmt.Sprintf("random-%d.txtar", seed))); err != nil {
			return err
		}
	}
	if agreed < compared {
		return errFailed
	}
	return nil
}

// compareCases compares claudemdfs with each case file, and needs no Claude Code.
func compareCases(ctx context.Context, out io.Writer, claudemdfs recordFunc, files []string) error {
	agreed := 0
	for _, file := range files {
		c, err := casefile.Load(file)
		if err != nil {
			return err
		}
		switch difference := compare(ctx, claudemdfs, c); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case difference == "":
			agreed++
		default:
			fmt.Fprintf(out, "%s disagrees:\n%s", file, difference)
		}
	}
	fmt.Fprintf(out, "%d of %d agreed\n", agreed, len(files))
	if agreed < len(files) {
		return errFailed
	}
	return nil
}

// compare describes the first view of a case that claudemdfs gets wrong or fails to
// give. It returns "" if there is none.
func compare(ctx context.Context, claudemdfs recordFunc, c *casefile.Case) string {
	if len(c.Wants()) == 0 {
		return "the case has not been recorded\n"
	}
	got, err := claudemdfs(ctx, c)
	if err != nil {
		return fmt.Sprintln(err)
	}
	for i, want := range c.Wants() {
		if got[i].Text != want.Text {
			return udiff.Unified("Claude Code "+want.Path(), "claudemdfs "+want.Path(), want.Text, got[i].Text)
		}
	}
	return ""
}
