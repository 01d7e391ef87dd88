// Package ignore reads .gitignore files where git cannot be asked: outside a
// repository, or for a commit that is not checked out.
//
// go-gitignore matches each pattern. The order of patterns, negation and the
// walk from the top are done here, since the library knows one file and no folders.
package ignore

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	gitignore "github.com/sabhiram/go-gitignore"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// FileName is the name of an ignore file.
const FileName = ".gitignore"

const (
	maxFileSize = 1 << 20
	maxPatterns = 10_000
	maxDepth    = 64 // Folders below this are taken to have no ignore file.
	// end is put after a pattern and a path alike. Without it the library lets a
	// pattern match all that lies below, so "!src" would take back "src/.env".
	end = "\x00"
)

// Files is the ignore files at and below Root in Source.
type Files struct {
	Source *source.Resolver
	Root   string

	folders lazy.Map[string, *folder]
}

// folder is one folder's patterns, and its place among the others.
type folder struct {
	parent   *folder
	path     string // From the root.
	patterns []pattern
	ignored  bool
}

// pattern is one line. Compiling it is slow, and waits for a path that holds its literal.
type pattern struct {
	negated  bool
	dirOnly  bool
	literal  string
	compiled func() *gitignore.GitIgnore
}

// Ignored reports whether a path from the root, or a folder above it, is ignored.
// The path need not exist.
func (f *Files) Ignored(rel string, isDir bool) (bool, error) {
	if len(rel) > source.MaxPath {
		return false, nil
	}
	in, err := f.folder(nil, "")
	names := strings.SplitN(rel, "/", maxDepth)
	for _, name := range names[:len(names)-1] {
		if err == nil && !in.ignored && name != "" {
			in, err = f.folder(in, source.Child(in.path, name))
		}
	}
	return err == nil && (in.ignored || in.ignores(rel, isDir)), err
}

func (f *Files) folder(parent *folder, dir string) (*folder, error) {
	return f.folders.Get(dir, func() (*folder, error) {
		name := source.Child(dir, FileName)
		text, _, err := f.Source.Load(source.Child(f.Root, name), maxFileSize)
		// One that cannot be read, or whose text is withheld, ignores nothing.
		if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, source.ErrFiltered) {
			return nil, err
		}
		patterns := parse(text)
		if len(patterns) > maxPatterns {
			return nil, fmt.Errorf("%s has over %d patterns; shorten it", name, maxPatterns)
		}
		return &folder{parent, dir, patterns, parent.ignores(dir, true)}, nil
	})
}

// ignores lets the last matching pattern of the deepest file decide.
func (f *folder) ignores(rel string, isDir bool) bool {
	for ; f != nil; f = f.parent {
		name := strings.TrimPrefix(strings.TrimPrefix(rel, f.path), "/")
		for _, p := range slices.Backward(f.patterns) {
			if (isDir || !p.dirOnly) && strings.Contains(name, p.literal) && p.compiled().MatchesPath(name+end) {
				return !p.negated
			}
		}
	}
	return false
}

func parse(text string) []pattern {
	var patterns []pattern
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line, negated := strings.CutPrefix(strings.TrimRight(line, " \r\n"), "!")
		if line, dirOnly := strings.CutSuffix(line, "/"); line != "" && line[0] != '#' {
			compiled := sync.OnceValue(func() *gitignore.GitIgnore { return compile(line) })
			patterns = append(patterns, pattern{negated, dirOnly, literal(line), compiled})
		}
	}
	return patterns
}

// literal returns a text that every path that matches a line holds.
func literal(line string) (longest string) {
	line, _, _ = strings.Cut(line, "[")
	for run := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(`*?\/`, r) }) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

func compile(line string) *gitignore.GitIgnore {
	// The library anchors only at a leading slash, where git does at any but the last.
	if strings.Contains(line, "/") && !strings.HasPrefix(line, "**/") {
		line = "/" + strings.TrimPrefix(line, "/")
	}
	if strings.HasSuffix(line, "/**") {
		line += "/*"
	}
	// It hands these characters to a regular expression as they are.
	line = strings.NewReplacer(`\.`, ".", "?", `[^\x2f]`, "[!", "[^", "(", `\(`, ")", `\)`,
		"+", `\+`, "$", `\$`, "|", `\|`, "{", `\{`, "}", `\}`).Replace(line)
	return gitignore.CompileIgnoreLines(line + end)
}
