//go:build linux

package main

import (
	"context"
	"fmt"
	"io"

	"github.com/aymanbagabas/go-udiff"

	"claudemdfs/scripts/testkit/casefile"
)

// checkCases records each case file, and reports its drift or rewrites it.
func checkCases(ctx context.Context, out io.Writer, record recordFunc, opts options) error {
	var drifted, failed int
	for _, path := range opts.cases {
		drift, err := checkCase(ctx, record, path, opts.write)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			failed++
			fmt.Fprintln(out, err)
		case drift != "":
			drifted++
			fmt.Fprint(out, drift)
		}
	}
	verb := "drifted"
	if opts.write {
		verb = "rewritten"
	}
	fmt.Fprintf(out, "%d unchanged, %d %s, %d not recorded\n", len(opts.cases)-drifted-failed, drifted, verb, failed)
	if failed > 0 || drifted > 0 && !opts.write {
		return errFailed
	}
	return nil
}

// checkCase returns the change that a new recording makes to a case file, as a diff.
func checkCase(ctx context.Context, record recordFunc, path string, write bool) (string, error) {
	c, err := casefile.Load(path)
	if err != nil {
		return "", err
	}
	before := string(c.Bytes())
	if err := record.into(ctx, c); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	drift := udiff.Unified(path, path+" (recorded)", before, string(c.Bytes()))
	if write && drift != "" {
		return drift, c.Save(path)
	}
	return drift, nil
}

// into replaces the views that a case wants with a new recording.
func (record recordFunc) into(ctx context.Context, c *casefile.Case) error {
	views, err := record(ctx, c)
	if err != nil {
		return err
	}
	return c.SetWants(views)
}
