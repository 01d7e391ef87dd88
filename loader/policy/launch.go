package policy

import (
	"fmt"
	"path"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Launch is how Claude Code is started: the machine, the environment and the flags.
type Launch struct {
	// Platform is the build of Claude Code to match, and says how paths are written.
	Platform source.Platform

	// These three are paths in the form of package source.
	Dir        string // The start folder.
	Home       string
	ManagedDir string

	Env map[string]string

	Without       Sources  // What --setting-sources leaves out.
	Settings      string   // --settings: inline JSON, or a path from Dir.
	AddDirs       []string // --add-dir: paths from Dir.
	AllowExternal bool     // Act as if the user had approved external imports.
}

// PrivateFolders returns where the user's and the organisation's files are kept.
func (l Launch) PrivateFolders() []string {
	folders := []string{l.defaultConfigDir(), l.ManagedDir}
	if dir := newVariables(l).get(envConfigDir); dir != "" {
		folders = append(folders, l.Platform.Abs(l.Dir, dir))
	}
	return folders
}

func (l Launch) defaultConfigDir() string { return source.Child(l.Home, ".claude") }

// Expand returns the path that an import, a setting or --add-dir names. It is taken
// from dir, or from the home folder if it starts with "~/"
// (testdata/cases/include-home-and-absolute, adddir-tilde).
func (l Launch) Expand(dir, written string) string {
	if rest, ok := strings.CutPrefix(written+"/", "~/"); ok {
		return path.Join(l.Home, rest)
	}
	return l.Platform.Abs(dir, written)
}

// Sources is a set of the names that --setting-sources takes.
type Sources struct{ User, Project, Local bool }

// ParseSources returns the sources that a value of --setting-sources leaves out.
func ParseSources(list string) (without Sources, err error) {
	without = Sources{User: true, Project: true, Local: true}
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); name {
		case "user":
			without.User = false
		case "project":
			without.Project = false
		case "local":
			without.Local = false
		case "":
		default:
			return without, fmt.Errorf("unknown source %q: use user, project or local", name)
		}
	}
	return without, nil
}

// Has reports whether the set holds the source of a layer.
func (s Sources) Has(layer decision.Layer) bool {
	return layer == decision.User && s.User || layer == decision.Project && s.Project || layer == decision.Local && s.Local
}

// FlagError reports a flag whose value cannot be used.
type FlagError struct{ Flag, Problem string }

func (e *FlagError) Error() string { return e.Flag + ": " + e.Problem }
