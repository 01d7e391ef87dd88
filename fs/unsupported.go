//go:build !linux && !darwin

package fs

import (
	"context"
	"runtime"

	"claudemdfs/loader/repo"
)

var errNoFUSE = unavailable("there is no FUSE for " + runtime.GOOS)

// Serve fails, since nothing can be mounted here.
func Serve(context.Context, string, *repo.Store, Options) error { return errNoFUSE }

// Unmount fails likewise.
func Unmount(string) error { return errNoFUSE }

// List returns nothing.
func List() []Mount { return nil }

// MountPoints returns nothing.
func MountPoints() []string { return nil }
