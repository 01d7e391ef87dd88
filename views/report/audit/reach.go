package audit

import (
	"cmp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Loads is when a text enters the prompt of some file that the repository has. So a
// rule that matches none of them is Never, though a new file could make it load.
type Loads string

// The times, as JSON has them.
const (
	AtStart Loads = "start"
	OnRead  Loads = "on-read"
	Never   Loads = "never"
)

// An Instruction is one instruction file, under one name.
type Instruction struct {
	Path  string // As the prompt has it; see [loader.Loader.Name].
	Real  string // With links resolved.
	Loads Loads
	Files int // Its reach: how many of the listed paths have it in their prompt.
	// Bytes is its [Share] of a prompt. If the loader passes it over, it is the size of Text.
	Bytes int
	// Text is the file's bytes, or "" if they are withheld.
	Text string

	// Versions are the file as it loads, once for each different block and with the
	// largest first. They are nil if the loader passes the file over.
	Versions []*loader.File
	// Decision is why the loader passes it over, if it does.
	Decision loader.Decision
}

// Cost returns the bytes that it adds to the prompts of all files together.
func (i *Instruction) Cost() int { return i.Bytes * i.Files }

// Code returns why it never loads, or "" if it does.
func (i *Instruction) Code() decision.Code {
	switch {
	case i.Loads != Never:
		return ""
	case i.Versions == nil:
		return i.Decision.Code()
	case i.Versions[0].Scoped():
		return decision.CodeUnmatchedRule
	}
	return decision.CodeNotMatched // Its folder has no other file.
}

// Reach is every instruction file of one form, with the paths that it reaches.
type Reach struct {
	Form    *repo.Form
	Loader  *loader.Loader
	Listing *Listing
	Groups  []Group
	// Instructions have the costliest first, and those that never load last.
	Instructions []*Instruction
	// Reachable is what could load, if only for a file that does not exist.
	Reachable *loader.Reachable

	byPath map[string]*Instruction
	counts map[*loader.File]int // How many paths get each version that a read adds.
	// groupsOf has indexes into Groups for the same versions. It is large, and most
	// answers need only the counts.
	groupsOf lazy.Value[map[*loader.File][]int32]
}

// MeasureReach reads every file at and below the start folder. It fails if one of
// them has no prompt.
func MeasureReach(form *repo.Form) (*Reach, error) { return new(Blocks).MeasureReach(form) }

// MeasureReach is [MeasureReach] for one of several forms whose groups' keys are compared.
func (b *Blocks) MeasureReach(form *repo.Form) (*Reach, error) {
	r := &Reach{Form: form, byPath: make(map[string]*Instruction), counts: make(map[*loader.File]int)}
	var err error
	if r.Loader, err = form.Loader(); err != nil {
		return nil, err
	}
	if r.Listing, err = List(form); err != nil {
		return nil, err
	}
	if r.Groups, err = r.Listing.groups(b); err != nil {
		return nil, err
	}
	for _, add := range []func() error{r.addStart, r.addReads, r.addUnreached} {
		if err := add(); err != nil {
			return nil, err
		}
	}
	for _, in := range r.Instructions {
		if in.Versions != nil {
			slices.SortStableFunc(in.Versions, func(a, b *loader.File) int { return Share(b) - Share(a) })
			in.Bytes, in.Files = Share(in.Versions[0]), r.Count(in.Versions...)
		}
	}
	slices.SortFunc(r.Instructions, func(a, b *Instruction) int {
		return cmp.Or(cmp.Compare(b.Cost(), a.Cost()), b.Bytes-a.Bytes, strings.Compare(a.Path, b.Path))
	})
	return r, nil
}

func (r *Reach) addStart() error {
	start, err := r.Loader.Start()
	if err != nil {
		return err
	}
	for _, f := range start.Start {
		r.addVersion(f, AtStart)
	}
	return start.Err()
}

func (r *Reach) addReads() error {
	for _, g := range r.Groups {
		if g.Err != nil {
			return g.Err
		}
		for _, f := range g.Added() {
			count, met := r.counts[f]
			if !met {
				r.addVersion(f, OnRead)
			}
			r.counts[f] = count + len(g.Paths)
		}
	}
	return nil
}

// addUnreached adds the files that are in no prompt: those that wait for a read of
// a file that does not exist, and those that the loader passes over.
func (r *Reach) addUnreached() (err error) {
	if r.Reachable, err = r.Form.Reachable(); err != nil {
		return err
	}
	known := make(map[string]bool) // By real path: a file that loads has no row for its other names.
	for _, in := range r.Instructions {
		known[in.Real] = true
	}
	for _, f := range r.Reachable.Files {
		if !known[f.Real] && r.byPath[f.Path] == nil {
			known[f.Real] = true
			r.addVersion(f, Never)
		}
	}
	for _, d := range r.Reachable.Decisions {
		if d.Subject != decision.Instructions {
			continue
		}
		at, err := r.Form.Source.Resolve(d.Path)
		if err != nil {
			return err
		}
		if at.Kind != source.File || known[at.Path] {
			continue
		}
		in := &Instruction{Path: d.Path, Real: at.Path, Loads: Never, Decision: d}
		if err := in.readPassedOver(r.Form); err != nil {
			return err
		}
		known[in.Real], r.Instructions = true, append(r.Instructions, in)
	}
	return nil
}

func (r *Reach) addVersion(f *loader.File, loads Loads) {
	in := r.byPath[f.Path]
	if in == nil {
		in = &Instruction{Path: f.Path, Real: f.Real, Loads: loads, Text: f.Raw}
		r.byPath[f.Path], r.Instructions = in, append(r.Instructions, in)
	}
	in.Versions = append(in.Versions, f)
}

// Count returns how many paths have at least one of some versions in their prompt.
func (r *Reach) Count(versions ...*loader.File) int {
	if slices.ContainsFunc(versions, loadsAtStart) {
		return len(r.Listing.Paths)
	}
	if len(versions) == 1 {
		return r.counts[versions[0]]
	}
	count := 0
	for _, i := range r.groupsWith(versions) {
		count += len(r.Groups[i].Paths)
	}
	return count
}

// Paths returns the paths that [Reach.Count] counts, sorted. The result may be shared.
func (r *Reach) Paths(versions ...*loader.File) []string {
	if slices.ContainsFunc(versions, loadsAtStart) {
		return r.Listing.Paths
	}
	var paths []string
	for _, i := range r.groupsWith(versions) {
		paths = append(paths, r.Groups[i].Paths...)
	}
	slices.Sort(paths)
	return paths
}

func loadsAtStart(f *loader.File) bool { return !f.OnDemand }

// groupsWith returns the groups that have at least one of some versions.
func (r *Reach) groupsWith(versions []*loader.File) []int32 {
	groupsOf := r.groupsOf.Must(r.indexGroups)
	var groups []int32
	for _, f := range versions {
		groups = append(groups, groupsOf[f]...)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

func (r *Reach) indexGroups() map[*loader.File][]int32 {
	groupsOf := make(map[*loader.File][]int32, len(r.counts))
	for i, g := range r.Groups {
		for _, f := range g.Added() {
			groupsOf[f] = append(groupsOf[f], int32(i))
		}
	}
	return groupsOf
}
