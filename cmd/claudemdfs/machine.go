package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"claudemdfs/agents"
	"claudemdfs/fs/userdirs"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// newMachine describes this machine to package agents.
func newMachine() (agents.Machine, error) {
	home, err := homeFolder()
	if err != nil {
		return agents.Machine{}, err
	}
	return agents.Machine{
		Platform: source.Host(), Home: source.FromNative(home), Getenv: os.Getenv, Dirs: userdirs.Find(home, os.Getenv),
		Options: func(dir string, flags agents.Flags) (repo.Options, error) {
			tuneForOneRun()
			options, err := restoreFlags(source.Native(dir), flags).options()
			options.Warn = nil // An agent might take it for the answer.
			return options, err
		},
	}, nil
}

// machine returns this machine, and the start folder that the flags name.
func (s *sessionFlags) machine() (machine agents.Machine, dir string, err error) {
	machine, err = newMachine()
	dir, absErr := filepath.Abs(s.dir)
	return machine, source.FromNative(dir), errors.Join(err, absErr)
}

// stored returns the flags that a connection keeps for its hook.
func (s *sessionFlags) stored() (flags agents.Flags, err error) {
	abs := func(path string) string {
		path, absErr := filepath.Abs(path)
		err = errors.Join(err, absErr)
		return path
	}
	flags = agents.Flags{Settings: s.settings, AddDirs: s.addDirs, AllowExternal: s.allowExternal}
	if s.managedDir != defaultManagedDir() {
		flags.ManagedDir = abs(s.managedDir)
	}
	if s.sources != allSources {
		flags.SettingSources = &s.sources
	}
	if s.teamMemory != "" {
		flags.TeamMemory = abs(s.teamMemory)
	}
	if s.ruleOrder == "disk" {
		flags.RuleOrder = s.ruleOrder
	}
	return flags, err
}

// restoreFlags is the inverse of [sessionFlags.stored].
func restoreFlags(dir string, flags agents.Flags) *sessionFlags {
	return &sessionFlags{
		dir: dir, managedDir: cmp.Or(flags.ManagedDir, defaultManagedDir()), sources: *cmp.Or(flags.SettingSources, new(allSources)),
		settings: flags.Settings, addDirs: flags.AddDirs, allowExternal: flags.AllowExternal, teamMemory: flags.TeamMemory, ruleOrder: flags.RuleOrder,
	}
}
