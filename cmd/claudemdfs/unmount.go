package main

import (
	"github.com/spf13/cobra"

	"claudemdfs/fs"
)

func newUnmountCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "unmount MOUNTPOINT",
		Aliases: []string{"umount"},
		Short:   "Unmount, and end the daemon",
		Long: `Remove a mount, even one that is busy or whose daemon was killed. For a mount
point inside a repository, also remove the link and its line in
.git/info/exclude.`,
		Example:           `  claudemdfs unmount mnt`,
		Args:              takes("MOUNTPOINT", 1),
		ValidArgsFunction: completeMountPoint,
		RunE:              func(_ *cobra.Command, args []string) error { return fs.Unmount(args[0]) },
	}
}
