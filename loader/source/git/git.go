// Package git asks the git program about a repository, and lays a commit over
// the working tree as a source.
//
// It never writes to the repository, uses the network, or runs a program that
// the repository's configuration names. A revision's name travels on standard
// input, so it is never taken as an option. Paths are relative to the root.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"claudemdfs/loader/source"
)

// timeout ends a git that hangs, as on a FIFO named .gitignore or a dead disk.
const timeout = time.Minute

// ErrUnavailable means that git can say nothing here: it is not installed, or
// does not take the folder for a repository that it may read.
var ErrUnavailable = errors.New("git cannot be used")

// foreignVariables would point git at another repository than the one that was
// found from the files, as they do inside a git hook, or change what a path means.
var foreignVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Repo is a working tree. It starts git only when asked something, and is safe
// for concurrent use.
type Repo struct {
	root    string
	environ []string

	objects, ignores child
}

// Open returns the repository whose working tree is at root.
func Open(root string, environ []string) *Repo {
	r := &Repo{root: source.Native(root)}
	r.environ = slices.DeleteFunc(slices.Clone(environ), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(foreignVariables, name)
	})
	r.environ = append(r.environ, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_CEILING_DIRECTORIES="+filepath.Dir(r.root))
	r.objects = child{repo: r, args: []string{"cat-file", "--batch"}}
	r.ignores = child{repo: r, args: []string{"check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching"}}
	return r
}

// Close ends the child processes.
func (r *Repo) Close() {
	r.objects.close()
	r.ignores.close()
}

// command uses -C, because a child that starts inside our own mount deadlocks.
func (r *Repo) command(ctx context.Context, args []string) (*exec.Cmd, *bytes.Buffer) {
	// A long-lived child's warnings would pile up, one for each lookup of a name.
	options := []string{"-C", r.root, "-c", "core.fsmonitor=false", "-c", "core.warnAmbiguousRefs=false"}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	stderr := new(bytes.Buffer)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = r.environ, stderr, time.Second
	return cmd, stderr
}

// run returns the output of one git command.
func (r *Repo) run(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	cmd, stderr := r.command(ctx, args)
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	if err := cmd.Run(); err != nil {
		return "", failure(args[0], err, stderr.String())
	}
	return stdout.String(), nil
}

// refusal is git's own complaint about a request.
type refusal struct{ command, message string }

func (e *refusal) Error() string { return "git " + e.command + ": " + e.message }

func failure(command string, err error, stderr string) error {
	_, message, fatal := strings.Cut(strings.TrimSpace(stderr), "fatal: ")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%w: it is not on PATH; install it", ErrUnavailable)
	case strings.Contains(message, "not a git repository"), strings.Contains(message, "dubious ownership"),
		strings.Contains(message, "invalid gitfile"):
		return fmt.Errorf("%w: %s", ErrUnavailable, strings.Join(strings.Fields(message), " "))
	case fatal:
		return &refusal{command, message}
	}
	return fmt.Errorf("git %s: %w", command, err)
}

// records splits git's output into its NUL-terminated records.
func records(output string) []string {
	all := strings.Split(output, "\x00")
	return all[:len(all)-1]
}
