package audit

import (
	"cmp"
	"slices"

	"claudemdfs/loader"
)

// Verb is what happened to an instruction file between two prompts.
type Verb string

// The verbs, as JSON has them.
const (
	Gained    Verb = "gained"
	Lost      Verb = "lost"
	Edited    Verb = "edited"
	Reordered Verb = "reordered"
)

// A Change is one instruction file's part in the difference between two prompts.
// A side that does not load it is nil.
type Change struct{ Before, After *Block }

// Verb returns the kind of change.
func (c Change) Verb() Verb {
	switch {
	case c.Before == nil:
		return Gained
	case c.After == nil:
		return Lost
	case c.Before != c.After:
		return Edited
	}
	return Reordered
}

// File returns the file from the new side or, if that has lost it, from the old.
func (c Change) File() *loader.File { return cmp.Or(c.After, c.Before).File }

// Bytes returns what the prompt grows by.
func (c Change) Bytes() int { return c.After.share() - c.Before.share() }

// share takes nil for a file that a side does not load.
func (b *Block) share() int {
	if b == nil {
		return 0
	}
	return Share(b.File)
}

// A ChangeSummary is a change without the text, as JSON has it.
type ChangeSummary struct {
	Name  string `json:"file_path"`
	Verb  Verb   `json:"change"`
	Bytes int    `json:"bytes_delta"`
}

// Summarize names the file of each change as l prints it. The result is never nil.
func Summarize(l *loader.Loader, changes []Change) []ChangeSummary {
	summaries := make([]ChangeSummary, len(changes))
	for i, c := range changes {
		summaries[i] = ChangeSummary{l.Name(c.File().Path), c.Verb(), c.Bytes()}
	}
	return summaries
}

// Changes returns what turns one list of files into another, in load order and
// with the lost files first.
func (k *Keyer) Changes(before, after []*loader.File) []Change {
	for len(before) > 0 && len(after) > 0 && k.Block(before[0]) == k.Block(after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && k.Block(before[len(before)-1]) == k.Block(after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	// A path comes twice in one prompt only under different headings.
	unmatched := make(map[string]*Block, len(after))
	for _, f := range after {
		unmatched[f.Path] = k.Block(f)
	}
	var changes, kept []Change
	was := make(map[*Block]*Block, len(before))
	for _, f := range before {
		pair := Change{k.Block(f), unmatched[f.Path]}
		if pair.After == nil {
			changes = append(changes, pair)
			continue
		}
		delete(unmatched, f.Path)
		was[pair.After] = pair.Before
		kept = append(kept, pair)
	}
	for _, f := range after {
		pair := Change{was[k.Block(f)], k.Block(f)}
		if pair.Before != pair.After {
			changes = append(changes, pair)
		}
		// kept has the old order, so a file that is not next in it has changed places.
		if pair.Before != nil && len(kept) > 0 {
			if kept[0] != pair {
				changes = append(changes, Change{pair.After, pair.After})
			}
			kept = kept[1:]
		}
	}
	return slices.Clip(changes)
}
