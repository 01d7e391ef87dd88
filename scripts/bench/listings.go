//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// listing is a folder of the mount to list.
type listing struct {
	size      size
	folder    string
	recursive bool
	has       string   // A line of the listing: a kind as find prints it, and a name.
	git       []string // The nearest thing in git.
}

func (l listing) String() string {
	name := "`" + strings.Replace(l.folder, changeBranch, "BRANCH", 1) + "/`"
	if l.recursive {
		name += " and all below it"
	}
	return name + ", " + l.size.name
}

func (l listing) find(r *repo, dir string) *command {
	args := []string{"find", dir, "-mindepth", "1"}
	if !l.recursive {
		args = append(args, "-maxdepth", "1")
	}
	return r.tool(append(args, "-printf", `%y %P\n`)...).expect(mentions(l.has + "\n"))
}

// first lists the folder in a new mount each time.
func (l listing) first(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		m, err := t.mount(ctx, r)
		if err != nil {
			return 0, err
		}
		elapsed, err := l.find(r, filepath.Join(m.dir, l.folder)).time(ctx)
		return elapsed, errors.Join(err, m.stop())
	}, r.git(l.git...).time)
}

func (l listing) warm(ctx context.Context, t *trial) ([]figure, error) {
	r, plain := t.on[0], t.newPath()
	m, err := t.mount(ctx, r)
	if err != nil {
		return nil, err
	}
	served := l.find(r, filepath.Join(m.dir, l.folder))
	names, err := served.output(ctx)
	if err != nil {
		return nil, err
	}
	if err := layOut(plain, string(names)); err != nil {
		return nil, err
	}
	sameNames := equals(sortLines(names))
	check := func(got []byte) error { return sameNames(sortLines(got)) }
	return compare(ctx, served.expect(check).time, l.find(r, plain).expect(check).time)
}

// layOut makes a folder with a listing's names and kinds, and no content.
func layOut(dir, names string) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for line := range strings.Lines(names) {
		kind, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		name = filepath.Join(dir, name)
		var err error
		switch kind {
		case "d":
			err = os.Mkdir(name, 0o755)
		case "l":
			err = os.Symlink(".", name)
		default:
			err = os.WriteFile(name, nil, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func sortLines(text []byte) []byte {
	return bytes.Join(slices.SortedFunc(bytes.Lines(text), bytes.Compare), nil)
}
