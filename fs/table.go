//go:build linux || darwin

package fs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A mount's source in the system's mount table is "claudemdfs:ID:REPOSITORY". So
// any process can list the mounts without asking their daemons, and a daemon
// finds its own even after its folder has moved. The kernel's own ids will not
// do: the next mount takes them over at once, and would be unmounted instead.
type mountSource string

func newMountSource(repository string) mountSource {
	return mountSource(fmt.Sprintf("%s:%08x:%s", fsType, rand.Uint32(), repository))
}

func (s mountSource) repository() string {
	_, repository, _ := strings.Cut(strings.TrimPrefix(string(s), fsType+":"), ":")
	return repository
}

// folder returns where the source is mounted at present, or "".
func (s mountSource) folder() string {
	for _, m := range mountTable() {
		if m.source == s {
			return m.folder
		}
	}
	return ""
}

// tableEntry is one mount in the system's table.
type tableEntry struct {
	folder         string
	source         mountSource
	isAnotherUsers bool
}

// mountTable returns every claudemdfs mount, of any user, dead or alive.
func mountTable() []tableEntry {
	mounts, _ := systemMounts() // Where the table cannot be read, nothing can be mounted either.
	return slices.DeleteFunc(mounts, func(m tableEntry) bool { return !strings.HasPrefix(string(m.source), fsType+":") })
}

// MountPoints returns the folders on which claudemdfs is mounted, by any user,
// dead or alive.
func MountPoints() []string {
	var folders []string
	for _, m := range mountTable() {
		folders = append(folders, m.folder)
	}
	return folders
}

func isMounted(folder string) bool { return slices.Contains(MountPoints(), folder) }
