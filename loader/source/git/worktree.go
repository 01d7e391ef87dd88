package git

import (
	"bufio"
	"strings"

	"claudemdfs/loader/source"
)

// Scan is which files to leave out of [Repo.Untracked], or to put back in.
type Scan struct {
	Skip     []string // Folders not to enter.
	Unignore []string // Patterns to list even if ignored, outside ignored folders.
}

// Untracked walks the working tree, and returns the files that git neither tracks
// nor ignores.
func (r *Repo) Untracked(scan Scan) ([]string, error) {
	args := []string{"ls-files", "-z", "--others", "--exclude-standard"}
	for _, pattern := range scan.Unignore {
		args = append(args, "--exclude=!"+pattern)
	}
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)
	for _, dir := range scan.Skip {
		args = append(args, "--exclude=/"+literal.Replace(dir)+"/")
	}
	output, err := r.run(args...)
	var untracked []string
	for _, path := range records(output) {
		if !strings.HasSuffix(path, "/") { // Which is another repository.
			untracked = append(untracked, path)
		}
	}
	return untracked, err
}

// Ignored reports for each entry of a folder whether an ignore pattern matches
// it, tracked or not. Git reads each ignore file once in a Repo's life.
func (r *Repo) Ignored(dir string, entries []source.Entry) ([]bool, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	var request strings.Builder
	for _, e := range entries {
		request.WriteString("./" + source.Child(dir, e.Name) + "\x00") // With "./", no name is pathspec magic.
	}
	ignored := make([]bool, len(entries))
	err := r.ignores.ask(request.String(), func(reply *bufio.Reader) error {
		const fields, pattern = 4, 2 // Source, line, pattern and path.
		for i := range fields * len(entries) {
			field, err := reply.ReadString(0)
			if err != nil {
				return err
			}
			if i%fields == pattern {
				ignored[i/fields] = field != "\x00" && field[0] != '!'
			}
		}
		return nil
	})
	return ignored, err
}

// ExcludesFile returns the value of core.excludesFile, or "".
func (r *Repo) ExcludesFile() (string, error) {
	output, err := r.run("config", "--type=path", "--default=", "core.excludesFile")
	return source.FromNative(strings.TrimSuffix(output, "\n")), err
}
