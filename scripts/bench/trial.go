//go:build linux

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// trial is one run of a row. It owns the row's mounts, services and files.
type trial struct {
	*bench
	on    []*repo // As the row asks for them.
	dir   string
	names int
	stops []func() error
}

func (t *trial) close() (err error) {
	for _, stop := range t.stops {
		err = errors.Join(err, stop())
	}
	return errors.Join(err, os.RemoveAll(t.dir))
}

// newPath returns a name that nothing has yet.
func (t *trial) newPath() string {
	t.names++
	return filepath.Join(t.dir, strconv.Itoa(t.names))
}

// plainCopy saves a command's output in an ordinary file.
func (t *trial) plainCopy(ctx context.Context, c *command) (name string, content []byte, err error) {
	if content, err = c.output(ctx); err != nil {
		return "", nil, err
	}
	name = t.newPath()
	return name, content, os.WriteFile(name, content, 0o644)
}

// mounted is a running claudemdfs mount.
type mounted struct {
	*service
	dir     string
	startup time.Duration
}

// mount serves a repository until it is stopped or the trial ends. It runs in the
// foreground, since a daemon's process could be neither measured nor waited for.
func (t *trial) mount(ctx context.Context, r *repo) (*mounted, error) {
	dir, start := t.newPath(), time.Now()
	s, err := r.claudemdfs("mount", dir).start(ctx)
	if err != nil {
		return nil, err
	}
	t.stops = append(t.stops, func() error {
		err := s.stop()
		if err != nil { // It may have left a dead mount. If not, this fails harmlessly.
			_, _ = r.claudemdfs("unmount", dir).output(context.WithoutCancel(ctx))
		}
		return err
	})
	// Its first line says that it is ready, and names the folder.
	ready, err := s.readThrough(func(string) bool { return true })
	m := &mounted{s, dir, time.Since(start)}
	if err == nil && !strings.Contains(string(ready), "serving "+dir) {
		err = errors.New("mount: " + string(ready))
	}
	return m, err
}

// view returns the prompt for a path, below one of the mount's top folders.
func (m *mounted) view(top, path string) string {
	return filepath.Join(m.dir, top, "for", path, "prompt.md")
}
