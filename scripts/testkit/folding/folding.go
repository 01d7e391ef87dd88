// Package folding gives a Linux machine a disk that ignores letter case, as the default
// disks of macOS and Windows do.
package folding

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os/exec"
)

// Mount shows the folder backing at mountPoint, with every name found in any letter case,
// until unmount is called or this process ends. It needs FUSE and the go command.
//
// Another process serves the mount. A Go program that served it itself could deadlock
// when it started a child there.
func Mount(backing, mountPoint string) (unmount func() error, err error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", "run", "claudemdfs/scripts/testkit/folding/foldfs", backing, mountPoint)
	cmd.Stderr = &stderr
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	unmount = func() error {
		if err := errors.Join(stdin.Close(), cmd.Wait()); err != nil {
			return fmt.Errorf("foldfs: %w: %s", err, &stderr)
		}
		return nil
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		return nil, errors.Join(err, unmount())
	}
	return unmount, nil
}
