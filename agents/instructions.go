package agents

import (
	"cmp"
	"hash/fnv"
	"io"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/block"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// sums identify a text, whichever file holds it. An agent loads a file as it is on disk,
// and we send it without frontmatter and comments, so a match of either form counts.
type sums struct {
	Text uint64 `json:"t"`
	Raw  uint64 `json:"r"`
}

func (s sums) equal(other sums) bool {
	return s.Text == other.Text || s.Raw == other.Raw || s.Text == other.Raw || s.Raw == other.Text
}

func digest(text string) uint64 {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, text) // A hash takes any write.
	return hash.Sum64()
}

// textDigest ignores line ends and the white space around a text.
func textDigest(text string) uint64 {
	return digest(strings.ReplaceAll(jstext.Trim(text), "\r\n", "\n"))
}

func sumsOf(f *loader.File) sums {
	if f.UnsafeLink { // It has a notice in place of bytes.
		return sumsOfRaw(f.Path)
	}
	return sums{textDigest(f.Text), textDigest(f.Raw)}
}

// sumsOfRaw is for a file that an agent has loaded by itself.
func sumsOfRaw(text string) sums { return sums{textDigest(text), textDigest(text)} }

// instruction is one file's text for a model.
type instruction struct {
	sums
	file   string // Its real path on disk.
	text   string // With its heading.
	target string // The first path that needs it, or "" if the start does.

	loaded *loader.File
	view   *view
}

// needs returns the instructions for the start and for some paths, in order and without
// copies, less those that the model has.
func (s *session) needs(paths []string, has func(sums) bool) ([]instruction, error) {
	var needed []instruction
	for _, v := range s.viewsFor(paths) {
		if s.agent.ownFiles && len(v.targets) == 0 || s.Outlines[v.dir].needsNothing(v.targets, has) {
			continue
		}
		all, err := s.load(v)
		if err != nil {
			return nil, err
		}
		for _, in := range all {
			if !has(in.sums) && !slices.ContainsFunc(needed, func(other instruction) bool { return other.equal(in.sums) }) {
				needed = append(needed, in)
			}
		}
	}
	return needed, nil
}

// load asks the loader about a view, and renews the view's outline.
func (s *session) load(v *view) (all []instruction, err error) {
	store, opened := s.stores[v.dir]
	if !opened {
		options, err := s.machine.Options(v.dir, s.place.Flags)
		if err != nil {
			return nil, err
		}
		options.Record = true
		store = repo.NewStore(options)
		s.stores[v.dir] = store
	}
	s.Request.Current = false
	err = store.Use(func(snap *repo.Snapshot) error {
		form, err := snap.Form(repo.Spec{Portable: !s.whole()})
		if err != nil {
			return err
		}
		v.formDir = form.Dir
		if form.Portable {
			if err := v.spellAsGit(snap); err != nil {
				return err
			}
		}
		if all, err = s.instructionsIn(form, v); err != nil {
			return err
		}
		s.Outlines[v.dir], err = s.newOutline(form, v, all)
		return err
	})
	return all, err
}

func (s *session) instructionsIn(form *repo.Form, v *view) ([]instruction, error) {
	var all []instruction
	included := make(map[string]bool)
	include := func(files []*loader.File, target string) {
		for _, f := range files {
			if !included[f.Path] {
				included[f.Path] = true
				all = append(all, instruction{sumsOf(f), v.onDisk(f.Real), wholeText(form, f), target, f, v})
			}
		}
	}
	load := func(targets ...loader.Target) (*loader.Result, error) {
		result, err := form.Load(targets...)
		if err != nil {
			return nil, err
		}
		return result, result.Err()
	}
	if !s.agent.ownFiles { // Claude Code has its start.
		var startFolder []loader.Target
		if v.isStart && s.place.dir != v.dir {
			startFolder = []loader.Target{{Path: form.Locate(s.place.dir), Folder: true}}
		}
		result, err := load(startFolder...)
		if err != nil {
			return nil, err
		}
		include(result.Files(), "")
	}
	for _, t := range v.targets {
		result, err := load(loader.Target{Path: form.Locate(t.path), Regular: t.plain})
		if err != nil {
			return nil, err
		}
		include(result.Added, t.given)
	}
	return all, nil
}

// wholeText returns a file's block, but never cut as Claude Code cuts what a read adds.
func wholeText(form *repo.Form, f *loader.File) string {
	if f.OnDemand && f.Cut() {
		l, _ := form.Loader() // It has just loaded f.
		return block.AgentsOnDemand(l.Name(f.Path), f.Body()).Text
	}
	return block.TrimEnd(f.Block())
}

// holdOwn notes a file that the agent has loaded by itself at its start, unless it is blank.
// If that is a prompt.md, linked there by the user, each instruction in it counts.
func (s *session) holdOwn(path, text string) error {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	s.hold(s.realPath(path), sumsOfRaw(text), viaAgent)
	if !strings.HasPrefix(text, loader.StartPreamble) {
		return nil
	}
	lacking, err := s.needs(nil, s.wasSent)
	for _, in := range lacking {
		if strings.Contains(text, in.text) {
			s.hold(in.file, in.sums, viaAgent)
		}
	}
	return err
}

// realPath resolves the links in a path, if it can.
func (s *session) realPath(path string) string {
	at, _ := s.disk.Resolve(path)
	return cmp.Or(at.Path, path)
}

// foldersToStart lists the folders from the git root down to the start folder, which is
// where the agents look for files of their own.
func (p place) foldersToStart() []string {
	return append([]string{p.inner}, source.Descend(p.inner, p.dir)...)
}
