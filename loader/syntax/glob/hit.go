package glob

// A verdict is a pattern that matches one step of a path.
type verdict struct {
	Match
	negated bool
}

// verdicts has, in rule order, the last pattern of each rule to match a step.
type verdicts []verdict

// add records a pattern that comes after all those in vs.
func (vs *verdicts) add(v verdict) {
	if last := len(*vs) - 1; last >= 0 && (*vs)[last].Rule == v.Rule {
		(*vs)[last] = v
	} else {
		*vs = append(*vs, v)
	}
}

// combine returns the verdicts that pick finds in nodes, as one list.
func combine(nodes []*node, pick func(*node) verdicts) verdicts {
	switch len(nodes) {
	case 0:
		return nil
	case 1:
		return pick(nodes[0])
	}
	a, b := combine(nodes[:len(nodes)/2], pick), combine(nodes[len(nodes)/2:], pick)
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	both := make(verdicts, 0, len(a)+len(b))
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

// extend returns matched and the further rules that vs match, in rule order. If
// there are none, it returns matched itself.
func (vs verdicts) extend(matched []Match) []Match {
	var all []Match
	copied, next := 0, 0
	for i, v := range vs {
		for next < len(matched) && matched[next].Rule < v.Rule {
			next++
		}
		if v.negated || next < len(matched) && matched[next].Rule == v.Rule {
			continue
		}
		if all == nil {
			all = make([]Match, 0, len(matched)+len(vs)-i)
		}
		all, copied = append(append(all, matched[copied:next]...), v.Match), next
	}
	if all == nil {
		return matched
	}
	return append(all, matched[copied:]...)
}
