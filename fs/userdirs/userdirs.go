// Package userdirs says where claudemdfs keeps a user's files, by the XDG Base
// Directory Specification. It creates nothing.
package userdirs

import "path/filepath"

const name = "claudemdfs"

// Dirs are claudemdfs's own folders, as native paths. They may not exist yet;
// make them with mode 0700.
type Dirs struct {
	Config string // What the user has chosen.
	State  string // Logs, and whatever else should outlive a login.
	// Runtime is for what is useless after a reboot. It is State where there is no
	// safe XDG_RUNTIME_DIR.
	Runtime string
}

// Find returns the folders for an absolute home folder and an environment.
func Find(home string, getenv func(string) string) Dirs {
	// A relative path would mean another folder wherever a command is run, such
	// as one inside a repository. The specification says to ignore it.
	folder := func(variable, fallback string) string {
		if dir := getenv(variable); filepath.IsAbs(dir) {
			return filepath.Join(dir, name)
		}
		return filepath.Join(home, fallback, name)
	}
	dirs := Dirs{Config: folder("XDG_CONFIG_HOME", ".config"), State: folder("XDG_STATE_HOME", ".local/state")}
	dirs.Runtime = dirs.State
	if dir := getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(dir) && isOwnFolder(dir) {
		dirs.Runtime = filepath.Join(dir, name)
	}
	return dirs
}
