package display

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	maxGroups = 4 // The most groups that one description names.
	maxNamed  = 3 // The most files of one folder that are named. More are only counted.
)

// A group is one file, or some of the files of a folder.
type group struct {
	name  string   // A folder's name ends in "/", or in "/*" for only the files directly in it.
	paths []string // The files in the group.
	total []string // All the files of the folder. Empty for one file.
}

// Where describes in a few phrases where paths are, grouped by folder: "src/api/
// (all 120)", "db/ (7 of 30)", "only *.sql". paths is a subset of all and is not
// empty, and both are sorted. Each name is passed through quote.
func Where(paths, all []string, quote func(string) string) []string {
	groups, omitted := summarize(newGroup(paths, all))
	var phrases []string
	for _, g := range groups {
		phrases = append(phrases, quote(cmp.Or(g.name, "./"))+g.count())
	}
	if omitted > 0 {
		phrases = append(phrases, "and "+Count(omitted, "more file"))
	}
	extension := path.Ext(paths[0])
	partial := slices.ContainsFunc(groups, func(g group) bool { return len(g.paths) < len(g.total) })
	if partial && extension != "" && !slices.ContainsFunc(paths, func(p string) bool { return path.Ext(p) != extension }) {
		phrases = append(phrases, "only "+quote("*"+extension))
	}
	return phrases
}

// summarize splits top into at most maxGroups groups, largest first, and returns
// how many paths those leave out.
func summarize(top group) (groups []group, omitted int) {
	if !top.shouldSplit() {
		return []group{top}, 0
	}
	groups = top.split()
	for i := 0; i < len(groups) && len(groups) <= maxGroups; i++ {
		if !groups[i].shouldSplit() {
			continue
		}
		if parts := groups[i].split(); len(groups)-1+len(parts) <= maxGroups {
			groups = slices.Replace(groups, i, i+1, parts...)
			i--
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int { return len(b.paths) - len(a.paths) })
	shown := min(len(groups), maxGroups)
	for _, g := range groups[shown:] {
		omitted += len(g.paths)
	}
	if omitted > len(top.paths)/3 { // The paths are too scattered for a few groups to describe.
		return []group{top}, 0
	}
	return groups[:shown], omitted
}

// newGroup returns the group of one file, or of the deepest folder that holds
// all the paths.
func newGroup(paths, all []string) group {
	if len(paths) == 1 {
		return group{name: paths[0], paths: paths}
	}
	first, last := paths[0], paths[len(paths)-1]
	dir := folderOf(first)
	for !strings.HasPrefix(last, dir) {
		dir = folderOf(strings.TrimSuffix(dir, "/"))
	}
	return group{dir, paths, Below(all, dir)}
}

// folderOf returns a path's folder with a final slash, or "" at the top.
func folderOf(p string) string { return p[:strings.LastIndexByte(p, '/')+1] }

// Below returns those of the sorted paths that start with dir, which ends in a
// slash or is empty.
func Below(paths []string, dir string) []string {
	if dir == "" {
		return paths
	}
	from, _ := slices.BinarySearch(paths, dir)
	to, _ := slices.BinarySearch(paths, strings.TrimSuffix(dir, "/")+"0") // "0" follows "/".
	return paths[from:to]
}

// shouldSplit reports whether g is a folder that its parts would describe
// better. A folder that lacks only a few files counts as whole: reading an
// instruction file does not load that file, so it is always missing.
func (g group) shouldSplit() bool {
	missing := len(g.total) - len(g.paths)
	if missing <= 0 || strings.HasSuffix(g.name, "*") {
		return false
	}
	return len(g.paths) <= maxNamed || missing > 1+len(g.total)/10
}

// split returns a group for each subfolder, and groups for the files directly in
// g.
func (g group) split() []group {
	var parts []group
	direct := g.direct(g.paths, func(sub []string) { parts = append(parts, newGroup(sub, g.total)) })
	if len(direct) > maxNamed {
		return append(parts, group{cmp.Or(g.name, "./") + "*", direct, g.direct(g.total, func([]string) {})})
	}
	for i := range direct {
		parts = append(parts, newGroup(direct[i:i+1], nil))
	}
	return parts
}

// direct returns the paths that are directly in g, and calls visit with those of
// each subfolder.
func (g group) direct(paths []string, visit func([]string)) []string {
	var files []string
	for len(paths) > 0 {
		name, _, deeper := strings.Cut(paths[0][len(g.name):], "/")
		if !deeper {
			files, paths = append(files, paths[0]), paths[1:]
			continue
		}
		sub := Below(paths, g.name+name+"/")
		visit(sub)
		paths = paths[len(sub):]
	}
	return files
}

func (g group) count() string {
	switch len(g.total) {
	case 0:
		return ""
	case len(g.paths):
		return " (all " + Number(len(g.paths)) + ")"
	}
	return " (" + Number(len(g.paths)) + " of " + Number(len(g.total)) + ")"
}

// UnreadSubmodules returns the sentence that says which submodules were left out, or "".
func UnreadSubmodules(submodules []string, quote func(string) string) string {
	if len(submodules) == 0 {
		return ""
	}
	return "Submodules are not read: " + Few(submodules, maxGroups, quote) + "."
}

// Few joins up to limit names, each passed through quote, and counts the rest.
func Few(names []string, limit int, quote func(string) string) string {
	var shown []string
	for _, name := range names[:min(len(names), limit)] {
		shown = append(shown, quote(name))
	}
	if len(names) > limit {
		shown = append(shown, "and "+Number(len(names)-limit)+" more")
	}
	return strings.Join(shown, ", ")
}

// LeftOut returns the sentence that counts the untracked instruction files that a
// portable view leaves out, or "". It names none, so it is safe to share.
func LeftOut(files int) string {
	if files == 0 {
		return ""
	}
	return "Left out: " + Count(files, "instruction file") + " that git does not track."
}
