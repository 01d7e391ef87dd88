package fs

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/moby/sys/mountinfo"
)

// systemMounts returns every mount of the machine.
func systemMounts() ([]tableEntry, error) {
	mounts, err := mountinfo.GetMounts(nil)
	entries := make([]tableEntry, len(mounts))
	for i, m := range mounts {
		entries[i] = tableEntry{folder: m.Mountpoint, source: mountSource(m.Source), isAnotherUsers: namesAnotherUser(m.VFSOptions)}
	}
	return entries, err
}

// namesAnotherUser reports whether a mount's options name someone else as its owner.
func namesAnotherUser(options string) bool {
	return slices.ContainsFunc(strings.Split(options, ","), func(option string) bool {
		id, found := strings.CutPrefix(option, "user_id=")
		return found && id != fmt.Sprint(os.Getuid())
	})
}
