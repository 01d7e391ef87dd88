package diff

import (
	"errors"
	"slices"
)

// findWithheld lists the filtered files and the submodules that some prompt of the
// side would draw on, if their text could be read.
func (s *side) findWithheld() error {
	reachable, err := s.form.Reachable()
	if err != nil {
		return err
	}
	for _, path := range reachable.Withheld() {
		name, err := s.form.Withheld(path)
		if err != nil {
			return err
		}
		s.withheld = append(s.withheld, name)
	}
	slices.Sort(s.withheld)
	s.withheld = slices.Compact(s.withheld)
	return nil
}

// compareWithheld finds what may change a prompt unseen: whatever is withheld and
// differs between the sides, or is drawn on by only one of them.
func (c *Comparison) compareWithheld() error {
	for _, name := range union(c.old.withheld, c.new.withheld) {
		before, oldErr := c.old.form.Version(name)
		after, newErr := c.new.form.Version(name)
		if err := errors.Join(oldErr, newErr); err != nil {
			return err
		}
		if before != after || slices.Contains(c.old.withheld, name) != slices.Contains(c.new.withheld, name) {
			c.withheld = append(c.withheld, name)
		}
	}
	return nil
}

// Withheld returns the filtered files and submodules, from the repository's root,
// that may have changed some prompt in a way that cannot be shown.
func (c *Comparison) Withheld() []string { return c.withheld }
