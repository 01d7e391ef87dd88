//go:build linux || darwin

package fs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// excludeMark starts a comment above a pattern of ours in info/exclude. Worktrees
// share that file, so there is one comment for each link that needs the pattern:
//
//	# claudemdfs mount "/src/shop/mnt"
//	# claudemdfs mount "/src/shop-review/mnt"
//	/mnt
const excludeMark = "# claudemdfs mount "

// updateExclude removes from info/exclude the links like path that are gone,
// and adds path if it is to be hidden. Outside git it does nothing.
func updateExclude(path string, hidden bool) error {
	repo := repositoryAround(path)
	if repo.CommonDir == "" {
		return nil
	}
	var err error
	file := filepath.Join(repo.CommonDir, "info", "exclude")
	if hidden {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	} else if text, _ := os.ReadFile(file); !strings.Contains(string(text), excludeMark) {
		return nil
	}
	if err == nil {
		rel, _ := source.Rel(repo.Root, path)
		err = lockedfile.Transform(file, func(text []byte) ([]byte, error) {
			rest, links := cutPattern(string(text), patternFor(rel))
			links = slices.DeleteFunc(links, func(other string) bool {
				_, inUse := findLink(other)
				return !inUse
			})
			if hidden && !slices.Contains(links, path) {
				links = append(links, path)
			}
			return []byte(addPattern(rest, patternFor(rel), links)), nil
		})
	}
	if err != nil {
		return fmt.Errorf("cannot update git's list of ignored files: %w; make it writable, or mount outside the repository", err)
	}
	return nil
}

// repositoryAround looks from the nearest folder above path that exists, since
// git clean may have removed the link's own. Outside git, CommonDir is "".
func repositoryAround(path string) gitdir.Repository {
	files := source.NewResolver(disk())
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if repo, err := gitdir.Find(files, source.Host(), dir); err == nil || dir == "/" {
			return repo
		}
	}
}

// patternFor returns a gitignore pattern for one path from the repository's root.
func patternFor(rel string) string {
	// A pattern cannot hold a line break, so ? stands in for one.
	return "/" + strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, " ", `\ `, "\n", "?", "\r", "?").Replace(rel)
}

// cutPattern removes our pattern and its comments from the text of info/exclude,
// and returns the links that they named. The user's own equal pattern stays.
func cutPattern(text, pattern string) (rest string, links []string) {
	var kept, comments strings.Builder
	var named []string
	bom, text := cutBOM(text)
	for line := range strings.Lines(text) {
		bare := strings.TrimRight(line, "\r\n")
		if quoted, marked := strings.CutPrefix(bare, excludeMark); marked {
			path, _ := strconv.Unquote(quoted) // A damaged comment names no link.
			named = append(named, path)
			comments.WriteString(line)
			continue
		}
		if named != nil && bare == pattern {
			links = append(links, named...)
		} else {
			kept.WriteString(comments.String() + line)
		}
		named = nil
		comments.Reset()
	}
	return bom + kept.String() + comments.String(), links
}

// addPattern undoes cutPattern. With no links it adds nothing.
func addPattern(text, pattern string, links []string) string {
	if len(links) == 0 {
		return text
	}
	var lines strings.Builder
	for _, path := range links {
		lines.WriteString(excludeMark + strconv.Quote(path) + "\n")
	}
	// Go before a last line that has no line break, so that it need not get one.
	bom, text := cutBOM(text)
	end := strings.LastIndexByte(text, '\n') + 1
	return bom + text[:end] + lines.String() + pattern + "\n" + text[end:]
}

// cutBOM splits off a byte order mark, which git skips only at the very start.
func cutBOM(text string) (bom, rest string) {
	rest = strings.TrimPrefix(text, "\uFEFF")
	return text[:len(text)-len(rest)], rest
}
