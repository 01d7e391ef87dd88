//go:build unix

package userdirs

import (
	"os"
	"syscall"
)

// isOwnFolder reports whether dir is a folder that only this user can change.
// After su or sudo, XDG_RUNTIME_DIR often names another user's.
func isOwnFolder(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.IsDir() && info.Mode()&0o022 == 0 && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid()
}
