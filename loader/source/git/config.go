package git

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// config is git's settings, by their names in lower case.
type config map[string]string

// isOn reads a boolean setting.
func (c config) isOn(name string, byDefault bool) bool {
	value, set := c[name]
	if !set {
		return byDefault
	}
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// definesFilter reports whether a filter of this name has a command.
func (c config) definesFilter(name string) bool {
	prefix := "filter." + name + "."
	return cmp.Or(c[prefix+"clean"], c[prefix+"smudge"], c[prefix+"process"]) != ""
}

// readConfig returns git's settings. It depends on each file that they come from,
// and on the user's own ignore and attributes files, which they name.
func (r *Repo) readConfig() (config, error) {
	return r.config.Get(func() (config, error) {
		userDir := path.Join(source.Abs(r.Root, cmp.Or(r.variable("XDG_CONFIG_HOME"), path.Join(r.system.Home, ".config"))), "git")
		if err := r.depend(path.Join(r.CommonDir, "config"), path.Join(r.GitDir, "config.worktree"), path.Join(userDir, "config"),
			source.Abs(r.Root, cmp.Or(r.variable("GIT_CONFIG_GLOBAL"), path.Join(r.system.Home, ".gitconfig")))); err != nil {
			return nil, err
		}
		output, err := r.run("config", "--list", "--show-origin", "-z")
		if err != nil {
			return nil, err
		}
		settings := config{"core.excludesfile": path.Join(userDir, "ignore"), "core.attributesfile": path.Join(userDir, "attributes")}
		var files []string
		for record := range slices.Chunk(records(output), 2) { // The origin, then the name and value.
			name, value, hasValue := strings.Cut(record[1], "\n")
			if settings[name] = value; !hasValue {
				settings[name] = "true"
			}
			if origin, isFile := strings.CutPrefix(record[0], "file:"); isFile {
				origin = r.expand(r.Root, origin)
				if files = append(files, origin); strings.HasPrefix(name, "include") { // The file may not exist yet.
					files = append(files, r.expand(path.Dir(origin), value))
				}
			}
		}
		files = append(files, r.expand(r.Root, settings["core.excludesfile"]), r.expand(r.Root, settings["core.attributesfile"]))
		return settings, r.depend(slices.Compact(files)...)
	})
}

// dependOnSettings depends on git's configuration, and on a file in .git/info.
func (r *Repo) dependOnSettings(infoFile string) error {
	if r.system.Depend == nil {
		return nil
	}
	if _, err := r.readConfig(); err != nil {
		return err
	}
	return r.depend(path.Join(r.CommonDir, "info", infoFile))
}

// expand returns a path from git's configuration as an absolute one.
func (r *Repo) expand(dir, value string) string {
	if rest, ok := strings.CutPrefix(value, "~/"); ok {
		return path.Join(r.system.Home, rest)
	}
	return source.Abs(dir, source.FromNative(value))
}

// variable returns a path from the environment, or "".
func (r *Repo) variable(name string) string {
	for _, pair := range slices.Backward(r.environ) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return source.FromNative(value)
		}
	}
	return ""
}
