//go:build linux

package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
)

var errRowFailed = errors.New("some rows failed")

type options struct {
	binary, dir, shape, only string
	seed                     uint64
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var o options
	flag.StringVar(&o.binary, "binary", "", "the claudemdfs `program` to time (default: build one)")
	flag.StringVar(&o.dir, "dir", "", "keep the repositories in this `folder`, and use them again")
	flag.StringVar(&o.shape, "shape", "wide", "wide (mixed globs) or deep (narrow folders, mostly unanchored globs)")
	flag.StringVar(&o.only, "only", "", "run the rows whose work matches this `regexp`")
	flag.Uint64Var(&o.seed, "seed", 1, "what the repositories are generated from")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	// With SIGPIPE, a reader that has left ends the run in good order too.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, o)
	stop()
	if err != nil {
		log.Print(err)
		if errors.Is(err, errRowFailed) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(ctx context.Context, o options) (err error) {
	selected, err := selectRows(o.only)
	if err != nil {
		return err
	}
	shape, known := shapes[o.shape]
	if !known {
		return fmt.Errorf("-shape %q: use wide or deep", o.shape)
	}
	machine, err := hardware()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "claudemdfs-bench-")
	if err != nil {
		return err
	}
	b := &bench{scratch: scratch, generator: generator{o.seed, shape}, repos: map[size]*repo{}}
	defer func() { err = errors.Join(err, b.close(context.WithoutCancel(ctx))) }()
	if err := b.setUp(ctx, o); err != nil {
		return err
	}

	fmt.Printf("`go run ./scripts/bench -seed %d -shape %s` on %s.\n\n%s", o.seed, o.shape, machine, tableHead)
	for _, r := range selected {
		figures, rowErr := b.measure(ctx, r)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if rowErr != nil {
			log.Printf("%s: %v", r.lines[0].work, rowErr)
			err = errRowFailed
		}
		fmt.Print(r.format(figures))
	}
	return err
}

func selectRows(pattern string) ([]row, error) {
	only, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-only: %w", err)
	}
	selected := slices.DeleteFunc(rows(), func(r row) bool {
		return !slices.ContainsFunc(r.lines, func(l line) bool { return only.MatchString(l.work) })
	})
	if len(selected) == 0 {
		return nil, fmt.Errorf("-only %q matches no row's work", pattern)
	}
	return selected, nil
}
