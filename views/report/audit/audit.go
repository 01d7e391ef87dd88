// Package audit groups a repository's paths by the instructions that reading
// them loads. diff, check and cost are built on it.
//
// Paths are from the start folder, in byte order. A path's result is the one
// that [loader.Loader.For] gives, but no prompt is built and no plain file is
// looked at: the work grows with the number of folders and of different outcomes.
package audit

import "claudemdfs/loader"

// Group is the paths that have one prompt, or one error in place of it.
type Group struct {
	Paths []string
	Bytes int // Of the whole prompt.
	Err   error

	key   Key
	keyer *Keyer
}

// Added returns the files that reading one of the paths adds.
func (g Group) Added() []*loader.File { return g.keyer.expand(g.key) }

// Groups divides the files at and below the start folder, in the order of each
// group's first path.
func (l *Listing) Groups() ([]Group, error) {
	reader, err := l.Reader()
	if err != nil {
		return nil, err
	}
	type outcome struct {
		key     Key
		refusal error
	}
	var groups []Group
	keyer, index := new(Blocks).Keyer(), make(map[outcome]int)
	for _, path := range l.Paths {
		result, err := reader.Read(path)
		if err != nil {
			return nil, err
		}
		o := outcome{keyer.Key(result.Added), result.Err()}
		i, met := index[o]
		if !met {
			g := Group{key: o.key, keyer: keyer}
			g.Bytes, g.Err = Size(result)
			i, index[o], groups = len(groups), len(groups), append(groups, g)
		}
		groups[i].Paths = append(groups[i].Paths, path)
	}
	return groups, nil
}
