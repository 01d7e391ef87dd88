package source

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A mount point inside a repository is a link to a folder elsewhere. Such a link
// is recognised by that folder's name alone, so every process knows it for ours,
// whatever its environment, and even after the mount has gone.
const (
	mountFolderPrefix = "claudemdfs-"
	mountFolderDigits = 16
)

// MountFolderName returns the name of the folder that is mounted for the link at
// a real path.
func MountFolderName(link string) string {
	sum := sha256.Sum256([]byte(link))
	return fmt.Sprintf("%s%x", mountFolderPrefix, sum[:mountFolderDigits/2])
}

// MountLinkTarget reports whether a native path is a link that `mount` has made,
// and where it leads.
func MountLinkTarget(link string) (folder string, ours bool) {
	folder, err := os.Readlink(link)
	digits, prefixed := strings.CutPrefix(filepath.Base(folder), mountFolderPrefix)
	return folder, err == nil && filepath.IsAbs(folder) && prefixed &&
		len(digits) == mountFolderDigits && strings.Trim(digits, "0123456789abcdef") == ""
}
