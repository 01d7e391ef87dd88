package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/views/display"
)

// A folder is some of the paths of one folder.
type folder struct {
	prefix string // The folder with a final slash, or "" for the start folder.
	direct bool   // The paths are only those directly in it.
	paths  []string
}

// byFolder divides sorted paths, the largest part first. It divides the largest parts
// further for as long as there is room to show them all.
func byFolder(paths []string) []folder {
	folders := enclosing(paths).split()
	for i := 0; ; i++ {
		slices.SortStableFunc(folders, func(a, b folder) int { return len(b.paths) - len(a.paths) })
		if i == len(folders) {
			return folders
		}
		if parts := folders[i].split(); len(parts) > 1 && len(folders)-1+len(parts) <= maxFolders {
			folders, i = slices.Replace(folders, i, i+1, parts...), -1
		}
	}
}

// enclosing returns the deepest folder that holds all the sorted paths.
func enclosing(paths []string) folder {
	prefix, _ := path.Split(paths[0])
	for !strings.HasPrefix(paths[len(paths)-1], prefix) {
		prefix, _ = path.Split(strings.TrimSuffix(prefix, "/"))
	}
	return folder{prefix: prefix, paths: paths}
}

// split returns a part for each subfolder, and one for the files directly in f.
func (f folder) split() (parts []folder) {
	var direct []string
	for rest := f.paths; len(rest) > 0; {
		name, _, deeper := strings.Cut(rest[0][len(f.prefix):], "/")
		if !deeper {
			direct, rest = append(direct, rest[0]), rest[1:]
			continue
		}
		below := display.Below(rest, f.prefix+name+"/")
		parts, rest = append(parts, enclosing(below)), rest[len(below):]
	}
	if direct != nil {
		parts = append(parts, folder{f.prefix, parts != nil || f.direct, direct})
	}
	return parts
}

// describe names f, and says how many of all the paths it has.
func (f folder) describe(all []string) string {
	if len(f.paths) == 1 {
		return display.Line(f.paths[0])
	}
	name, total := display.Line(cmp.Or(f.prefix, "./")), 0
	for _, p := range display.Below(all, f.prefix) {
		if !f.direct || !strings.Contains(p[len(f.prefix):], "/") {
			total++
		}
	}
	if f.direct {
		name += "*"
	}
	if total == len(f.paths) {
		return name + "  (all)"
	}
	return name + "  (of " + display.Number(total) + ")"
}
