package loader

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
	"claudemdfs/loader/syntax/markdown"
)

// This file has everything that the loader does differently for a portable view.

// A Confinement belongs to a source that shows only the repository, at
// [source.PortableRoot]. The source alone keeps secrets out. The loader asks the
// confinement only so that it can say what was withheld.
type Confinement interface {
	// Absence says why the source has nothing at a path.
	Absence(path string) (source.Absence, error)
}

// PortableConfig is Claude Code as it starts in a fresh clone on a fresh machine,
// in the folder dir of the repository. The local layer is on, because a
// CLAUDE.local.md that is committed loads in every clone. The source hides the others.
func PortableConfig(dir string, confinement Confinement) Config {
	launch := policy.Launch{
		Platform: source.Linux, // Whatever this machine is, so that every clone gives the same view.
		Dir:      source.Child(source.PortableRoot, dir), Home: "/#home", ManagedDir: "/#managed",
		Without: policy.Sources{User: true},
	}
	return Config{Launch: launch, Confinement: confinement}
}

func (c *Config) portable() bool { return c.Confinement != nil }

// findRepository locates the start folder. A portable source has no .git to go by.
func (c *Config) findRepository(src *source.Resolver) (gitdir.Repository, error) {
	repo, err := gitdir.Find(src, c.Platform, c.Dir)
	if c.portable() {
		repo.Root, repo.Main = source.PortableRoot, source.PortableRoot
	}
	return repo, err
}

// hasMemory is false for a fresh machine, where Claude Code has remembered nothing.
func (c *Config) hasMemory() bool { return !c.portable() }

// Name returns a path as the prompt prints it. A portable name is relative to the
// repository, and gives no hint of anything outside it.
func (l *Loader) Name(p string) string {
	if !l.config.portable() {
		return l.config.Platform.Native(p)
	}
	switch rel, inside := source.Rel(source.PortableRoot, p); {
	case !path.IsAbs(p):
		return p
	case !inside:
		return "(outside the repository)"
	case rel == "":
		return "."
	default:
		return rel
	}
}

// absence says why an import or a link leads to nothing. It is
// [source.NoSuchFile] unless the confinement hides the path.
func (l *Loader) absence(c candidate, at source.Resolved) (source.Absence, error) {
	if !l.config.portable() || at.Kind != source.Missing || c.from == nil && !at.Link {
		return source.NoSuchFile, nil
	}
	return l.config.Confinement.Absence(at.Path)
}

// checkWithheld returns a cause if c leads to something that the confinement hides, or nil.
func (l *Loader) checkWithheld(c candidate, at source.Resolved) (decision.Cause, error) {
	absence, err := l.absence(c, at)
	if err != nil {
		return nil, err
	}
	withheld := decision.Withheld{LeadsTo: at.Path}
	switch absence {
	case source.NoSuchFile:
		return nil, nil
	case source.Outside:
		// "@/docs/x.md" is a slip for the repository's docs/x.md, if there is one.
		if path.IsAbs(c.mention.Path) {
			if meant, err := l.src.Resolve(path.Join(source.PortableRoot, path.Clean(c.mention.Path))); meant.Exists() || err != nil {
				return decision.MissingImport{}, err
			}
		}
		withheld.Reason = decision.Outside
	case source.Ignored:
		withheld.Reason = decision.Ignored
	case source.Untracked:
		withheld.Reason = decision.Untracked
	case source.NotMarkdown:
		withheld.Reason = decision.NotMarkdown
	}
	// Sharing such a file would not make it load.
	if existsHere := absence == source.Untracked || absence == source.NotMarkdown; existsHere && c.from != nil && !isText(c.path) {
		return decision.RefusedType{}, nil
	}
	return withheld, nil
}

// setBody sets the text that f sends. In a portable view its lines end in LF, and
// its imports lose their "@", so that no other agent follows them.
func (l *Loader) setBody(f *File) error {
	if f.body = f.Text; !l.config.portable() {
		return nil
	}
	var offsets []int
	for _, m := range f.Mentions[:min(len(f.Mentions), maxWalkPaths)] {
		if loses, err := l.shouldDropAtSign(candidate{path: f.ImportPath(m.Path), from: f, mention: m}); err != nil {
			return err
		} else if loses && m.Offset >= 0 {
			offsets = append(offsets, m.Offset)
		}
	}
	if offsets == nil {
		f.body = strings.ReplaceAll(f.Text, "\r", "\n")
		return nil
	}
	slices.Sort(offsets)
	var body strings.Builder
	copied := 0
	for _, offset := range slices.Compact(offsets) {
		body.WriteString(f.Text[copied:offset])
		copied = offset + len("@")
	}
	body.WriteString(f.Text[copied:])
	f.body = strings.ReplaceAll(body.String(), "\r", "\n")
	f.bodyAsWritten = strings.ReplaceAll(f.Text, "\r", "\n")
	return nil
}

// shouldDropAtSign reports whether a mention loads a file, or could load a private one
// in some clone. The answer must be the same in every clone, so it never depends on
// which untracked files this one has.
func (l *Loader) shouldDropAtSign(c candidate) (bool, error) {
	at, err := l.src.Resolve(c.path)
	switch {
	case err != nil:
		return false, err
	case at.Kind == source.File:
		return c.mention.Fault == markdown.None && isText(c.path) && l.inStart(c.path) && l.inStart(at.Path), nil
	case at.Kind != source.Missing:
		return at.Kind == source.Submodule, nil
	case !IsMarkdown(at.Path) && (at.Link || looksLikePath(c.mention.Path)):
		return true, nil
	}
	absence, err := l.absence(c, at)
	return absence == source.Outside || absence == source.Ignored, err
}
