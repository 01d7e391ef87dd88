//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"claudemdfs/scripts/testkit/casefile"
)

const (
	// windowsClaude is where scripts/platforms/install-wine.sh puts Claude Code.
	windowsClaude = `C:\bin\claude.exe`
	winexec       = `C:\bin\winexec.exe`
)

// wine is a Windows machine: a running Wine, on a throwaway copy of an installed prefix.
type wine struct {
	bin     string // holds Wine's programs
	env     []string
	volumes casefile.Volumes
}

// withWine calls use while the Wine that is installed in dir runs.
func withWine(ctx context.Context, dir string, use func(*wine) error) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	installed := filepath.Join(dir, "prefix")
	if _, err := os.Stat(installed); err != nil {
		return fmt.Errorf("%w: run scripts/platforms/install-wine.sh %s", err, dir)
	}
	return withTmpfs(func(scratch string) (err error) {
		upper, work, prefix := filepath.Join(scratch, "upper"), filepath.Join(scratch, "work"), filepath.Join(scratch, "prefix")
		if err := errors.Join(os.Mkdir(upper, 0o755), os.Mkdir(work, 0o755), os.Mkdir(prefix, 0o755)); err != nil {
			return err
		}
		if err := mount("overlay", prefix, "overlay", unix.MS_NOATIME, "lowerdir="+installed+",upperdir="+upper+",workdir="+work); err != nil {
			return err
		}
		w := &wine{
			bin:     filepath.Join(dir, "root/usr/lib/wine"),
			volumes: casefile.Volumes(filepath.Join(prefix, "dosdevices")),
			env: []string{"HOME=" + scratch, "WINEPREFIX=" + prefix, "LANG=C.UTF-8", "WINEDEBUG=-all",
				`WINEPATH=C:\bin`, "WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe="},
		}
		if err := w.command(ctx, "wineserver", "--persistent"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, w.command(context.WithoutCancel(ctx), "wineserver", "--kill")) }()
		if err := w.buildWinexec(ctx); err != nil {
			return err
		}
		return use(w)
	})
}

func (w *wine) buildWinexec(ctx context.Context) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", w.volumes.Local(winexec), "claudemdfs/scripts/record/winexec")
	build.Env = append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
	_, err := execute(build)
	return err
}

func (w *wine) with(ctx context.Context, c *casefile.Case, use func(*casefile.Layout) error) (err error) {
	if c.Machine != casefile.Windows {
		return errors.New("-wine takes only cases in a folder named windows")
	}
	before := w.topLevel()
	defer func() {
		for _, path := range w.topLevel() {
			if !slices.Contains(before, path) {
				err = errors.Join(err, os.RemoveAll(path))
			}
		}
	}()
	l, err := c.LayOutOn(w.volumes)
	if err != nil {
		return err
	}
	for _, value := range l.Registry {
		if err := w.command(ctx, "wine64", "reg", "add", value.Key, "/v", value.Name, "/d", value.Text, "/f"); err != nil {
			return err
		}
		defer func() {
			err = errors.Join(err, w.command(ctx, "wine64", "reg", "delete", value.Key, "/v", value.Name, "/f"))
		}()
	}
	return use(l)
}

// topLevel lists what is in each place where a case can add something.
func (w *wine) topLevel() []string {
	var paths []string
	for _, dir := range []string{string(w.volumes), w.volumes.Local(`C:\`), w.volumes.Local(`C:\Program Files`)} {
		found, _ := filepath.Glob(filepath.Join(dir, "*")) // The pattern is well formed.
		paths = append(paths, found...)
	}
	return paths
}

func (w *wine) run(ctx context.Context, l *casefile.Layout, env []string, program string, args ...string) (string, error) {
	if filepath.IsAbs(program) {
		program = "Z:" + program // Wine shows this machine's files there.
	}
	return w.output(ctx, "wine64", slices.Concat([]string{winexec, l.Dir, "HOME="}, l.Env, env, []string{"--", program}, args)...)
}

// command runs one of Wine's own programs.
func (w *wine) command(ctx context.Context, name string, args ...string) error {
	_, err := w.output(ctx, name, args...)
	return err
}

func (w *wine) output(ctx context.Context, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(w.bin, name), args...)
	cmd.Dir, cmd.Env = w.volumes.Local(`C:\`), w.env
	return execute(cmd)
}
