package agents

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"claudemdfs/agents/settings"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// listVersion is the version of connections.json, which docs/agents.md describes.
const listVersion = 1

// connectionList is connections.json. Its paths are native.
type connectionList struct {
	Version     int          `json:"version"`
	Connections []connection `json:"connections"`
	Installs    []install    `json:"installs"`
	Created     []string     `json:"created,omitempty"` // The folders that were made for this file, innermost first.
}

// connection says that one agent gets one repository's instructions.
type connection struct {
	Agent string `json:"agent"`
	// Repository is git's common folder or, outside git, the folder itself.
	Repository string `json:"repository"`
	Choices
}

// Choices are the options of a connection.
type Choices struct {
	Private  bool  `json:"private,omitempty"`   // Send every layer, and not the portable view.
	NoRefuse bool  `json:"no_refuse,omitempty"` // Hold back no write.
	Flags    Flags `json:"flags,omitzero"`
}

// Flags say how Claude Code is started, which a hook cannot see. Each is the command
// line's flag of that name.
type Flags struct {
	ManagedDir     string   `json:"managed_dir,omitempty"`
	SettingSources *string  `json:"setting_sources,omitempty"` // An empty list is not the default.
	Settings       string   `json:"settings,omitempty"`
	AddDirs        []string `json:"add_dir,omitempty"`
	AllowExternal  bool     `json:"allow_external,omitempty"`
	TeamMemory     string   `json:"team_memory,omitempty"`
	RuleOrder      string   `json:"rule_order,omitempty"`
}

// install is a hook in an agent's configuration, with what it takes to remove it.
type install struct {
	Agent   string `json:"agent"`
	File    string `json:"file"`
	Program string `json:"program"` // The claudemdfs that the hook runs.
	// Created lists the file and the folders above it that were made for the hook, innermost first.
	Created []string `json:"created,omitempty"`
	settings.Undo
}

func (m Machine) listFile() string { return filepath.Join(m.Dirs.Config, "connections.json") }

func (m Machine) readList() (connectionList, error) {
	list := connectionList{Version: listVersion}
	text, found, err := readFile(m.listFile())
	if !found || err != nil {
		return list, err
	}
	list.Version = 0
	err = json.Unmarshal([]byte(text), &list)
	switch {
	case list.Version > listVersion:
		return list, fmt.Errorf("%s has version %d, and this claudemdfs knows only %d: upgrade it", m.listFile(), list.Version, listVersion)
	case err != nil || list.Version != listVersion:
		return list, fmt.Errorf("%s is damaged: repair it, or remove it and connect again", m.listFile())
	}
	return list, nil
}

// of returns an agent's connections.
func (l connectionList) of(agent Agent) []connection {
	return slices.DeleteFunc(slices.Clone(l.Connections), func(c connection) bool { return c.Agent != agent.Name })
}

// place is a folder that a connection covers.
type place struct {
	connection
	dir   string // With links resolved.
	root  string // The connected repository's working tree around dir.
	inner string // The root of the submodule that holds dir, or else root.
}

// locate finds the connection that covers a folder: that of its repository or, for a
// submodule, of the one around it.
func locate(disk *source.Resolver, connections []connection, dir string) (at place, covered bool, err error) {
	found, err := gitdir.Find(disk, source.Host(), dir)
	at = place{dir: found.Dir, inner: found.Root}
	for err == nil {
		for _, c := range connections {
			if c.isOf(found) {
				at.connection, at.root = c, found.Root
				return at, true, nil
			}
		}
		if found.GitDir == "" {
			break
		}
		parent, _ := source.Split(found.Root)
		inner := found
		if found, err = gitdir.Find(disk, source.Host(), parent); err == nil && !isSubmodule(disk, inner, found) {
			break
		}
	}
	return place{}, false, err
}

// isOf reports whether c is a connection of a repository. A folder stays connected after
// `git init`, and on Windows however its path is typed: editors start agents on "c:".
func (c connection) isOf(r gitdir.Repository) bool {
	key := source.FromNative(c.Repository)
	return source.Host().Same(key, r.CommonDir) || source.Host().Same(key, r.Root)
}

// keyOf returns a repository's name in the list.
func keyOf(r gitdir.Repository) string { return source.Native(cmp.Or(r.CommonDir, r.Root)) }

// isSubmodule goes by files alone. Git keeps a submodule's folder inside the outer
// repository's, unless the submodule was cloned in place and added afterwards.
func isSubmodule(disk *source.Resolver, inner, outer gitdir.Repository) bool {
	if outer.GitDir == "" || outer.Root == inner.Root {
		return false
	}
	if inner.CommonDir != outer.CommonDir && source.Within(outer.CommonDir, inner.CommonDir) {
		return true
	}
	rel, _ := source.Rel(outer.Root, inner.Root)
	modules, _, _ := disk.Load(source.Child(outer.Root, ".gitmodules"), maxFileSize) // One that cannot be read lists nothing.
	for line := range strings.Lines(modules) {
		if key, value, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "path" && strings.Trim(value, " \t\r\n\"") == rel {
			return true
		}
	}
	return false
}
