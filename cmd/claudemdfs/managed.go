package main

import (
	"os"

	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

// defaultManagedDir returns the folder in which Claude Code looks for the
// organisation's files on this machine.
func defaultManagedDir() string {
	switch source.Host() {
	case source.MacOS:
		return "/Library/Application Support/ClaudeCode"
	case source.Windows:
		return `C:\Program Files\ClaudeCode`
	default:
		return "/etc/claude-code"
	}
}

// addSystemPolicy tells launch of the managed settings that this machine keeps outside
// the managed folder. Naming another folder replaces those too, so that a script or a
// test depends on nothing of the machine's.
func addSystemPolicy(launch *policy.Launch) (err error) {
	if !launch.Platform.Same(launch.ManagedDir, source.FromNative(defaultManagedDir())) {
		return nil
	}
	if launch.Platform == source.MacOS {
		launch.ManagedPreferences = policy.MacPreferences(os.Getenv("USER"))
	}
	launch.Registry, err = readRegistry()
	return err
}
