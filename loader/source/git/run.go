package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"claudemdfs/loader/source"
)

// The oldest git that works. It is the first with --end-of-options.
const oldestMajor, oldestMinor = 2, 24

// timeout ends a git that hangs, as on a dead network disk.
var timeout = time.Minute

// errTimeout is the cause of a context that [timeout] has ended.
var errTimeout = errors.New("it gave no answer within a minute, and was stopped")

// An invocation is one way to run git.
type invocation struct {
	args []string // The subcommand and its arguments.
	dir  string   // Where to run, as a native path; "" for the working tree's root.
	env  []string // More variables.
	// options go before the subcommand, as "-c NAME=VALUE" does.
	options []string
}

// command uses -C and not Cmd.Dir, because a child that starts inside our own
// mount deadlocks.
func (r *Repo) command(ctx context.Context, in invocation) *exec.Cmd {
	if in.dir == "" {
		in.dir = source.Native(r.Root)
	}
	cmd := exec.CommandContext(ctx, "git", slices.Concat([]string{"-C", in.dir, "-c", "core.fsmonitor=false"}, in.options, in.args)...)
	cmd.Env, cmd.WaitDelay = slices.Concat(r.environ, in.env), time.Second
	bindToParent(cmd)
	return cmd
}

// run returns the output of one git command in the working tree.
func (r *Repo) run(args ...string) (string, error) { return r.output(invocation{args: args}) }

func (r *Repo) output(in invocation) (string, error) {
	var stdout strings.Builder
	if err := r.stream(in, &stdout); err != nil {
		return "", err
	}
	return stdout.String(), nil
}

// stream runs one git command, and copies its output to stdout.
func (r *Repo) stream(in invocation, stdout io.Writer) error {
	ctx, cancel := context.WithTimeoutCause(r.closed, timeout, errTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd := r.command(ctx, in)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	if err := cmd.Start(); err != nil {
		return failure(ctx, in, err, "")
	}
	tooOld := r.checkVersion() // While the command runs, so that it takes no time.
	switch err := cmd.Wait(); {
	case tooOld != nil:
		return tooOld
	case err != nil:
		return failure(ctx, in, err, stderr.String())
	}
	r.warn(stderr.String())
	return nil
}

// checkVersion refuses a git that is too old. A version that it cannot read passes.
func (r *Repo) checkVersion() error {
	_, err := r.version.Get(func() (struct{}, error) {
		ctx, cancel := context.WithTimeout(r.closed, timeout)
		defer cancel()
		output, _ := r.command(ctx, invocation{args: []string{"version"}}).Output() // The real command reports a failure.
		var major, minor int
		if n, _ := fmt.Sscanf(string(output), "git version %d.%d", &major, &minor); n == 2 &&
			(major < oldestMajor || major == oldestMajor && minor < oldestMinor) {
			return struct{}{}, fmt.Errorf("%w: version %d.%d is too old; install git %d.%d or later",
				ErrUnavailable, major, minor, oldestMajor, oldestMinor)
		}
		return struct{}{}, nil
	})
	return err
}

// warn passes on the warnings among what git has printed.
func (r *Repo) warn(stderr string) {
	for line := range strings.Lines(stderr) {
		if message, ok := strings.CutPrefix(line, "warning: "); ok && r.system.Warn != nil {
			r.system.Warn(strings.TrimSpace(message))
		}
	}
}

// fatalError is git's own complaint about a request.
type fatalError struct{ command, message string }

func (e *fatalError) Error() string { return "git " + e.command + ": " + e.message }

func isFatal(err error) bool {
	_, fatal := errors.AsType[*fatalError](err)
	return fatal
}

// failure explains why a git that ran under ctx failed.
func failure(ctx context.Context, in invocation, err error, stderr string) error {
	_, message, fatal := strings.Cut(strings.TrimSpace(stderr), "fatal: ")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%w: it is not on PATH; install it", ErrUnavailable)
	case strings.Contains(message, "not a git repository"), strings.Contains(message, "dubious ownership"),
		strings.Contains(message, "invalid gitfile"):
		return fmt.Errorf("%w: %s", ErrUnavailable, strings.Join(strings.Fields(message), " "))
	case fatal:
		return &fatalError{in.args[0], message}
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	}
	return &runError{in.args[0], err}
}

// runError is a git that could not be run, or that ended without a complaint.
type runError struct {
	command string
	cause   error
}

func (e *runError) Error() string { return "git " + e.command + ": " + e.cause.Error() }
func (e *runError) Unwrap() error { return e.cause }

// Failed reports whether err comes from running git, and so says nothing about the
// repository's files.
func Failed(err error) bool {
	_, failed := errors.AsType[*runError](err)
	return failed || isFatal(err) || errors.Is(err, ErrUnavailable)
}

// records splits git's output into its NUL-terminated records.
func records(output string) []string {
	all := strings.Split(output, "\x00")
	return all[:len(all)-1]
}
