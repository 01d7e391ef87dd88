package diff

import (
	"encoding/binary"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// batchSize is how many paths both sides read before they are compared and let go.
const batchSize = 2048

// outcome is what reading a path loads on one side.
type outcome struct {
	*loader.Result
	added audit.Key
}

// compareReads reads every path on both sides, and groups those that differ.
func (c *Comparison) compareReads() error {
	c.old.keyer, c.new.keyer = c.blocks.Keyer(), c.blocks.Keyer()
	byKeys, byChange := make(map[[2]audit.Key]*group), make(map[string]*group)
	for paths := range slices.Chunk(c.paths, batchSize) {
		if err := c.onBothSides(func(s *side) error { return s.readBatch(paths) }); err != nil {
			return err
		}
		for i, path := range paths {
			a, b := c.old.batch[i], c.new.batch[i]
			if a.added == b.added {
				continue
			}
			keys := [2]audit.Key{a.added, b.added}
			if byKeys[keys] == nil {
				before, after, err := sizes(a.Result, b.Result)
				if err != nil {
					return err
				}
				g := &group{changes: c.keyer.Changes(a.Added, b.Added), bytes: after - before}
				change := changeKey(g.changes, g.bytes)
				if byChange[change] == nil {
					byChange[change], c.groups = g, append(c.groups, g)
				}
				byKeys[keys] = byChange[change]
			}
			byKeys[keys].paths, c.changed = append(byKeys[keys].paths, path), append(c.changed, path)
		}
	}
	slices.SortStableFunc(c.groups, func(a, b *group) int { return len(b.paths) - len(a.paths) })
	return nil
}

func (s *side) readBatch(paths []string) error {
	s.batch = s.batch[:0]
	for _, path := range paths {
		result, err := s.read(path)
		if err != nil {
			return err
		}
		s.batch = append(s.batch, outcome{result, s.keyer.Key(result.Added)})
	}
	return nil
}

// read fails for a path that has no prompt.
func (s *side) read(path string) (*loader.Result, error) {
	result, err := s.reader.Read(path)
	if err != nil {
		return nil, err
	}
	return result, result.Err()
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
