package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/settings"
	"claudemdfs/loader/source"
)

const (
	// maxSettingsSize is the size over which Claude Code ignores a settings file.
	maxSettingsSize = 2 << 20
	// maxStateSize is our limit for .claude.json, which grows with use.
	maxStateSize = 256 << 20
)

// The environment variables that bear on instructions.
const (
	envConfigDir      = "CLAUDE_CONFIG_DIR"
	envAddDirs        = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"
	envNoAttachments  = "CLAUDE_CODE_DISABLE_ATTACHMENTS"
	envNoAutoMemory   = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	envSmallWindow    = "CLAUDE_CODE_DISABLE_1M_CONTEXT"
	envRemote         = "CLAUDE_CODE_REMOTE"
	envProjectDirName = "CLAUDE_CODE_PROJECT_DIR_NAME"
)

// envNothing are the switches that each stop everything from loading.
var envNothing = []string{"CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"}

// policy is what flags, variables and settings files add up to.
type policy struct {
	env       map[string]string
	configDir string
	statePath string         // .claude.json
	files     []settingsFile // From weakest to strongest.
	notes     []Decision     // About the settings themselves.

	approved  bool     // External imports may load.
	readable  []string // The working folders, as spelled and resolved.
	addDirs   []string
	agents    agentsMode
	memoryDir string
	excludes  []Exclude
	denials   []denial
}

// settingsFile is a settings file that applies.
type settingsFile struct {
	*settings.File
	path  string
	layer Layer  // User for --settings too.
	base  string // What a deny rule's leading "/" stands for.
}

func (l *Loader) readPolicy() error {
	l.policy = &policy{env: make(map[string]string)}
	maps.Copy(l.env, l.config.Env)
	for _, read := range []func() error{l.readUserSettings, l.readProjectSettings, l.readFlagSettings, l.readManagedSettings} {
		if err := read(); err != nil {
			return err
		}
	}
	for _, f := range l.files {
		maps.Copy(l.env, f.Env)
	}
	project, err := l.readState()
	if err != nil {
		return err
	}
	l.approved = project.ExternalApproved || l.config.AllowExternal
	l.agents, l.memoryDir = l.agentsMode(), l.findMemoryDir()
	l.compileDenials()
	return errors.Join(l.findWorkingFolders(project.Trusted), l.compileExcludes(),
		l.requireFile("--team-memory", l.config.TeamMemory))
}

// readUserSettings also finds the config folder, which those settings can move.
func (l *Loader) readUserSettings() error {
	l.setConfigDir(l.env[envConfigDir])
	if err := l.readSettings(path.Join(l.configDir, "settings.json"), User, l.configDir); err != nil {
		return err
	}
	for _, f := range l.files {
		l.setConfigDir(cmp.Or(f.Env[envConfigDir], l.env[envConfigDir]))
	}
	return nil
}

func (l *Loader) setConfigDir(dir string) {
	l.configDir, l.statePath = path.Join(l.config.Home, ".claude"), path.Join(l.config.Home, ".claude.json")
	if dir != "" {
		l.configDir = l.abs(dir)
		l.statePath = path.Join(l.configDir, ".claude.json")
	}
}

// readProjectSettings looks in the start folder only, never in an ancestor, but
// takes local settings from the main checkout too.
func (l *Loader) readProjectSettings() error {
	err := l.readSettings(l.abs(".claude/settings.json"), Project, l.Dir())
	for _, dir := range slices.Compact([]string{l.Dir(), l.repo.Main}) {
		err = errors.Join(err, l.readSettings(path.Join(dir, ".claude/settings.local.json"), Local, l.Dir()))
	}
	return err
}

func (l *Loader) readFlagSettings() error {
	value := l.config.Settings
	if trimmed := strings.TrimSpace(value); strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}") {
		parsed, err := settings.Parse(value)
		if err != nil {
			return &FlagError{"--settings", "not valid JSON: " + err.Error()}
		}
		l.apply(settingsFile{parsed, "--settings", User, l.Dir()})
		return nil
	}
	if value == "" {
		return nil
	}
	file := l.abs(value)
	if err := l.requireFile("--settings", file); err != nil {
		return err
	}
	return l.readSettingsFile(settingsFile{path: file, layer: User, base: path.Dir(file)})
}

// requireFile returns an error unless a flag names a file or is not given.
func (l *Loader) requireFile(flag, path string) error {
	if path == "" {
		return nil
	}
	at, err := l.src.Resolve(path)
	if err == nil && at.Kind != source.File {
		return &FlagError{flag, l.Name(path) + " is not a file"}
	}
	return err
}

func (l *Loader) readManagedSettings() error {
	paths := []string{path.Join(l.config.ManagedDir, "managed-settings.json")}
	dropIns := path.Join(l.config.ManagedDir, "managed-settings.d")
	at, err := l.src.Resolve(dropIns)
	if at.Kind == source.Dir {
		var entries []source.Entry
		entries, err = l.src.ReadDir(at.Path)
		for _, e := range source.ByName(entries) {
			if strings.HasSuffix(e.Name, ".json") && !strings.HasPrefix(e.Name, ".") {
				paths = append(paths, source.Child(dropIns, e.Name))
			}
		}
	}
	for _, p := range paths {
		err = errors.Join(err, l.readSettings(p, Managed, l.Dir()))
	}
	return err
}

// readSettings reads a settings file that may be absent or switched off.
func (l *Loader) readSettings(path string, layer Layer, base string) error {
	if l.config.Without.has(layer) {
		return nil
	}
	return l.readSettingsFile(settingsFile{path: path, layer: layer, base: base})
}

// readSettingsFile applies a file, or notes why Claude Code ignores it.
func (l *Loader) readSettingsFile(f settingsFile) error {
	data, found, err := l.src.Load(f.path, maxSettingsSize)
	if found && err == nil {
		f.File, err = settings.Parse(data)
	}
	ignored := Decision{Code: SettingsIgnored, Path: f.path, Layer: f.layer}
	if syntax, ok := errors.AsType[*settings.SyntaxError](err); ok {
		ignored.Line, ignored.Detail = syntax.Line, syntax.Reason
	} else if _, ok := errors.AsType[*source.TooLargeError](err); ok {
		ignored.Detail = "it is over 2 MiB"
	} else if errors.Is(err, fs.ErrPermission) {
		ignored.Detail = "it cannot be read"
	} else {
		if found && err == nil {
			l.apply(f)
		}
		return err
	}
	if f.layer == Managed {
		return l.refusal(f.path, err)
	}
	l.notes = append(l.notes, ignored)
	return nil
}

// apply adds a file to the policy. One key of the wrong type spoils all of it,
// unless it is managed.
func (l *Loader) apply(f settingsFile) {
	if len(f.WrongType) == 0 || f.layer == Managed {
		l.files = append(l.files, f)
		return
	}
	key := f.WrongType[0]
	l.notes = append(l.notes, Decision{Code: SettingsIgnored, Path: f.path, Layer: f.layer,
		Pattern: key.Name, Detail: fmt.Sprintf("%q must be %s", key.Name, key.Want)})
}

func (l *Loader) readState() (settings.Project, error) {
	data, _, err := l.src.Load(l.statePath, maxStateSize)
	if err != nil {
		return settings.Project{}, err
	}
	project, err := settings.ParseProject(data, l.projectKey())
	if err != nil {
		return project, l.refusal(l.statePath, err)
	}
	return project, nil
}

// projectKey is the name under which .claude.json keeps this project.
func (l *Loader) projectKey() string {
	return strings.ReplaceAll(source.Native(l.repo.Main), `\`, "/")
}

// Approval returns the file in which approval of external imports is kept, and
// the project's key in it.
func (l *Loader) Approval() (file, key string) { return l.statePath, l.projectKey() }

func (l *Loader) refusal(path string, cause error) error {
	return fmt.Errorf("%s: %w; Claude Code will not start until it is fixed or removed", l.Name(path), cause)
}

// findWorkingFolders lists the folders in which a read can add instructions.
func (l *Loader) findWorkingFolders(trusted bool) error {
	for _, dir := range l.config.AddDirs {
		l.addDirs = append(l.addDirs, l.abs(dir))
	}
	spelled := append([]string{l.Dir()}, l.addDirs...)
	for _, f := range l.files {
		if f.layer != Project || trusted {
			for _, dir := range f.AdditionalDirectories {
				spelled = append(spelled, l.expand(l.Dir(), dir))
			}
		}
	}
	for _, dir := range spelled {
		at, err := l.src.Resolve(dir)
		if err != nil {
			return err
		}
		l.readable = append(l.readable, dir, at.Path)
	}
	return nil
}

// abs returns a path that a user gave, from the start folder.
func (l *Loader) abs(p string) string { return source.Abs(l.Dir(), source.FromNative(p)) }

// expand returns a path that a file gave, from dir or from "~/".
func (l *Loader) expand(dir, p string) string {
	if rest, ok := strings.CutPrefix(p, "~/"); ok {
		return path.Join(l.config.Home, rest)
	}
	return source.Abs(dir, source.FromNative(p))
}

// toggle reads an environment switch. Anything but the eight words is unset.
func (p *policy) toggle(name string) (on, set bool) {
	switch strings.ToLower(strings.TrimSpace(p.env[name])) {
	case "1", "true", "yes", "on":
		return true, true
	case "0", "false", "no", "off":
		return false, true
	}
	return false, false
}

// firstOn returns the first of the named switches that is on, or "".
func (p *policy) firstOn(names ...string) string {
	for _, name := range names {
		if on, _ := p.toggle(name); on {
			return name
		}
	}
	return ""
}
