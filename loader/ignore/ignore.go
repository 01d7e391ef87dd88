// Package ignore reads .gitignore files where git cannot be asked: outside a
// repository, or for a commit that is not checked out.
//
// It errs on the side of ignoring. A pattern with a slash matches at any depth,
// and a "!" cannot take back what the .gitignore of a folder above has matched.
package ignore

import (
	"errors"
	"io/fs"
	"strings"

	gitignore "github.com/sabhiram/go-gitignore"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// FileName is the name of an ignore file.
const FileName = ".gitignore"

const maxFileSize = 1 << 20

// Files is the ignore files at and below Root in Source.
type Files struct {
	Source *source.Resolver
	Root   string

	compiled lazy.Map[string, *gitignore.GitIgnore]
}

// Ignored reports whether a path from the root, or a folder above it, is ignored.
func (f *Files) Ignored(rel string, isDir bool) (bool, error) {
	parent, _ := source.Split(rel)
	if parent != "" {
		if ignored, err := f.Ignored(parent, true); ignored || err != nil {
			return ignored, err
		}
	}
	for dir := parent; ; dir, _ = source.Split(dir) {
		patterns, err := f.compiled.Get(dir, func() (*gitignore.GitIgnore, error) { return f.compile(dir) })
		if err != nil {
			return false, err
		}
		name := strings.TrimPrefix(rel[len(dir):], "/")
		if isDir {
			name += "/"
		}
		if matched := patterns.MatchesPath(name); matched || dir == "" {
			return matched, nil
		}
	}
}

func (f *Files) compile(dir string) (*gitignore.GitIgnore, error) {
	text, _, err := f.Source.Load(source.Child(source.Child(f.Root, dir), FileName), maxFileSize)
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	var lines []string
	if text != "" {
		// The library hands these characters to a regular expression as they are.
		text = strings.NewReplacer("\uFEFF", "", "?", `[^\x2f]`, "[!", "[^", "(", `\(`, ")", `\)`,
			"+", `\+`, "$", `\$`, "|", `\|`, "{", `\{`, "}", `\}`).Replace(text)
		lines = strings.Split(text, "\n")
	}
	return gitignore.CompileIgnoreLines(lines...), nil
}
