package policy

import (
	"fmt"
	"path"
	"slices"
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

	// Managed settings that the system keeps outside ManagedDir.
	Registry           Registry
	ManagedPreferences []string // Where macOS may have them; see [MacPreferences].

	Without       Sources  // What --setting-sources leaves out.
	Settings      string   // --settings: inline JSON, or a path from Dir.
	AddDirs       []string // --add-dir: paths from Dir.
	AllowExternal bool     // Act as if the user had approved external imports.
}

// Registry holds the managed settings in Windows' registry, as JSON. Each is "" if it
// is not set.
type Registry struct {
	Machine string // From HKEY_LOCAL_MACHINE.
	User    string // From HKEY_CURRENT_USER.
}

// Where the registry has them, below each of the two roots.
const (
	RegistryKey   = `SOFTWARE\Policies\ClaudeCode`
	RegistryValue = "Settings"
)

// MacPreferences returns the files into which macOS puts the settings of a
// configuration profile, for one user and for the machine.
func MacPreferences(user string) []string {
	const folder, name = "/Library/Managed Preferences", "com.anthropic.claudecode.plist"
	return slices.Compact([]string{path.Join(folder, user, name), path.Join(folder, name)})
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

// Expand returns the path that an import, a setting or --add-dir names. It is taken from
// dir, or from the home folder if it starts with "~/"
// (testdata/cases/include-home-and-absolute, testdata/cases/adddir-tilde).
func (l Launch) Expand(dir, written string) string {
	if rest, ok := strings.CutPrefix(written+"/", "~/"); ok {
		return path.Join(l.Home, rest)
	}
	if drive, rest, ok := cutPosixDrive(written); ok && l.Platform == source.Windows {
		written = drive + rest // See testdata/cases/windows/import-posix-drive.
	}
	return l.abs(dir, written)
}

// abs is [source.Platform.Abs], except that on Windows "/x" gets no drive. The system
// finds it on the current one (testdata/cases/windows/import-rooted,
// testdata/cases/windows/automem-rooted).
func (l Launch) abs(dir, written string) string {
	if slashed := l.Platform.FromNative(written); path.IsAbs(slashed) && l.Platform.Root(path.Clean(slashed)) == "/" {
		return path.Clean(slashed)
	}
	return l.Platform.Abs(dir, written)
}

// cutPosixDrive splits a path as Git Bash writes it: "/c/x" gives "C:" and "/x".
func cutPosixDrive(p string) (drive, rest string, ok bool) {
	if len(p) < len("/c/") || p[0] != '/' || p[2] != '/' || !isLetter(p[1]) {
		return "", p, false
	}
	return strings.ToUpper(p[1:2]) + ":", p[2:], true
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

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
