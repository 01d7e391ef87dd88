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
	write   bool
	raw     bool
	cases   []string
	random  uint64
	seed    uint64
	against string
	save    string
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
	r := recorder{claude: opts.claude}
	if opts.raw {
		r.raw = os.Stdout
	}
	if opts.random > 0 {
		return compareRandom(ctx, os.Stdout, r.record, opts)
	}
	return checkCases(ctx, os.Stdout, r.record, opts)
}

func parseOptions() (options, error) {
	var opts options
	flag.Func("claude", "the Claude Code `binary` to observe", findProgram(&opts.claude))
	flag.BoolVar(&opts.write, "write", false, "rewrite the cases' want/ sections")
	flag.BoolVar(&opts.raw, "raw", false, "also print the messages that Claude Code sent")
	flag.Uint64Var(&opts.random, "random", 0, "record `n` generated repositories in place of cases")
	flag.Uint64Var(&opts.seed, "seed", 1, "the `seed` of the first generated repository; the rest count up")
	flag.Func("against", "the claudemdfs `binary` to compare with each generated repository", findProgram(&opts.against))
	flag.StringVar(&opts.save, "save", "", "save each disagreement as a case in `folder` and go on, in place of stopping")
	flag.Parse()
	opts.cases = flag.Args()

	switch random := opts.random > 0; {
	case opts.claude == "":
		return opts, errors.New("name a Claude Code binary with -claude; -help lists the flags")
	case random != (opts.against != ""), !random && opts.save != "":
		return opts, errors.New("-random and -against go together, and -save needs both")
	case random && (opts.write || len(opts.cases) > 0):
		return opts, errors.New("-random takes neither -write nor case files")
	case !random && len(opts.cases) == 0:
		opts.cases, _ = filepath.Glob("testdata/cases/*.txtar") // The pattern is well formed.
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
