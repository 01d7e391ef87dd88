package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/explain/repeat"
)

// Repeats returns, for each pair of files that send the same text in one prompt, the
// most that they repeat, the largest first. reachable is every file that can load.
// groups is called only if some of those have text in common, which is rare.
func Repeats(start, reachable []*loader.File, groups func() ([]Group, error)) ([]repeat.Repeat, error) {
	var finder repeat.Finder
	suspects := make(map[string]bool)
	for _, r := range finder.Find(reachable) {
		suspects[r.Original.Real], suspects[r.Copy.Real] = true, true
	}
	if len(suspects) == 0 {
		return nil, nil
	}
	keyer, searched := new(Blocks).Keyer(), make(map[Key]bool)
	largest := make(map[[2]string]repeat.Repeat) // By the pair of files, in either order.
	search := func(added []*loader.File) {
		files := slices.DeleteFunc(slices.Concat(start, added), func(f *loader.File) bool { return !suspects[f.Real] })
		if key := keyer.Key(files); !searched[key] {
			searched[key] = true
			for _, r := range finder.Find(files) {
				if pair := [2]string{min(r.Original.Real, r.Copy.Real), max(r.Original.Real, r.Copy.Real)}; r.Bytes > largest[pair].Bytes {
					largest[pair] = r
				}
			}
		}
	}
	search(nil)
	all, err := groups()
	for _, g := range all {
		search(g.Added())
	}
	return slices.SortedFunc(maps.Values(largest), func(a, b repeat.Repeat) int {
		return cmp.Or(b.Bytes-a.Bytes, strings.Compare(a.Copy.Real, b.Copy.Real), strings.Compare(a.Original.Real, b.Original.Real))
	}), err
}
