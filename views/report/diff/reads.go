package diff

import (
	"encoding/binary"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// findOutcomes finds the group of each path. The side's audit has those of its own
// files, so only the paths that the other side alone has are read here.
func (s *side) findOutcomes(paths []string, keyer *audit.Keyer) error {
	own := make(map[string]*audit.Group, len(s.Listing.Paths))
	for i, g := range s.Groups {
		for _, path := range g.Paths {
			own[path] = &s.Groups[i]
		}
	}
	s.outcomes = make([]*audit.Group, len(paths))
	for i, path := range paths {
		if s.outcomes[i] = own[path]; s.outcomes[i] != nil {
			continue
		}
		result, err := s.read(path)
		if err != nil {
			return err
		}
		s.outcomes[i] = new(keyer.Group(result))
		s.noteLoaded(result.Added)
	}
	return nil
}

// read fails for a path that has no prompt.
func (s *side) read(path string) (*loader.Result, error) {
	result, err := s.Loader.For(loader.Target{Path: path})
	if err != nil {
		return nil, err
	}
	return result, result.Err()
}

// compareReads groups the paths whose reads add something else on the two sides.
func (c *Comparison) compareReads() {
	byOutcomes := make(map[[2]*audit.Group]*group)
	byChanges := make(map[string]*group)
	for i, path := range c.paths {
		before, after := c.old.outcomes[i], c.new.outcomes[i]
		if before.Key == after.Key {
			continue
		}
		g, compared := byOutcomes[[2]*audit.Group{before, after}]
		if !compared {
			if changes := c.keyer.Changes(before.Added(), after.Added()); len(changes) > 0 {
				key := changeKey(changes, after.Bytes-before.Bytes)
				if g = byChanges[key]; g == nil {
					g = &group{changes: changes, bytes: after.Bytes - before.Bytes}
					byChanges[key], c.groups = g, append(c.groups, g)
				}
			}
			byOutcomes[[2]*audit.Group{before, after}] = g
		}
		if g != nil {
			g.paths, c.changed = append(g.paths, path), append(c.changed, path)
		}
	}
	slices.SortStableFunc(c.groups, func(a, b *group) int { return len(b.paths) - len(a.paths) })
}

// changeKey is equal for identical changes.
func changeKey(changes []audit.Change, bytes int) string {
	key := binary.AppendVarint(nil, int64(bytes))
	for _, c := range changes {
		key = binary.AppendUvarint(key, numberOf(c.Before))
		key = binary.AppendUvarint(key, numberOf(c.After))
	}
	return string(key)
}

// numberOf takes nil for a file that a side does not load.
func numberOf(b *audit.Block) uint64 {
	if b == nil {
		return 0
	}
	return b.Number
}
