package confine

import (
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/ignore"
)

// projectSettings is the one file that a plain folder shows besides Markdown.
const projectSettings = ".claude/settings.json"

// PlainFolder is a project outside git, where nothing says what is meant to be
// shared. It shows the project's settings, and the Markdown files that no
// .gitignore matches.
type PlainFolder struct {
	Disk    *source.Resolver
	Root    string
	Ignores *ignore.Files
	// Private are the user's and the organisation's own folders, which lie inside
	// the project when that is the home folder.
	Private []string
}

func (f PlainFolder) abs(path string) string { return source.Child(f.Root, path) }

func (f PlainFolder) kind(path string) (source.Kind, error) {
	kind, err := f.Disk.Peek(f.abs(path))
	isShareable := kind == source.Dir || strings.HasSuffix(path, ".md") && !source.IsLocalFile(path) || path == projectSettings
	if err != nil || kind == source.Missing || kind == source.Output || !isShareable {
		return source.Missing, err
	}
	if hidden, err := f.isHidden(path, kind); hidden || err != nil {
		return source.Missing, err
	}
	return kind, nil
}

func (f PlainFolder) isHidden(path string, kind source.Kind) (bool, error) {
	// A disk that ignores letter case must not give one file a second name.
	dir, name := source.Split(path)
	if names, err := f.names(dir); !slices.Contains(names, name) {
		return true, err
	}
	for _, private := range f.Private {
		at, err := f.Disk.Resolve(private)
		// The home folder and the start folder may be typed in different letter case.
		fromRoot, inProject := source.RelFold(f.Root, at.Path)
		if _, isPrivate := source.RelFold(fromRoot, path); err != nil || inProject && fromRoot != "" && isPrivate {
			return true, err
		}
	}
	if kind == source.Dir { // A repository inside is another project.
		if dotGit, err := f.Disk.Lstat(source.Child(f.abs(path), ".git")); dotGit != source.Missing || err != nil {
			return true, err
		}
	}
	if path == projectSettings {
		return false, nil
	}
	return f.Ignores.Ignored(path, kind == source.Dir)
}

func (f PlainFolder) names(dir string) ([]string, error) {
	entries, err := f.Disk.List(f.abs(dir))
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return names, err
}

func (f PlainFolder) readLink(path string) (string, error) { return f.Disk.ReadLink(f.abs(path)) }

func (f PlainFolder) readFile(path string, limit int64) (string, error) {
	return f.Disk.ReadFile(f.abs(path), limit)
}

func (f PlainFolder) absence(path string) (source.Absence, error) {
	if kind, err := f.Disk.Peek(f.abs(path)); kind == source.Missing {
		return source.NoSuchFile, err
	}
	if stored, err := f.Disk.Stored(f.Root, f.abs(path)); stored != f.abs(path) {
		return source.NoSuchFile, err // Only a disk that ignores letter case finds it.
	}
	return source.NotMarkdown, nil
}
