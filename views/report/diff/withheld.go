package diff

import (
	"errors"
	"slices"
)

// withheld lists the filtered files and the submodules that some prompt of the side
// would draw on, if their text could be read.
func (s *side) withheld() ([]string, error) {
	var names []string
	for _, path := range s.Reachable.Withheld() {
		name, err := s.Form.Withheld(path)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// compareWithheld finds what may change a prompt unseen: whatever is withheld and
// differs between the sides, or is drawn on by only one of them.
func (c *Comparison) compareWithheld() error {
	inOld, oldErr := c.old.withheld()
	inNew, newErr := c.new.withheld()
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	for _, name := range union(inOld, inNew) {
		before, oldErr := c.old.Form.Version(name)
		after, newErr := c.new.Form.Version(name)
		if err := errors.Join(oldErr, newErr); err != nil {
			return err
		}
		if before != after || slices.Contains(inOld, name) != slices.Contains(inNew, name) {
			c.withheld = append(c.withheld, name)
		}
	}
	return nil
}

// Withheld returns the filtered files and submodules, from the repository's root,
// that may have changed some prompt in a way that cannot be shown.
func (c *Comparison) Withheld() []string { return c.withheld }
