//go:build !linux && !darwin

package fs

import (
	"context"
	"runtime"

	"claudemdfs/loader/repo"
)

var errNoFUSE = unavailable("there is no FUSE for " + runtime.GOOS)

// Serve fails, since nothing can be mounted here.
func Serve(context.Context, string, *repo.Store, func(), func(error)) error { return errNoFUSE }

// Unmount fails likewise.
func Unmount(string) error { return errNoFUSE }

// MountPoints returns nothing.
func MountPoints() []string { return nil }
