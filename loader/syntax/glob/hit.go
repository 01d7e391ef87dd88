package glob

// A hit is a pattern that matches one step of a path.
type hit struct {
	Match
	negated bool
}

// hits has, in rule order, the last pattern of each rule that matches a step.
type hits []hit

// add records a pattern that comes after all those in hs.
func (hs *hits) add(h hit) {
	if last := len(*hs) - 1; last >= 0 && (*hs)[last].Rule == h.Rule {
		(*hs)[last] = h
	} else {
		*hs = append(*hs, h)
	}
}

// mergeHits merges the lists that pick returns for nodes into one.
func mergeHits(nodes []*node, pick func(*node) hits) hits {
	switch len(nodes) {
	case 0:
		return nil
	case 1:
		return pick(nodes[0])
	}
	a, b := mergeHits(nodes[:len(nodes)/2], pick), mergeHits(nodes[len(nodes)/2:], pick)
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	both := make(hits, 0, len(a)+len(b))
	for len(a) > 0 || len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].before(a[0].Match) {
			a, b = b, a
		}
		both.add(a[0])
		a = a[1:]
	}
	return both
}

func (m Match) before(other Match) bool {
	return m.Rule < other.Rule || m.Rule == other.Rule && m.Pattern < other.Pattern
}

// addTo returns matched together with the rules that hs match, in rule order. It
// never modifies matched, and returns it as it is if there is nothing to add.
func (hs hits) addTo(matched []Match) []Match {
	var all []Match
	copied, next := 0, 0
	for i, h := range hs {
		for next < len(matched) && matched[next].Rule < h.Rule {
			next++
		}
		if h.negated || next < len(matched) && matched[next].Rule == h.Rule {
			continue
		}
		if all == nil {
			all = make([]Match, 0, len(matched)+len(hs)-i)
		}
		all, copied = append(append(all, matched[copied:next]...), h.Match), next
	}
	if all == nil {
		return matched
	}
	return append(all, matched[copied:]...)
}
