package policy

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// readManagedSettings reads the organisation's settings. They come from the first of three
// places that has any key: the machine's registry (testdata/cases/windows/registry-policy,
// testdata/cases/windows/registry-empty), the managed folder, and the user's registry
// (testdata/cases/windows/registry-user, testdata/cases/windows/registry-user-loses).
func (r *resolver) readManagedSettings() error {
	if err := r.notePreferences(); err != nil {
		return err
	}
	if f := r.registrySettings("HKLM"); r.Registry.Machine != "" {
		if err := r.apply(f, r.Registry.Machine); err != nil {
			return r.refusalToStart(f.path, err)
		}
	}
	if !r.hasManagedKeys() {
		if err := r.readManagedFolder(); err != nil {
			return err
		}
	}
	if f := r.registrySettings("HKCU"); r.Registry.User != "" && !r.hasManagedKeys() {
		// A user's mistake does not stop the start (testdata/cases/windows/registry-user-invalid).
		if invalid, ok := errors.AsType[decision.InvalidJSON](r.apply(f, r.Registry.User)); ok {
			r.decide(f.path, f.layer, decision.SettingsIgnored{Problem: invalid})
		}
	}
	return nil
}

// notePreferences records each of macOS's managed preferences files that is present.
// They are not read, because what Claude Code makes of them has never been observed.
func (r *resolver) notePreferences() error {
	for _, path := range r.ManagedPreferences {
		at, err := r.src.Resolve(path)
		if err != nil {
			return err
		}
		if at.Kind == source.File {
			r.decide(path, decision.Managed, decision.ManagedPreferences{})
		}
	}
	return nil
}

func (r *resolver) registrySettings(root string) settingsFile {
	return settingsFile{path: root + `\` + RegistryKey + `\` + RegistryValue, layer: decision.Managed, denyRoot: r.repo.Dir}
}

func (r *resolver) hasManagedKeys() bool {
	return slices.ContainsFunc(r.filesOf(decision.Managed), func(f settingsFile) bool { return f.HasKeys })
}

// readManagedFolder reads managed-settings.json, and then its drop-ins.
func (r *resolver) readManagedFolder() error {
	dropIns, err := r.dropIns()
	if err != nil {
		return err
	}
	for _, path := range append([]string{source.Child(r.ManagedDir, "managed-settings.json")}, dropIns...) {
		if err := r.readFile(settingsFile{path: path, layer: decision.Managed, denyRoot: r.repo.Dir}); err != nil {
			return err
		}
	}
	return nil
}

// dropIns lists managed-settings.d/*.json in byte order
// (testdata/cases/managed-key-dropins), without hidden files
// (testdata/cases/managed-key-blank).
func (r *resolver) dropIns() ([]string, error) {
	dir := source.Child(r.ManagedDir, "managed-settings.d")
	at, err := r.src.Resolve(dir)
	if err != nil || at.Kind != source.Dir {
		return nil, err
	}
	entries, err := r.src.ReadDir(at.Path)
	if errors.Is(err, fs.ErrPermission) {
		r.decideUnreadable(dir, decision.Managed)
		return nil, nil
	}
	var paths []string
	for _, e := range source.ByName(entries) {
		if strings.HasSuffix(e.Name, ".json") && !strings.HasPrefix(e.Name, ".") {
			paths = append(paths, source.Child(dir, e.Name))
		}
	}
	return paths, err
}

// managedText returns the claudeMd key, which counts only in managed settings
// (testdata/cases/managed-key-verbatim).
func (r *resolver) managedText() string {
	if text := strongest(r.filesOf(decision.Managed), func(f settingsFile) *string { return f.ClaudeMd }); text != nil {
		return *text
	}
	return ""
}
