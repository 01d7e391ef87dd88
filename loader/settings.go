package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy/settings"
	"claudemdfs/loader/source"
)

const (
	localSettings = ".claude/settings.local.json"
	stateName     = ".claude.json"

	// maxSettingsSize is the size over which Claude Code ignores a settings file.
	maxSettingsSize = 2 << 20
	// maxStateSize is our limit for .claude.json, which grows with use.
	maxStateSize = 256 << 20
	// maxExcludes is our limit for one file's claudeMdExcludes, each of which is
	// tried on every instruction file.
	maxExcludes = 1000
)

// settingsFile is a settings file that applies.
type settingsFile struct {
	*settings.File
	path  string
	layer decision.Layer // decision.User for --settings too.
	base  string         // What a deny rule's leading "/" stands for; "" for inline settings.
}

// readAllSettings reads the files in order of strength, in place of any read before.
func (l *Loader) readAllSettings() error {
	l.settings, l.notes = nil, nil
	for _, read := range []func() error{l.readUserSettings, l.readProjectSettings, l.readFlagSettings, l.readManagedSettings} {
		if err := read(); err != nil {
			return err
		}
	}
	return nil
}

func (l *Loader) readUserSettings() error {
	return l.readSettings(path.Join(l.configDir, "settings.json"), decision.User, l.configDir)
}

// readProjectSettings looks in the start folder only, never in an ancestor, but
// takes local settings from the main checkout too, unless that is the home
// folder or a bare repository.
func (l *Loader) readProjectSettings() error {
	err := errors.Join(l.readSettings(l.abs(".claude/settings.json"), decision.Project, l.Dir()),
		l.readSettings(l.abs(localSettings), decision.Local, l.Dir()))
	if err != nil || slices.Contains([]string{l.Dir(), l.realHome, l.repo.CommonDir}, l.repo.Main) {
		return err
	}
	return l.readSettings(path.Join(l.repo.Main, localSettings), decision.Local, l.Dir())
}

func (l *Loader) readFlagSettings() error {
	value := l.config.Settings
	if trimmed := strings.TrimSpace(value); strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}") {
		parsed, err := settings.Parse(value)
		if err != nil {
			return &FlagError{"--settings", "not valid JSON: " + err.Error()}
		}
		l.apply(settingsFile{parsed, "--settings", decision.User, ""})
		return nil
	}
	if value == "" {
		return nil
	}
	file := l.abs(value)
	resolved, err := l.requireFile("--settings", file)
	if err != nil {
		return err
	}
	return l.readSettingsFile(settingsFile{path: file, layer: decision.User, base: path.Dir(resolved)})
}

// requireFile returns the real path of the file that a flag names, if it is given.
func (l *Loader) requireFile(flag, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	at, err := l.src.Resolve(path)
	if err == nil && at.Kind != source.File {
		return "", &FlagError{flag, l.Name(path) + " is not a file"}
	}
	return at.Path, err
}

func (l *Loader) readManagedSettings() error {
	paths := []string{path.Join(l.config.ManagedDir, "managed-settings.json")}
	dropIns := path.Join(l.config.ManagedDir, "managed-settings.d")
	at, err := l.src.Resolve(dropIns)
	if at.Kind == source.Dir {
		var entries []source.Entry
		entries, err = l.src.ReadDir(at.Path)
		err = l.ignoreUnreadable(dropIns, decision.Managed, err)
		for _, e := range source.ByName(entries) {
			if strings.HasSuffix(e.Name, ".json") && !strings.HasPrefix(e.Name, ".") {
				paths = append(paths, source.Child(dropIns, e.Name))
			}
		}
	}
	for _, p := range paths {
		err = errors.Join(err, l.readSettings(p, decision.Managed, l.Dir()))
	}
	return err
}

// readSettings reads a settings file that may be absent or switched off.
func (l *Loader) readSettings(path string, layer decision.Layer, base string) error {
	if l.config.Without.has(layer) {
		return nil
	}
	return l.readSettingsFile(settingsFile{path: path, layer: layer, base: base})
}

// readSettingsFile applies a file, or notes why Claude Code ignores it.
func (l *Loader) readSettingsFile(f settingsFile) error {
	at, err := l.src.Resolve(f.path)
	if at.Kind == source.Submodule {
		l.note(f.path, f.layer, decision.InSubmodule{LeadsTo: at.Path})
	}
	if at.Kind != source.File {
		return err
	}
	data, err := l.src.ReadFile(at.Path, maxSettingsSize)
	if err == nil {
		if f.File, err = settings.Parse(data); err == nil {
			l.apply(f)
		}
	}
	invalid, isInvalid := errors.AsType[decision.InvalidJSON](err)
	large, isLarge := errors.AsType[*source.TooLargeError](err)
	switch {
	case errors.Is(err, source.ErrFiltered):
		l.note(f.path, f.layer, decision.Withheld{Reason: decision.Filtered, LeadsTo: at.Path})
	case !isInvalid && !isLarge:
		return l.ignoreUnreadable(f.path, f.layer, err)
	case f.layer == decision.Managed:
		return l.wontStart(f.path, err)
	case isInvalid:
		l.note(f.path, f.layer, decision.SettingsIgnored{Problem: invalid})
	default:
		l.note(f.path, f.layer, decision.SettingsIgnored{Problem: decision.TooLarge{Size: large.Size, Limit: large.Limit}})
	}
	return nil
}

// ignoreUnreadable takes a denied read as a decision, as Claude Code does even
// for managed settings. It returns any other error.
func (l *Loader) ignoreUnreadable(path string, layer decision.Layer, err error) error {
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	l.note(path, layer, decision.SettingsIgnored{Problem: decision.Unreadable{}})
	return nil
}

// note records a decision about a settings file.
func (l *Loader) note(path string, layer decision.Layer, cause decision.Cause) {
	l.notes = append(l.notes, decision.Decision{Subject: decision.Settings, Path: path, Layer: layer, Cause: cause})
}

// apply adds a file to the policy. One key of the wrong type spoils all of it,
// unless it is managed.
func (l *Loader) apply(f settingsFile) {
	if len(f.WrongType) == 0 || f.layer == decision.Managed {
		l.settings = append(l.settings, f)
		return
	}
	l.note(f.path, f.layer, decision.SettingsIgnored{Problem: f.WrongType[0]})
}

func (l *Loader) readState() (settings.State, error) {
	data, _, err := l.src.Load(l.statePath, maxStateSize)
	if err != nil {
		return settings.State{}, l.ignoreUnreadable(l.statePath, decision.User, err)
	}
	state, err := settings.ParseState(data, l.projectKey())
	if err != nil {
		return state, l.wontStart(l.statePath, err)
	}
	return state, nil
}

// projectKey is the name under which .claude.json keeps this project.
func (l *Loader) projectKey() string {
	return strings.ReplaceAll(source.Native(l.repo.Main), `\`, "/")
}

// Approval returns the file in which approval of external imports is kept, and
// the project's key in it.
func (l *Loader) Approval() (file, key string) { return l.statePath, l.projectKey() }

func (l *Loader) wontStart(path string, cause error) error {
	return fmt.Errorf("%s: %w; Claude Code will not start until it is fixed or removed", l.Name(path), cause)
}
