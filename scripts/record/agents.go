//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"claudemdfs/scripts/record/drive"
	"claudemdfs/scripts/testkit/hooklog"
)

// checkAgentOptions completes the options of a run with -agents.
func checkAgentOptions(opts options) (options, error) {
	switch {
	case opts.against == "":
		return opts, errors.New("-agents needs -against")
	case opts.only != "" && !slices.Contains(drive.Agents(), opts.only):
		return opts, fmt.Errorf("-only takes one of %s", strings.Join(drive.Agents(), ", "))
	case len(opts.cases) == 0:
		opts.cases, _ = filepath.Glob("testdata/agents/*.txtar") // The pattern is well formed.
	}
	if len(opts.cases) == 0 {
		return opts, errors.New("no scenarios in testdata/agents: name some, or run from the repository's root")
	}
	var err error
	opts.agents, err = filepath.Abs(opts.agents)
	return opts, err
}

// driveAgents runs each agent through each scenario, and prints how it went.
func driveAgents(ctx context.Context, out io.Writer, opts options) error {
	cache, err := os.MkdirTemp("", "cache")
	if err != nil {
		return err
	}
	defer os.RemoveAll(cache)
	options := drive.Options{Prefix: opts.agents, Claudemdfs: opts.against, Cache: cache, Write: opts.write}
	if opts.raw {
		options.Raw = out
	}
	var failed error
	for _, file := range opts.cases {
		scenario, err := hooklog.Load(file)
		if err != nil {
			return err
		}
		for _, agent := range drive.Agents() {
			if opts.only != "" && opts.only != agent {
				continue
			}
			faults, err := drive.Run(ctx, options, agent, scenario)
			if err != nil {
				faults = append(faults, err.Error())
			}
			if len(faults) > 0 {
				failed = errFailed
			}
			fmt.Fprintf(out, "%s, %s: %s\n", filepath.Base(file), agent, cmp.Or(strings.Join(faults, "; "), "ok"))
		}
	}
	return cmp.Or(ctx.Err(), failed)
}
