package fs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const device = "/dev/fuse"

var mountOptions = []string{"ro"}

// fusermount returns the program through which an ordinary user mounts, or "".
func fusermount() string {
	for _, name := range []string{"fusermount3", "/bin/fusermount3", "fusermount", "/bin/fusermount"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// checkFUSE says what to install or permit, and whether to mount without fusermount3.
func checkFUSE() (direct bool, err error) {
	switch err := unix.Access(device, unix.R_OK|unix.W_OK); {
	case errors.Is(err, os.ErrNotExist):
		return false, unavailable("there is no " + device + " (run `sudo modprobe fuse`, or start the container with --device " + device + ")")
	case err != nil:
		return false, unavailable("you may not open " + device + " (run `sudo chmod 666 " + device + "`, its usual mode)")
	case fusermount() != "":
		return false, nil
	case os.Geteuid() == 0:
		return true, nil
	}
	return false, unavailable("fusermount3 is not installed (install the fuse3 package)")
}

// keepDeviceFromChildren fixes go-fuse's direct mount, which opens the device
// without close-on-exec. A git that held it would keep a killed mount hanging.
func keepDeviceFromChildren() {
	open, _ := os.ReadDir("/proc/self/fd")
	for _, entry := range open {
		target, _ := os.Readlink("/proc/self/fd/" + entry.Name())
		if fd, err := strconv.Atoi(entry.Name()); err == nil && target == device {
			unix.CloseOnExec(fd)
		}
	}
}

// detach unmounts at once, even while files are open.
func detach(dir string) error {
	err := unix.Unmount(dir, unix.MNT_DETACH|unix.UMOUNT_NOFOLLOW)
	if program := fusermount(); errors.Is(err, unix.EPERM) && program != "" {
		var output []byte
		if output, err = exec.Command(program, "-u", "-z", "--", dir).CombinedOutput(); len(output) > 0 && err != nil {
			err = errors.New(strings.TrimSpace(string(output)))
		}
	}
	if err != nil && isMounted(dir) {
		return fmt.Errorf("unmount %s: %w", dir, err)
	}
	return nil
}

// awaitUnmount returns once ctx ends or the mount is gone. A busy mount that is
// detached stays connected, so only the mount table tells.
func (s mountSource) awaitUnmount(ctx context.Context) {
	// Not an os.File: Go's poller would take the table's events for itself.
	table, tableErr := unix.Open("/proc/self/mountinfo", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	defer unix.Close(table)
	ended, end, pipeErr := os.Pipe()
	if tableErr != nil || pipeErr != nil {
		<-ctx.Done()
		return
	}
	defer ended.Close()
	defer end.Close()
	defer context.AfterFunc(ctx, func() { end.Close() })()
	events := []unix.PollFd{{Fd: int32(table), Events: unix.POLLPRI}, {Fd: int32(ended.Fd()), Events: unix.POLLIN}}
	for s.folder() != "" && ctx.Err() == nil {
		_, _ = unix.Poll(events, -1) // Any return is a reason to look again.
	}
}
