package git

import "os/exec"

// bindToParent leaves it to package exec, which kills git when the command's
// context ends.
func bindToParent(*exec.Cmd) {}
