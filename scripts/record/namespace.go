//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// managedDir is where Claude Code looks for managed policy. No flag moves it.
const managedDir = "/etc/claude-code"

// isolatedName is argv[0] inside the namespaces. Unlike a variable, it cannot be inherited
// by a process outside them, which would then mount over the machine's /etc.
const isolatedName = "record (isolated)"

func isolated() bool {
	return os.Args[0] == isolatedName
}

// rerunIsolated runs this command again in new namespaces. A Go program cannot move
// itself into them, because unshare(2) moves one thread only.
func rerunIsolated(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, "/proc/self/exe", os.Args[1:]...)
	cmd.Args[0] = isolatedName
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	// With Unshareflags, unlike Cloneflags, Go also stops mounts from propagating back.
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: unix.CLONE_NEWNS | unix.CLONE_NEWNET}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("create namespaces (run as root): %w", err)
	}
	err := cmd.Wait()
	if status := cmd.ProcessState.ExitCode(); status > 0 {
		return exitStatus(status)
	}
	return err
}

// prepareNamespaces brings up loopback and gives /etc a managedDir to mount on.
func prepareNamespaces() error {
	if err := raiseLoopback(); err != nil {
		return fmt.Errorf("bring up loopback: %w", err)
	}
	// The overlay keeps its layer alive after the layer's own mount has gone.
	return withTmpfs(func(layer string) error {
		if err := os.Mkdir(filepath.Join(layer, filepath.Base(managedDir)), 0o755); err != nil {
			return err
		}
		etc := filepath.Dir(managedDir)
		return mount("overlay", etc, "overlay", unix.MS_RDONLY, "lowerdir="+layer+":"+etc)
	})
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

func mount(source, target, fstype string, flags uintptr, data string) error {
	if err := unix.Mount(source, target, fstype, flags, data); err != nil {
		return fmt.Errorf("mount %s on %s: %w", source, target, err)
	}
	return nil
}

// withMount calls use while source is mounted on target.
func withMount(source, target, fstype string, flags uintptr, use func() error) error {
	if err := mount(source, target, fstype, flags, ""); err != nil {
		return err
	}
	err := use()
	return errors.Join(err, os.NewSyscallError("umount", unix.Unmount(target, unix.MNT_DETACH)))
}

// withTmpfs calls use with an empty folder in memory, and then discards it.
func withTmpfs(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "case")
	if err != nil {
		return err
	}
	defer os.Remove(folder)
	return withMount("tmpfs", folder, "tmpfs", 0, func() error { return use(folder) })
}

// listByName makes every folder under root, a tmpfs, list its entries by name.
// Claude Code loads rules in listing order, and a recording must not depend on that.
func listByName(root string) error {
	return filepath.WalkDir(root, func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		return orderFolder(folder)
	})
}

// orderFolder renames each entry away and back, which makes it the newest. Kernels differ
// on whether tmpfs lists the newest first or last, so it tries both directions.
func orderFolder(folder string) error {
	names, err := listing(folder)
	if err != nil {
		return err
	}
	slices.Sort(names)
	aside := filepath.Join(folder, ".reordering")
	for range 2 {
		slices.Reverse(names)
		for _, name := range names {
			path := filepath.Join(folder, name)
			if err := errors.Join(os.Rename(path, aside), os.Rename(aside, path)); err != nil {
				return err
			}
		}
		if listed, err := listing(folder); err != nil || slices.IsSorted(listed) {
			return err
		}
	}
	return fmt.Errorf("cannot make %s list by name on this kernel", folder)
}

// listing returns a folder's names in the kernel's order, which os.ReadDir would hide.
func listing(folder string) ([]string, error) {
	f, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Readdirnames(0)
}
