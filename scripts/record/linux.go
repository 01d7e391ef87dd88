//go:build linux

package main

import (
	"context"
	"errors"
	"path/filepath"

	"golang.org/x/sys/unix"

	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/folding"
)

// linux is this machine. It works only inside the namespaces, where a case's managed
// folder can be mounted on managedDir.
type linux struct{}

func (linux) with(_ context.Context, c *casefile.Case, use func(*casefile.Layout) error) error {
	if c.Machine == casefile.Windows {
		return errors.New("a Windows case needs -wine")
	}
	return withDisk(c.Machine, func(root, backing string) error {
		l, err := c.LayOut(root)
		if err != nil {
			return err
		}
		if err := listByName(backing); err != nil {
			return err
		}
		return withMount(l.Managed, managedDir, "", unix.MS_BIND, func() error { return use(l) })
	})
}

// withDisk calls use with an empty folder on the machine's kind of disk, and with the
// tmpfs that holds its files.
func withDisk(machine casefile.Machine, use func(root, backing string) error) error {
	return withTmpfs(func(backing string) error {
		if machine != casefile.Folding {
			return use(backing, backing)
		}
		return withTmpfs(func(root string) error {
			unmount, err := folding.Mount(backing, root)
			if err != nil {
				return err
			}
			return errors.Join(use(root, backing), unmount())
		})
	})
}

func (linux) run(ctx context.Context, l *casefile.Layout, env []string, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	cmd := l.Command(ctx, program, args...)
	cmd.Env = append(append(cmd.Env, env...), "CLAUDE_CODE_TMPDIR="+filepath.Join(l.Root, ".tmp"))
	return execute(cmd)
}
