//go:build linux

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"claudemdfs/scripts/testkit/casefile"
)

// An exitStatus is a failure whose cause has already been printed.
type exitStatus int

// errFailed means that some cases did not agree, or could not be recorded.
const errFailed = exitStatus(1)

func (s exitStatus) Error() string {
	return fmt.Sprintf("exit status %d", int(s))
}

type options struct {
	claude  string
	wine    string
	write   bool
	raw     bool
	cases   []string
	random  uint64
	seed    uint64
	against string
	save    string
	agents  string
	only    string
}

// machine returns the kind of machine that the flags choose.
func (o options) machine() casefile.Machine {
	if o.wine != "" {
		return casefile.Windows
	}
	return casefile.Linux
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context) error {
	opts, err := parseOptions()
	if err != nil {
		return err
	}
	if !isolated() {
		return rerunIsolated(ctx)
	}
	if err := prepareNamespaces(); err != nil {
		return err
	}
	if opts.agents != "" {
		return driveAgents(ctx, os.Stdout, opts)
	}
	if opts.wine == "" {
		return observe(ctx, linux{}, opts)
	}
	return withWine(ctx, opts.wine, func(w *wine) error {
		opts.claude = windowsClaude
		return observe(ctx, w, opts)
	})
}

func observe(ctx context.Context, m machine, opts options) error {
	r := recorder{machine: m, claude: opts.claude}
	if opts.raw {
		r.raw = os.Stdout
	}
	switch {
	case opts.random > 0:
		return compareRandom(ctx, os.Stdout, r.record, promptsOf(m, opts.against), opts)
	case opts.against != "":
		return compareCases(ctx, os.Stdout, promptsOf(m, opts.against), opts.cases)
	}
	return checkCases(ctx, os.Stdout, r.record, opts)
}

func parseOptions() (options, error) {
	var opts options
	flag.Func("claude", "the Claude Code `binary` to observe", findProgram(&opts.claude))
	flag.StringVar(&opts.wine, "wine", "", "observe the Windows Claude Code that scripts/platforms/install-wine.sh put in `folder`")
	flag.BoolVar(&opts.write, "write", false, "rewrite the cases' want/ sections")
	flag.BoolVar(&opts.raw, "raw", false, "also print the messages that Claude Code sent")
	flag.Uint64Var(&opts.random, "random", 0, "record `n` generated repositories in place of cases")
	flag.Uint64Var(&opts.seed, "seed", 1, "the `seed` of the first generated repository; the rest count up")
	flag.Func("against", "the claudemdfs `binary` to compare with each case or generated repository", findProgram(&opts.against))
	flag.StringVar(&opts.save, "save", "", "save each disagreement as a case in `folder` and go on, in place of stopping")
	flag.StringVar(&opts.agents, "agents", "", "drive the five agents that npm has installed in `folder`, in place of recording cases")
	flag.StringVar(&opts.only, "only", "", "with -agents, drive just this `agent`")
	flag.Parse()
	opts.cases = flag.Args()
	if opts.agents != "" {
		return checkAgentOptions(opts)
	}

	switch random, needsClaude := opts.random > 0, opts.random > 0 || opts.against == ""; {
	case needsClaude && (opts.claude == "") == (opts.wine == ""):
		return opts, errors.New("name a Claude Code with either -claude or -wine; -help lists the flags")
	case random && opts.against == "", !random && opts.save != "":
		return opts, errors.New("-random needs -against, and -save needs both")
	case opts.write && opts.against != "", random && len(opts.cases) > 0:
		return opts, errors.New("-against takes no -write, and -random no case files")
	case !random && len(opts.cases) == 0:
		opts.cases = opts.machine().Cases("testdata/cases")
		if len(opts.cases) == 0 {
			return opts, errors.New("no cases in testdata/cases: name some, or run from the repository's root")
		}
	}
	return opts, nil
}

// findProgram sets a flag to a program's absolute path, which holds in any start folder.
func findProgram(path *string) func(string) error {
	return func(name string) error {
		found, err := exec.LookPath(name)
		if err != nil {
			return err
		}
		*path, err = filepath.Abs(found)
		return err
	}
}
