// Package diff says how the instructions differ between two forms of a
// repository, and for which files.
//
// Every path of either side is evaluated on both, so a path is reported exactly
// when its prompt differs. What is compared is the text that is sent: an edit
// that Claude Code never sees, such as one to a comment, is no difference. A
// report names no revision, and one of portable sides is safe to share.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/audit"
)

// Comparison is every path, evaluated on both sides.
type Comparison struct {
	snap     *repo.Snapshot
	old, new *side
	paths    []string // Of either side, from the start folder.
	blocks   audit.Blocks
	keyer    *audit.Keyer // For the work that is not done side by side.
	withheld []string
	changed  []string // The paths whose reads add something else,
	groups   []*group // and the same by how.
}

type side struct {
	spec     repo.Spec
	form     *repo.Form
	loader   *loader.Loader
	listing  *audit.Listing
	start    *loader.Result
	reader   *audit.Reader
	keyer    *audit.Keyer
	withheld []string  // What its prompts would draw on but cannot read, from the root.
	batch    []outcome // For the paths that are being compared.
}

// Compare evaluates two forms of the repository. before must be a commit.
func Compare(snap *repo.Snapshot, before, after repo.Spec) (*Comparison, error) {
	c := &Comparison{snap: snap, old: &side{spec: before}, new: &side{spec: after}}
	c.keyer = c.blocks.Keyer()
	if err := c.onBothSides(func(s *side) error { return s.open(snap) }); err != nil {
		return nil, err
	}
	c.paths = union(c.old.listing.Paths, c.new.listing.Paths)
	if err := c.compareReads(); err != nil {
		return nil, err
	}
	if err := c.onBothSides((*side).findWithheld); err != nil {
		return nil, err
	}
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

func (s *side) open(snap *repo.Snapshot) (err error) {
	if s.form, err = snap.Form(s.spec); err != nil {
		return err
	}
	if s.loader, err = s.form.Loader(); err != nil {
		return err
	}
	if s.start, err = s.loader.Start(); err != nil {
		return err
	}
	if s.listing, err = audit.List(s.form); err == nil {
		s.reader, err = s.listing.Reader()
	}
	return cmp.Or(err, s.start.Err())
}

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
func (c *Comparison) LeftOut() ([]string, error) { return c.new.form.AllLeftOut() }

// Submodules returns the submodules of either side that are not read.
func (c *Comparison) Submodules() []string {
	return union(c.old.listing.Submodules, c.new.listing.Submodules)
}
