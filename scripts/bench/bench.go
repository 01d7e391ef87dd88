//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"claudemdfs/scripts/testkit/testenv"
)

// rowTimeout keeps one hung command from holding up the other rows.
const rowTimeout = 3 * time.Minute

// bench is what the rows of one run share.
type bench struct {
	binary    string
	scratch   string // Removed at the end.
	managed   string
	environ   []string
	generator generator
	repoStem  string // A repository's folder, less its size.
	repos     map[size]*repo
}

func (b *bench) setUp(ctx context.Context, o options) (err error) {
	home := filepath.Join(b.scratch, "home")
	b.managed = filepath.Join(b.scratch, "managed")
	b.environ = append(testenv.Environ(home), "TMPDIR="+b.scratch)
	if err := errors.Join(os.Mkdir(home, 0o755), os.Mkdir(b.managed, 0o755)); err != nil {
		return err
	}
	if o.dir == "" {
		o.dir = filepath.Join(b.scratch, "repos")
	}
	if b.repoStem, err = filepath.Abs(filepath.Join(o.dir, fmt.Sprintf("%s-%d-", o.shape, o.seed))); err != nil {
		return err
	}
	if o.binary != "" {
		if o.binary, err = exec.LookPath(o.binary); err == nil {
			b.binary, err = filepath.Abs(o.binary)
		}
		return err
	}
	b.binary = filepath.Join(b.scratch, "claudemdfs")
	return build(ctx, "claudemdfs/cmd/claudemdfs", b.binary)
}

// build makes a static program, as a release does.
func build(ctx context.Context, source, program string) error {
	_, err := (&command{args: []string{"go", "build", "-o", program, source}, environ: append(os.Environ(), "CGO_ENABLED=0")}).output(ctx)
	return err
}

// measure readies a row's repositories and runs it.
func (b *bench) measure(ctx context.Context, r row) (figures []figure, err error) {
	t := &trial{bench: b}
	for _, f := range r.on {
		repo, err := b.repo(ctx, f)
		if err != nil {
			return nil, err
		}
		t.on = append(t.on, repo)
	}
	if t.dir, err = os.MkdirTemp(b.scratch, "row-"); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, rowTimeout)
	defer cancel()
	figures, err = r.measure(ctx, t)
	if err = errors.Join(err, ctx.Err(), t.close()); err != nil {
		return nil, err
	}
	return figures, nil
}

// close leaves each kept repository clean and on its main branch.
func (b *bench) close(ctx context.Context) (err error) {
	for _, r := range b.repos {
		if r.branch != mainBranch {
			err = errors.Join(err, r.checkOut(ctx, mainBranch))
		}
	}
	return errors.Join(err, os.RemoveAll(b.scratch))
}
