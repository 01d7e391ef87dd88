package policy

import (
	"path"
	"strconv"
	"strings"
	"unicode/utf16"

	"claudemdfs/loader/decision"
)

// Claude Code's limits on the name of a project's folder under projects/.
const (
	maxSlugLength     = 200
	maxProjectDirName = 64
)

// autoMemoryOff says why auto memory does not load. The variable, when false, turns it
// on in spite of any setting (testdata/cases/automem-env-forces-on).
func (r *resolver) autoMemoryOff() decision.Cause {
	if r.env.isOff(envNoAutoMemory) {
		return nil
	}
	if cause := r.env.firstOn(envNoAutoMemory, envRemote); cause != nil {
		return cause
	}
	if enabled := strongest(r.files, func(f settingsFile) *bool { return f.AutoMemoryEnabled }); enabled != nil && !*enabled {
		return decision.SwitchedOff{By: decision.AutoMemoryDisabled}
	}
	return nil
}

// memoryDir returns the folder that holds MEMORY.md. A value that Claude Code refuses
// gives the default, not a weaker file's value (testdata/cases/automem-directory-relative).
func (r *resolver) memoryDir() string {
	if chosen := strongest(r.files, func(f settingsFile) *string { return f.AutoMemoryDirectory }); chosen != nil {
		if dir, ok := r.chosenMemoryDir(*chosen); ok {
			return dir
		}
	}
	name := slug(r.Platform.Native(r.repo.Main))
	if given := r.env.get(envProjectDirName); r.env.get(envConfigDir) != "" && isProjectDirName(given) {
		name = given // See testdata/cases/automem-dir-name.
	}
	return path.Join(r.configDir(), "projects", name, "memory")
}

// chosenMemoryDir returns the folder that a value of autoMemoryDirectory names. It must be
// below the home folder (testdata/cases/automem-directory-above-home), or else be absolute
// and not a root. On Windows `~\x` will do (testdata/cases/windows/automem-directory), but
// a network share will not (testdata/cases/windows/automem-share).
func (r *resolver) chosenMemoryDir(value string) (dir string, ok bool) {
	slashed := r.Platform.FromNative(value)
	if rest, ok := strings.CutPrefix(slashed, "~/"); ok {
		first, _, _ := strings.Cut(path.Clean(rest), "/")
		return path.Join(r.Home, rest), first != "." && first != ".."
	}
	dir = r.abs(r.repo.Dir, value)
	return dir, path.IsAbs(slashed) && dir != r.Platform.Root(dir) && !r.Platform.OnShare(dir)
}

// isProjectDirName reports whether Claude Code accepts a name in place of the slug
// (testdata/cases/automem-dir-name-refused).
func isProjectDirName(name string) bool {
	return name != "" && len(name) <= maxProjectDirName && slug(name) == strings.ReplaceAll(name, "_", "-")
}

// slug names a project's folder under projects/ (testdata/cases/automem-slug). A long
// one is cut, and ends in a hash of the path.
func slug(project string) string {
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(project)) {
		hash = hash*31 + int32(unit)
		if 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	if len(name) <= maxSlugLength {
		return string(name)
	}
	return string(name[:maxSlugLength]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}
