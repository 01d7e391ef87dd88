package git

import (
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// Ignored reports for each entry of a folder whether git ignores it. What is
// tracked is never ignored.
func (r *Repo) Ignored(dir string, entries []source.Entry) ([]bool, error) {
	ignored := make([]bool, len(entries))
	index, err := r.Index()
	if err != nil {
		return nil, err
	}
	var request strings.Builder
	var asked []int
	for i, e := range entries {
		if path := source.Child(dir, e.Name); index.Lookup(path).Kind == source.Missing {
			request.WriteString("./" + path + "\x00") // With "./", no name is pathspec magic.
			asked = append(asked, i)
		}
	}
	if asked == nil {
		return ignored, nil
	}
	if err := r.dependOnFilesAbove(dir, ".gitignore"); err != nil {
		return nil, err
	}
	if err := r.dependOnSettings("exclude"); err != nil {
		return nil, err
	}
	const fieldsPerPath, patternField = 4, 2 // The source, line, pattern and path.
	var fields []string
	if err := r.ignores.ask(request.String(), readFields(fieldsPerPath*len(asked), &fields)); err != nil {
		return nil, err
	}
	for i, reply := range slices.Collect(slices.Chunk(fields, fieldsPerPath)) {
		ignored[asked[i]] = reply[patternField] != "" && reply[patternField][0] != '!'
	}
	return ignored, nil
}

// IsIgnored is [Repo.Ignored] for one path, whose parents are real folders.
func (r *Repo) IsIgnored(path string) (bool, error) {
	return r.ignoredPaths.Get(path, func() (bool, error) {
		dir, name := source.Split(path)
		ignored, err := r.Ignored(dir, []source.Entry{{Name: name}})
		return err == nil && ignored[0], err
	})
}
