package policy

import (
	"errors"
	"io/fs"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// readManagedSettings reads the organisation's settings file, and then its drop-ins.
func (r *resolver) readManagedSettings() error {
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
// (testdata/cases/managed-key-dropins), without hidden files (managed-key-blank).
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
