package policy

import (
	"cmp"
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
	projectSettings = ".claude/settings.json"
	localSettings   = ".claude/settings.local.json"
	stateName       = ".claude.json"

	// Claude Code ignores a larger settings file (testdata/cases/settings-size-limit).
	maxSettingsSize = 2 << 20
	// maxStateSize is our own limit for .claude.json, which grows with use.
	maxStateSize = 256 << 20
)

// settingsFile is a settings file that applies.
type settingsFile struct {
	*settings.File
	path  string
	layer decision.Layer // User for --settings too.
	// denyRoot is the folder that a deny rule's leading "/" stands for
	// (testdata/cases/deny-bases). Inline settings have none.
	denyRoot string
}

// readAll reads the settings files and .claude.json, and applies their env blocks.
func (r *resolver) readAll(realHome, stateFile string) (settings.State, error) {
	configDir := r.configDir()
	if err := r.readSettings(realHome); err != nil {
		return settings.State{}, err
	}
	state, err := r.readState(stateFile)
	if err != nil {
		return state, err
	}
	// Any settings file overrides .claude.json (testdata/cases/env-from-state-weakest).
	r.env.override(decision.User, state.Env)
	r.applyEnvBlocks()

	// If that moved the config folder, the settings there replace the user's
	// (testdata/cases/config-dir-from-user), but .claude.json is not read again
	// (testdata/cases/config-dir-moved-approval).
	if moved := r.env.get(envConfigDir); r.configDir() != configDir {
		err = r.readSettings(realHome)
		r.applyEnvBlocks()
		r.env.values[envConfigDir] = moved // It moves only once.
	}
	return state, err
}

func (r *resolver) applyEnvBlocks() {
	for _, f := range r.files {
		r.env.override(f.layer, f.Env)
	}
}

// readSettings reads the files from weakest to strongest, in place of any read before.
func (r *resolver) readSettings(realHome string) error {
	r.files, r.decisions = nil, nil
	for _, f := range r.ordinaryFiles(realHome) {
		if r.Without.Has(f.layer) {
			continue // See testdata/cases/settings-sources.
		}
		if err := r.readFile(f); err != nil {
			return err
		}
	}
	if err := r.readFlagSettings(); err != nil {
		return err
	}
	return r.readManagedSettings()
}

// ordinaryFiles lists the user's and the project's settings files. A project's are in
// the start folder, never in a parent (testdata/cases/settings-subfolder).
func (r *resolver) ordinaryFiles(realHome string) []settingsFile {
	configDir, dir, main := r.configDir(), r.repo.Dir, r.repo.Main
	files := []settingsFile{
		{path: source.Child(configDir, "settings.json"), layer: decision.User, denyRoot: configDir},
		{path: source.Child(dir, projectSettings), layer: decision.Project, denyRoot: dir},
		{path: source.Child(dir, localSettings), layer: decision.Local, denyRoot: dir},
	}
	// The main checkout's local settings apply too (testdata/cases/worktree-settings), unless
	// it is the home folder (testdata/cases/settings-home-repository) or a bare repository
	// (testdata/cases/worktree-bare-settings), or the platform is Windows
	// (testdata/cases/windows/settings-subfolder).
	if slices.Contains([]string{dir, realHome, r.repo.CommonDir}, main) || r.Platform == source.Windows {
		return files
	}
	return append(files, settingsFile{path: source.Child(main, localSettings), layer: decision.Local, denyRoot: dir})
}

func (r *resolver) readFlagSettings() error {
	const flag = "--settings"
	if r.Settings == "" {
		return nil
	}
	if trimmed := strings.TrimSpace(r.Settings); strings.HasPrefix(trimmed, "{") && strings.HasSuffix(trimmed, "}") {
		if err := r.apply(settingsFile{path: flag, layer: decision.User}, r.Settings); err != nil {
			return &FlagError{flag, "not valid JSON: " + err.Error()}
		}
		return nil
	}
	file := r.Platform.Abs(r.repo.Dir, r.Settings)
	at, err := r.src.Resolve(file)
	if err != nil {
		return err
	}
	if at.Kind != source.File {
		return &FlagError{flag, r.name(file) + " is not a file"}
	}
	// Deny rules start from the file's real folder (testdata/cases/deny-linked-settings).
	return r.readFile(settingsFile{path: file, layer: decision.User, denyRoot: path.Dir(at.Path)})
}

// readFile applies a file if it exists, or records why it has no effect.
func (r *resolver) readFile(f settingsFile) error {
	data, found, err := r.load(f.path, f.layer, maxSettingsSize)
	if found {
		err = r.apply(f, data)
	}
	var problem decision.SettingsProblem
	if invalid, ok := errors.AsType[decision.InvalidJSON](err); ok {
		problem = invalid
	} else if large, ok := errors.AsType[*source.TooLargeError](err); ok {
		problem = decision.TooLarge{Size: large.Size, Limit: large.Limit}
	} else {
		return err
	}
	if f.layer == decision.Managed {
		return r.refusalToStart(f.path, err)
	}
	r.decide(f.path, f.layer, decision.SettingsIgnored{Problem: problem})
	return nil
}

// load returns the text of a settings file, and whether there is any to use. A file
// that the source will not show gets a decision, not an error.
func (r *resolver) load(path string, layer decision.Layer, limit int64) (data string, found bool, err error) {
	at, err := r.src.Resolve(path)
	if at.Kind == source.Submodule {
		r.decide(path, layer, decision.InSubmodule{LeadsTo: at.Path})
	}
	if err != nil || at.Kind != source.File {
		return "", false, err
	}
	data, err = r.src.ReadFile(at.Path, limit)
	switch {
	case errors.Is(err, source.ErrFiltered):
		r.decide(path, layer, decision.Withheld{Reason: decision.Filtered, LeadsTo: at.Path})
	case errors.Is(err, fs.ErrPermission):
		r.decideUnreadable(path, layer)
	default:
		return data, err == nil, err
	}
	return "", false, nil
}

// apply parses a file's text and adds it to those in force. One key of the wrong type
// spoils the whole file (testdata/cases/settings-invalid), unless it is managed.
func (r *resolver) apply(f settingsFile, text string) (err error) {
	if f.File, err = settings.Parse(text); err != nil {
		return err
	}
	if len(f.WrongType) > 0 && f.layer != decision.Managed {
		r.decide(f.path, f.layer, decision.SettingsIgnored{Problem: f.WrongType[0]})
	} else {
		r.files = append(r.files, f)
	}
	return nil
}

// strongest returns the value of a key in the strongest file that sets it, or else
// the zero value.
func strongest[T comparable](files []settingsFile, key func(settingsFile) T) (value T) {
	for _, f := range files {
		value = cmp.Or(key(f), value)
	}
	return value
}

// filesOf returns the files in force that belong to one of the layers.
func (r *resolver) filesOf(layers ...decision.Layer) []settingsFile {
	return slices.DeleteFunc(slices.Clone(r.files), func(f settingsFile) bool { return !slices.Contains(layers, f.layer) })
}

// stateFile returns the path of .claude.json, which goes with a config folder that
// the environment names (testdata/cases/external-config-dir).
func (r *resolver) stateFile() string {
	if r.env.get(envConfigDir) != "" {
		return source.Child(r.configDir(), stateName)
	}
	return source.Child(r.Home, stateName)
}

// projectKey returns the name under which .claude.json keeps this project
// (testdata/cases/external-key-git-root, testdata/cases/external-key-worktree).
func (r *resolver) projectKey() string {
	return strings.ReplaceAll(r.Platform.Native(r.repo.Main), `\`, "/")
}

func (r *resolver) readState(path string) (settings.State, error) {
	data, _, err := r.load(path, decision.User, maxStateSize)
	if err != nil {
		return settings.State{}, err
	}
	state, err := settings.ParseState(data, r.projectKey())
	if err != nil {
		return state, r.refusalToStart(path, err)
	}
	return state, nil
}

func (r *resolver) decide(path string, layer decision.Layer, cause decision.Cause) {
	r.decisions = append(r.decisions, decision.Decision{Subject: decision.Settings, Path: path, Layer: layer, Cause: cause})
}

// decideUnreadable records a denied read. Claude Code starts in spite of one, even
// for managed settings.
func (r *resolver) decideUnreadable(path string, layer decision.Layer) {
	r.decide(path, layer, decision.SettingsIgnored{Problem: decision.Unreadable{}})
}

func (r *resolver) refusalToStart(path string, cause error) error {
	return fmt.Errorf("%s: %w; Claude Code will not start until it is fixed or removed", r.name(path), cause)
}
