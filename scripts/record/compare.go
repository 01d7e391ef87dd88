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
func compareRandom(ctx context.Context, out io.Writer, record recordFunc, opts options) error {
	var compared, agreed, streak, longest int
	defer func() { fmt.Fprintf(out, "%d of %d agreed, %d in a row\n", agreed, compared, longest) }()

	for i := range opts.random {
		seed := opts.seed + i
		c := randomrepo.Generate(seed)
		if err := record.into(ctx, c); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		difference, err := replay(ctx, opts.against, c)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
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

// replay describes the first view of a case that claudemdfs gets wrong, if there is one.
// It uses a fresh copy of the files, since Claude Code writes to its home.
func replay(ctx context.Context, binary string, c *casefile.Case) (string, error) {
	root, err := os.MkdirTemp("", "case")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(root)
	l, err := c.LayOut(root)
	if err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	for _, want := range l.Wants {
		got, err := l.Prompt(limited, binary, want.Target)
		if err != nil {
			// A failure of claudemdfs is a disagreement, unless it was interrupted.
			return fmt.Sprintln(err), context.Cause(ctx)
		}
		if got != want.Text {
			return udiff.Unified("Claude Code "+want.Path(), "claudemdfs "+want.Path(), want.Text, got), nil
		}
	}
	return "", nil
}
