// Package diff says how the instructions differ between two forms of a
// repository, and for which files.
//
// Every path of either side is evaluated on both, so a path is reported exactly
// when its prompt differs. What is compared is the text that is sent: an edit
// that Claude Code never sees, such as one to a comment, is no difference. A
// report names no revision, and one of portable sides is safe to share.
package diff

import (
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/audit"
)

// Comparison is every path, evaluated on both sides.
type Comparison struct {
	old, new *side
	keyer    *audit.Keyer // Tells which files of the two sides give the same text.

	paths    []string // Of either side, from the start folder.
	changed  []string // Those whose reads add something else,
	groups   []*group // and the same by what changes.
	withheld []string // See [Comparison.Withheld].
}

// side is one of the two forms, audited.
type side struct {
	*audit.Reach
	spec  repo.Spec
	start *loader.Result

	instructions map[string]*audit.Instruction // By path, with those that never load.
	loaded       map[string]*loader.File       // Those in the prompt of some compared path.
	outcomes     []*audit.Group                // For each of the compared paths.
}

// Compare evaluates two forms of the repository. before must be a commit.
func Compare(snap *repo.Snapshot, before, after repo.Spec) (*Comparison, error) {
	c := &Comparison{old: &side{spec: before}, new: &side{spec: after}, keyer: new(audit.Blocks).Keyer()}
	// The sides fill these at once, so their files are in no fixed order, unlike the keyer's.
	blocks := new(audit.Blocks)
	if err := c.onBothSides(func(s *side) error { return s.open(snap, blocks) }); err != nil {
		return nil, err
	}
	c.paths = union(c.old.Listing.Paths, c.new.Listing.Paths)
	if err := c.onBothSides(func(s *side) error { return s.findOutcomes(c.paths, blocks.Keyer()) }); err != nil {
		return nil, err
	}
	c.compareReads()
	return c, c.compareWithheld()
}

func (c *Comparison) onBothSides(do func(*side) error) error {
	var old errgroup.Group
	old.Go(func() error { return do(c.old) })
	newErr := do(c.new)
	if err := old.Wait(); err != nil {
		return fmt.Errorf("on the old side: %w", err)
	}
	if newErr != nil {
		return fmt.Errorf("on the new side: %w", newErr)
	}
	return nil
}

func (s *side) open(snap *repo.Snapshot, blocks *audit.Blocks) error {
	form, err := snap.Form(s.spec)
	if err != nil {
		return err
	}
	if s.Reach, err = blocks.MeasureReach(form); err != nil {
		return err
	}
	s.instructions, s.loaded = make(map[string]*audit.Instruction), make(map[string]*loader.File)
	for _, in := range s.Instructions {
		if s.instructions[in.Path] = in; in.Loads != audit.Never {
			s.noteLoaded(in.Versions)
		}
	}
	s.start, err = s.Loader.Start()
	return err
}

func (s *side) noteLoaded(files []*loader.File) {
	for _, f := range files {
		if s.loaded[f.Path] == nil {
			s.loaded[f.Path] = f
		}
	}
}

// name returns a path as the prompts print it, which is alike on both sides.
func (c *Comparison) name(path string) string { return c.new.Loader.Name(path) }

// union merges two sorted lists.
func union(a, b []string) []string {
	merged := make([]string, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		next := min(a[0], b[0])
		merged = append(merged, next)
		if a[0] == next {
			a = a[1:]
		}
		if b[0] == next {
			b = b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// StartDiffers reports whether the start prompt differs, and with it every other.
func (c *Comparison) StartDiffers() bool {
	return !slices.EqualFunc(c.old.start.Start, c.new.start.Start, func(a, b *loader.File) bool { return c.keyer.Block(a) == c.keyer.Block(b) })
}

// Paths returns the paths whose prompts differ, sorted.
func (c *Comparison) Paths() []string {
	if c.StartDiffers() {
		return c.paths
	}
	return c.changed
}

// LeftOut returns the untracked instruction files that the new side leaves out.
func (c *Comparison) LeftOut() ([]string, error) { return c.new.Form.AllLeftOut() }

// Submodules returns the submodules of either side that are not read.
func (c *Comparison) Submodules() []string {
	return union(c.old.Listing.Submodules, c.new.Listing.Submodules)
}
