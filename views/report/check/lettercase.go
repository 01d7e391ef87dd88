package check

import (
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
)

// checkLetterCase finds the files that load only where the disk ignores letter case. It
// asks the loader what loads once they have their proper names.
func (c *checker) checkLetterCase() error {
	disk := respelledDisk{c.form.Source, make(map[string]string)}
	var proper git.Tree
	for _, e := range c.files {
		name := properSpelling(e.Path)
		if name == e.Path || c.exists(name) || c.isSample(e.Path) {
			continue
		}
		proper = append(proper, git.Entry{Path: name})
		for name, stored := name, e.Path; name != stored; {
			if !c.exists(name) {
				disk.stored[c.abs(name)] = c.abs(stored)
			}
			name, _ = source.Split(name)
			stored, _ = source.Split(stored)
		}
	}
	if proper == nil {
		return nil
	}
	l, err := c.form.Variant(disk).Loader()
	if err != nil {
		return err
	}
	folders := repo.InstructionFolders(proper)
	for i, dir := range folders {
		folders[i] = c.abs(dir)
	}
	reachable, err := l.Reachable(folders)
	if err != nil {
		return err
	}
	hasWrongName := make(map[string]bool)
	for _, m := range c.mistakes {
		hasWrongName[m.Path] = hasWrongName[m.Path] || m.Code == decision.CodeWrongName
	}
	for _, f := range reachable.Files {
		if stored := disk.stored[f.Path]; stored != "" && f.Parent == nil && !hasWrongName[stored] && !c.isImported(stored) {
			c.addMistake(decision.CodeCaseDependent, stored, 0,
				"It loads on macOS and Windows, which ignore letter case, but not on Linux.",
				"If it holds instructions, rename it to "+display.Code(c.Name(f.Path))+". If not, give it another name.")
		}
	}
	return nil
}

// isImported reports whether a file loads by an import, which works on every system.
func (c *checker) isImported(file string) bool {
	return c.loaded[file] != nil && c.loaded[file].Parent != nil
}

// properSpelling returns a path with the letter case that Claude Code asks for.
func properSpelling(rel string) string {
	if !mayBeMisnamed(rel) {
		return rel
	}
	names := strings.Split(rel, "/")
	for i, name := range names {
		wanted := []string{loader.DotClaude}
		switch {
		case i > 0 && names[i-1] == loader.DotClaude && strings.EqualFold(name, "rules"):
			names[i] = "rules"
			return strings.Join(names, "/") // Below it, names come from a listing.
		case i == len(names)-1:
			wanted = []string{loader.ClaudeName, loader.LocalName, loader.AgentsName}
		}
		if j := slices.IndexFunc(wanted, func(proper string) bool { return strings.EqualFold(name, proper) }); j >= 0 {
			names[i] = wanted[j]
		}
	}
	return strings.Join(names, "/")
}

// A respelledDisk is a source that also has some files and folders under their proper
// spelling, as a disk that ignores letter case does.
type respelledDisk struct {
	*source.Resolver
	stored map[string]string // By the proper spelling.
}

func (d respelledDisk) storedAt(path string) string {
	if stored, ok := d.stored[path]; ok {
		return stored
	}
	return path
}

func (d respelledDisk) Lstat(path string) (source.Kind, error) { return d.Peek(d.storedAt(path)) }

func (d respelledDisk) ReadLink(path string) (string, error) {
	return d.Resolver.ReadLink(d.storedAt(path))
}

func (d respelledDisk) ReadFile(path string, limit int64) (string, error) {
	return d.Resolver.ReadFile(d.storedAt(path), limit)
}

func (d respelledDisk) ReadDir(path string) ([]source.Entry, error) { return d.List(d.storedAt(path)) }
