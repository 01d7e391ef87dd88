package loader

// A sieve keeps the decisions that still hold at the end, each once. Several
// walks meet the same file, and one may load what another has passed over.
type sieve struct {
	loaded  map[string]*File // By printed path and by real path.
	decided map[string]bool  // The paths that a read has decided on.
	met     map[subject]bool
}

// subject is what a decision is about: a path, a mention of it, or a pattern in it.
type subject struct {
	path, from, pattern string
	line                int
}

func newSieve(loaded []*File, onRead []Decision) *sieve {
	s := &sieve{make(map[string]*File), make(map[string]bool, len(onRead)), make(map[subject]bool, len(onRead))}
	for _, f := range loaded {
		s.loaded[f.Path] = f
		if s.loaded[f.Real] == nil {
			s.loaded[f.Real] = f
		}
	}
	for _, d := range onRead {
		s.decided[d.Path] = true
	}
	return s
}

// sift appends to kept those of the decisions that hold and are new.
func (s *sieve) sift(kept, decisions []Decision) []Decision {
	for _, d := range decisions {
		about := subject{path: d.Path, pattern: d.Pattern}
		if d.From != nil && d.File == nil {
			about.from, about.line = d.From.Path, d.Line
		}
		if d, holds := s.revise(d); holds && !s.met[about] {
			s.met[about], kept = true, append(kept, d)
		}
	}
	return kept
}

// revise returns a decision as it stands once everything has loaded.
func (s *sieve) revise(d Decision) (revised Decision, holds bool) {
	isAboutTarget := d.Layer == 0
	switch f := s.loaded[d.Path]; {
	case isAboutTarget, d.Code == Cycle, d.Code == SettingsIgnored, d.Code == RelativeExclude, d.Code == UnsupportedExclude:
		return d, true
	case f != nil && f.Path == d.Path:
		return d, false
	case d.Code == Scoped && s.decided[d.Path]:
		return d, false // A read has the last word on a rule that waited for one.
	case f != nil:
		d.Code, d.Other = Duplicate, f.Path
		return d, true
	}
	// One place can be met twice, as ~/.claude is from below the home folder.
	return d, d.Code != Duplicate || d.From != nil || d.Other != d.Path
}
