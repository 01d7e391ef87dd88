package check

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
)

// maxReferences bounds the links, and the code spans, that are looked up for one file.
const maxReferences = 5000

// A reference is a link or a code span that names a path which the repository lacks.
type reference struct {
	markdown.Reference
	file *loader.File
	path string // As written, less any line number or fragment.
	// meanings are the paths that it may mean, from the repository's root, the likeliest first.
	meanings []string
}

func (r reference) line() int { return r.file.HeaderLines + r.Line }

// checkReferences finds the links and the paths in backticks that lead nowhere.
func (c *checker) checkReferences() error {
	wantsLinks, wantsPaths := c.wants(decision.CodeStaleLink), c.wants(decision.CodeStalePath)
	var files []*loader.File
	for _, f := range c.reachable.Files {
		if rel, inside := c.rel(f.Real); inside && c.loaded[f.Real] == f && f.Layer.InProject() && loader.IsMarkdown(rel) && !c.isOfAnotherProject(rel) {
			files = append(files, f)
		}
	}
	var outlines lazy.Map[*loader.File, markdown.Outline]
	outline := func(f *loader.File) markdown.Outline {
		return outlines.Must(f, func() markdown.Outline {
			hasDefinitions := strings.Contains(f.Text, "]:")
			wanted := func(text string) bool {
				return wantsLinks && (strings.Contains(text, "](") || hasDefinitions && strings.Contains(text, "]")) || wantsPaths && mayQuotePath(text)
			}
			if !wanted(f.Text) {
				return markdown.Outline{}
			}
			return outlineOf(f.Raw, wanted)
		})
	}
	lazy.Prefetch(files, func(f *loader.File) { outline(f) })
	for _, f := range files {
		links, err := c.deadReferences(f, outline(f).Links, linkedPath)
		if err != nil {
			return err
		}
		paths, err := c.deadReferences(f, outline(f).CodeSpans, quotedPath)
		if err != nil {
			return err
		}
		if wantsLinks {
			c.addStaleLinks(links)
		}
		if wantsPaths {
			c.addStalePaths(paths)
		}
	}
	return nil
}

// isOfAnotherProject reports whether a file is a sample or lies in a submodule, so that its
// paths are those of another project.
func (c *checker) isOfAnotherProject(rel string) bool {
	_, inSubmodule := c.tracked.SubmoduleAround(rel)
	return inSubmodule || c.isSample(rel)
}

// deadReferences returns those of a file's references that name nothing, whichever way
// they are read. pathOf returns the path in one, or "".
func (c *checker) deadReferences(f *loader.File, all []markdown.Reference, pathOf func(string) string) ([]reference, error) {
	var dead []reference
	for _, written := range all[:min(len(all), maxReferences)] {
		r := reference{Reference: written, file: f, path: pathOf(written.Text)}
		if r.path == "" {
			continue
		}
		r.meanings = c.meanings(f, r.path)
		found := len(r.meanings) == 0 || slices.ContainsFunc(r.meanings, c.exists)
		for i := 0; i < len(r.meanings) && !found; i++ {
			var err error
			if found, err = c.mayExist(r.meanings[i]); err != nil {
				return nil, err
			}
		}
		if !found {
			dead = append(dead, r)
		}
	}
	return dead, nil
}

// meanings returns the paths from the root that a path in f may mean. Markdown starts
// from the file's folder, but a model finds the file from the folder that f is for, or
// from any above it. There are none for a path that leaves the repository.
func (c *checker) meanings(f *loader.File, written string) []string {
	bases := []string{c.form.Root}
	if !path.IsAbs(written) {
		bases = []string{path.Dir(f.Real), path.Dir(f.Path)}
		if f.Origin == loader.FromRule && f.Parent == nil && f.RuleName() == "" { // It is linked from there.
			bases = append(bases, source.Child(f.Base, loader.RulesFolder))
		}
		for _, dir := range []string{f.Base, path.Dir(f.Real)} {
			for ; source.Within(c.form.Root, dir) && dir != "/"; dir = path.Dir(dir) {
				bases = append(bases, dir)
			}
		}
	}
	var meanings []string
	for i, base := range bases {
		rel, inside := c.rel(path.Join(base, written))
		if i == 0 && (!inside || rel == "" || source.InGitDir(rel)) {
			return nil
		}
		if inside && !slices.Contains(meanings, rel) {
			meanings = append(meanings, rel)
		}
	}
	return meanings
}

// mayExist reports whether a path that is not among the repository's files can be there
// all the same: behind a link, in a submodule, ignored by git, or not yet added to it.
func (c *checker) mayExist(rel string) (bool, error) {
	at, err := c.form.Source.Resolve(c.abs(rel))
	resolved, inside := c.rel(at.Path)
	if _, inSubmodule := c.tracked.SubmoduleAround(resolved); at.Kind != source.Missing || at.Link || !inside || inSubmodule || err != nil {
		return true, err
	}
	// Ask about a file inside it too, since a pattern that ends in a slash matches only a folder.
	for _, name := range []string{resolved, resolved + "/x"} {
		if ignored, err := c.form.Ignored(name); ignored || source.IsLocalFile(resolved) || err != nil {
			return true, err
		}
	}
	if c.form.Commit != "" {
		return false, nil
	}
	worktree, err := c.form.Worktree()
	if err != nil {
		return false, err
	}
	kind, err := worktree.Source.Peek(source.Child(worktree.Root, resolved))
	return kind != source.Missing, err
}

// withoutPosition cuts "#part", ":47", ":47-52" or "::name" off a path.
func withoutPosition(written string) string {
	written, _, _ = strings.Cut(written, "#")
	written, _, _ = strings.Cut(written, "::")
	if file, position, found := strings.Cut(written, ":"); found && strings.Trim(position, "0123456789L:,-–") == "" {
		return file
	}
	return written
}

// filesEndingIn returns the repository's files that have a relative path at the end of theirs.
func (c *checker) filesEndingIn(written string) []string {
	byName := c.filesByName.Must(func() map[string][]string {
		byName := make(map[string][]string, len(c.files))
		for _, e := range c.files {
			byName[path.Base(e.Path)] = append(byName[path.Base(e.Path)], e.Path)
		}
		return byName
	})
	suffix := path.Clean("/" + written) // Without any "../" at its start.
	return slices.DeleteFunc(slices.Clone(byName[path.Base(suffix)]), func(file string) bool { return !strings.HasSuffix("/"+file, suffix) })
}
