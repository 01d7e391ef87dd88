// Package agents gives coding agents a repository's instructions through their hooks,
// each text once, and before the first write that it governs.
//
// [Machine.Connect] puts a hook in an agent's user configuration and lists the
// repository. The agent then runs [Machine.Hook] as a new process for each event.
//
// What a model has been sent, what it has seen, and when a write is held back are decided
// once, in session.go. Each agent has one file with what is its own: its payloads, its
// configuration, and what it loads by itself. They deliver in three ways:
//
//	codex.go, copilot.go     a text is added to the conversation, and stays there
//	gemini.go, opencode.go   each request is rewritten to hold the texts (request.go)
//	claude.go                the model is asked for a Read, and Claude Code loads them
//
// Underneath, call.go finds the paths that a tool touches, views.go sorts them by working
// tree, and instructions.go asks the loader about them. outline.go tells without the loader
// that a call needs nothing new, and state.go keeps a session on disk.
//
// Paths are those of package source, unless they are said to be native.
package agents

import (
	"fmt"
	"strings"

	"claudemdfs/agents/settings"
	"claudemdfs/fs/userdirs"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Machine is the computer and the user that the agents run for.
type Machine struct {
	Platform source.Platform
	Home     string
	Getenv   func(name string) string
	Dirs     userdirs.Dirs
	// Options returns how to open the repository for a start in dir.
	Options func(dir string, flags Flags) (repo.Options, error)
}

// Agent is a program that can be connected.
type Agent struct {
	Name  string // On the command line.
	Title string // For people.

	// ownFiles is set for Claude Code, which gets what it would load itself. The others get
	// the portable view, as if started at the repository's root.
	ownFiles bool
	// newPayload returns a value to decode a payload into. Only some payloads need to be
	// told their event.
	newPayload func(event string) payload

	// file returns where the hook is installed.
	file func(Machine) string
	// One of these is set: the hooks to add to a file that is the user's, or the whole text
	// of a file that is ours.
	hooks   func(launcher) []settings.Hook
	content func(launcher) string
	// steps returns what the user has yet to do before the agent gets each text once. It may be nil.
	steps func(m Machine, at place, settingsText string) []string
	// approval is the step that the user must take again when the hook's command changes, if any.
	approval string
}

// GetsOwnFiles reports whether the agent gets what it would load itself, and so never the portable view.
func (a Agent) GetsOwnFiles() bool { return a.ownFiles }

// All returns the agents in the order of their names.
func All() []Agent { return []Agent{claude(), codex(), copilot(), gemini(), opencode()} }

// Names returns the name of each agent.
func Names() []string {
	var names []string
	for _, agent := range All() {
		names = append(names, agent.Name)
	}
	return names
}

// Named returns the agent with a name.
func Named(name string) (Agent, error) {
	for _, agent := range All() {
		if agent.Name == name {
			return agent, nil
		}
	}
	return Agent{}, fmt.Errorf("unknown agent %q: use one of %s", name, strings.Join(Names(), ", "))
}

// folder returns the folder that a variable names, or else the given one in the home folder.
func (m Machine) folder(variable, inHome string) string {
	if dir := m.Getenv(variable); dir != "" {
		return m.Platform.Abs(m.Home, dir)
	}
	return source.Child(m.Home, inHome)
}
