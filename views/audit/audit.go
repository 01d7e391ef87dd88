// Package audit groups a repository's paths by the instructions that reading
// them loads. diff, check and cost are built on it.
//
// Paths are from the start folder, in byte order. A path's result is the one
// that [loader.Loader.For] gives, but no prompt is built and no plain file is
// looked at: the work grows with the number of folders and of different outcomes.
package audit

import "claudemdfs/loader"

// Group is the paths that have one prompt.
type Group struct {
	Paths []string
	// Result is that of the first path. It may have an error in place of a prompt.
	Result *loader.Result
}

// Groups divides the files at and below the start folder, in the order of each
// group's first path.
func (l *Listing) Groups() ([]Group, error) {
	results, err := l.Load(l.Paths)
	if err != nil {
		return nil, err
	}
	var groups []Group
	index := make(map[*loader.Result]int)
	for i, result := range results {
		g, met := index[result]
		if !met {
			g = len(groups)
			index[result] = g
			groups = append(groups, Group{Result: result})
		}
		groups[g].Paths = append(groups[g].Paths, l.Paths[i])
	}
	return groups, nil
}
