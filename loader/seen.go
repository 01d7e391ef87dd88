package loader

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// reached maps the printed and the real path of each file that a walk has reached
// to its printed path.
type reached map[string]string

// seenFiles are the files that a walk must not load again. A file and the links to
// it count as one (testdata/cases/symlink-dedup), and on Windows so do its spellings in
// other letter case (testdata/cases/windows/import-letter-case).
type seenFiles struct {
	platform source.Platform
	own      reached
	earlier  []reached
}

func (s seenFiles) add(f *File) {
	s.own[s.platform.Key(f.Path)], s.own[s.platform.Key(f.Real)] = f.Path, f.Path
}

// checkRepeat returns a cause if the file has been reached before, or nil.
func (s seenFiles) checkRepeat(c candidate, resolved string) decision.Cause {
	first := s.firstName(c.path, resolved)
	if first == "" {
		return nil
	}
	for f := c.from; f != nil; f = f.Parent {
		if f.Path == first {
			return decision.Cycle{}
		}
	}
	return decision.Duplicate{Of: first}
}

// firstName returns the name under which a file was first reached, or "".
func (s seenFiles) firstName(names ...string) string {
	for _, name := range names {
		name = s.platform.Key(name)
		if first, ok := s.own[name]; ok {
			return first
		}
		for _, earlier := range s.earlier {
			if first, ok := earlier[name]; ok {
				return first
			}
		}
	}
	return ""
}
