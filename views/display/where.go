package display

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const (
	maxPlaces = 4 // Named in one description.
	maxNamed  = 3 // Files of one folder that are named, not counted.
)

// place is one file, or some of the files of a folder.
type place struct {
	name         string // A folder's ends in "/", or in "/*" for the files directly in it.
	paths, among []string
}

// Where says in a few phrases where some of all the paths lie, folded to
// folders: "src/api/ (all 120)", "db/ (7 of 30)", "only *.sql". Both lists are
// sorted. Each name is passed through quote.
func Where(paths, all []string, quote func(string) string) []string {
	places, rest := fold(newPlace(paths, all))
	var phrases []string
	for _, p := range places {
		phrases = append(phrases, quote(cmp.Or(p.name, "./"))+p.count())
	}
	if rest > 0 {
		phrases = append(phrases, "and "+Count(rest, "more file"))
	}
	extension := path.Ext(paths[0])
	partial := slices.ContainsFunc(places, func(p place) bool { return len(p.paths) < len(p.among) })
	if partial && extension != "" && !slices.ContainsFunc(paths, func(p string) bool { return path.Ext(p) != extension }) {
		phrases = append(phrases, "only "+quote("*"+extension))
	}
	return phrases
}

// fold returns the few places, largest first, that say most about top, and how
// many paths they leave out.
func fold(top place) (places []place, rest int) {
	if !top.loose() {
		return []place{top}, 0
	}
	places = top.split()
	for i := 0; i < len(places) && len(places) <= maxPlaces; i++ {
		if !places[i].loose() {
			continue
		}
		if parts := places[i].split(); len(places)-1+len(parts) <= maxPlaces {
			places = slices.Replace(places, i, i+1, parts...)
			i--
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return len(b.paths) - len(a.paths) })
	shown := min(len(places), maxPlaces)
	for _, p := range places[shown:] {
		rest += len(p.paths)
	}
	if rest > len(top.paths)/3 { // They are scattered.
		return []place{top}, 0
	}
	return places[:shown], rest
}

// newPlace returns the one file, or the deepest folder that holds the paths.
func newPlace(paths, all []string) place {
	if len(paths) == 1 {
		return place{name: paths[0], paths: paths}
	}
	first, last := paths[0], paths[len(paths)-1]
	dir := folderOf(first)
	for !strings.HasPrefix(last, dir) {
		dir = folderOf(strings.TrimSuffix(dir, "/"))
	}
	return place{dir, paths, below(all, dir)}
}

// folderOf returns a path's folder with a final slash, or "" at the top.
func folderOf(p string) string { return p[:strings.LastIndexByte(p, '/')+1] }

// below returns those of the sorted paths that start with dir.
func below(paths []string, dir string) []string {
	if dir == "" {
		return paths
	}
	from, _ := slices.BinarySearch(paths, dir)
	to, _ := slices.BinarySearch(paths, strings.TrimSuffix(dir, "/")+"0") // "0" follows "/".
	return paths[from:to]
}

// loose reports whether p is a folder whose parts would say more than it does.
// A few files are always missing, since an instruction file does not load itself.
func (p place) loose() bool {
	missing := len(p.among) - len(p.paths)
	if missing <= 0 || strings.HasSuffix(p.name, "*") {
		return false
	}
	return len(p.paths) <= maxNamed || missing > 1+len(p.among)/10
}

// split returns a place for each subfolder, and for the files directly in p.
func (p place) split() []place {
	var parts []place
	direct := p.direct(p.paths, func(sub []string) { parts = append(parts, newPlace(sub, p.among)) })
	if len(direct) > maxNamed {
		return append(parts, place{cmp.Or(p.name, "./") + "*", direct, p.direct(p.among, func([]string) {})})
	}
	for i := range direct {
		parts = append(parts, newPlace(direct[i:i+1], nil))
	}
	return parts
}

// direct returns those of paths that lie directly in p, and passes those of each
// subfolder to visit.
func (p place) direct(paths []string, visit func([]string)) []string {
	var files []string
	for len(paths) > 0 {
		name, _, deeper := strings.Cut(paths[0][len(p.name):], "/")
		if !deeper {
			files, paths = append(files, paths[0]), paths[1:]
			continue
		}
		sub := below(paths, p.name+name+"/")
		visit(sub)
		paths = paths[len(sub):]
	}
	return files
}

func (p place) count() string {
	switch len(p.among) {
	case 0:
		return ""
	case len(p.paths):
		return " (all " + Number(len(p.paths)) + ")"
	}
	return " (" + Number(len(p.paths)) + " of " + Number(len(p.among)) + ")"
}

// UnreadSubmodules returns the sentence that says which submodules were left out, or "".
func UnreadSubmodules(submodules []string, quote func(string) string) string {
	if len(submodules) == 0 {
		return ""
	}
	return "Submodules are not read: " + Few(submodules, maxPlaces, quote) + "."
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
