package diff

import (
	"cmp"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/report/audit"
)

// fileMove is a file that gains or loses instructions by its new path.
type fileMove struct {
	from, to string
	changes  []audit.Change
}

func (c *Comparison) fileMoves() ([]fileMove, error) {
	// A move takes a path from one side and gives the other a new one.
	if len(c.paths) == len(c.old.Listing.Paths) || len(c.paths) == len(c.new.Listing.Paths) {
		return nil, nil
	}
	repository, err := c.new.Form.Snapshot().Git()
	if err != nil {
		return nil, err
	}
	renames, err := repository.Renames(c.old.spec.Commit, c.new.spec.Commit)
	if err != nil {
		return nil, err
	}
	renamed := make(map[string]string, len(renames))
	for _, r := range renames {
		renamed[c.absolute(r.From)] = c.absolute(r.To)
	}
	var moves []fileMove
	for _, r := range renames {
		from, wasHere := c.compared(r.From)
		to, isHere := c.compared(r.To)
		if !wasHere || !isHere {
			continue
		}
		if changes, err := c.moved(from, to, renamed); err != nil {
			return nil, err
		} else if len(changes) > 0 {
			moves = append(moves, fileMove{from, to, changes})
		}
	}
	return moves, nil
}

// absolute returns a path from the repository's root as the loaders have it.
func (c *Comparison) absolute(fromRoot string) string {
	return source.Child(c.new.Form.Root, fromRoot)
}

// compared returns a path from the repository's root as one from the start
// folder, and whether it was compared.
func (c *Comparison) compared(fromRoot string) (string, bool) {
	path, inside := c.new.Listing.Path(fromRoot)
	_, found := slices.BinarySearch(c.paths, path)
	return path, inside && found
}

// moved returns what a file gains and loses because it moved. That leaves out
// what would have changed had it stayed, and instructions that moved with it.
func (c *Comparison) moved(from, to string, renamed map[string]string) ([]audit.Change, error) {
	var err error
	added := func(s *side, path string) []*loader.File {
		result, readErr := s.read(path)
		if err = cmp.Or(err, readErr); err != nil {
			return nil
		}
		return result.Added
	}
	before, after := added(c.old, from), added(c.new, to)
	hadItStayed, hadItBeenThere := added(c.new, from), added(c.old, to)
	return slices.DeleteFunc(c.keyer.Changes(before, after), func(change audit.Change) bool {
		f := change.File()
		// Git may pair the wrong two of several files that have one text.
		sameText := func(other *loader.File) bool { return other.Sent() == f.Sent() }
		samePath := func(other *loader.File) bool { return other.Path == f.Path }
		switch change.Verb() {
		case audit.Gained:
			return slices.ContainsFunc(hadItStayed, samePath) ||
				slices.ContainsFunc(before, func(was *loader.File) bool { return renamed[was.Path] == f.Path || sameText(was) })
		case audit.Lost:
			return slices.ContainsFunc(hadItBeenThere, samePath) ||
				slices.ContainsFunc(after, func(is *loader.File) bool { return renamed[f.Path] == is.Path || sameText(is) })
		}
		return true
	}), err
}
