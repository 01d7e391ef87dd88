//go:build linux || darwin

package fs

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"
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
		if mountSource(m.Source) == s {
			return m.Mountpoint
		}
	}
	return ""
}

// mountTable returns every claudemdfs mount, of any user, dead or alive.
func mountTable() []*mountinfo.Info {
	// Where the table cannot be read, nothing can be mounted either.
	mounts, _ := mountinfo.GetMounts(func(m *mountinfo.Info) (skip, stop bool) {
		return !strings.HasPrefix(m.Source, fsType+":"), false
	})
	return mounts
}

// MountPoints returns the folders on which claudemdfs is mounted, by any user,
// dead or alive.
func MountPoints() []string {
	var folders []string
	for _, m := range mountTable() {
		folders = append(folders, m.Mountpoint)
	}
	return folders
}

func isMounted(folder string) bool { return slices.Contains(MountPoints(), folder) }

// isAnotherUsers reports whether the table names someone else as a mount's owner.
func isAnotherUsers(m *mountinfo.Info) bool {
	return slices.ContainsFunc(strings.Split(m.VFSOptions, ","), func(option string) bool {
		id, found := strings.CutPrefix(option, "user_id=")
		return found && id != fmt.Sprint(os.Getuid())
	})
}
