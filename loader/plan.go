package loader

import (
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// Folder is what reading a file in one folder adds, with only the file's name
// left open. It is derived from its parent, and shares whatever is the same.
//
// A read adds, in this order and with one seen set: the managed and user scoped
// rules; the files of each folder below the start folder, down to the target;
// and the scoped rules of each folder from the top down to the start folder.
// Nested AGENTS.md files follow.
type Folder struct {
	loader *Loader
	start  *start
	path   string

	steps  []cursor
	nested int   // How many of steps come before the ancestors' rules.
	agents *step // Nil while no folder on the way has an AGENTS.md.

	// matched is path as the rules above see it, less any .claude/worktrees/NAME.
	matched string
}

// Folder returns what reads in dir add. dir is as spelled, and need not exist.
func (l *Loader) Folder(dir string) (*Folder, error) {
	return l.folders.Get(dir, func() (*Folder, error) {
		if dir == l.Dir() {
			return l.startFolder()
		}
		if !source.Within(l.Dir(), dir) {
			return l.outsideFolder(dir)
		}
		above, name := source.Split(dir)
		parent, err := l.Folder(above)
		if err != nil {
			return nil, err
		}
		return parent.sub(name)
	})
}

func (l *Loader) startFolder() (*Folder, error) {
	s, err := l.start()
	f := &Folder{loader: l, start: s, path: l.Dir(), matched: l.Dir()}
	if err != nil || l.policy.ReadsOff != nil {
		return f, err
	}
	if err := f.addRules(l.managedRules(), l.userRules()); err != nil {
		return nil, err
	}
	f.nested = len(f.steps)
	return f, f.addAncestors()
}

func (f *Folder) addAncestors() error {
	var places []candidate
	for _, dir := range f.loader.ancestry() {
		places = append(places, projectRules(dir))
	}
	return f.addRules(places...)
}

func (f *Folder) addRules(places ...candidate) error {
	for _, rules := range places {
		s, err := f.loader.rulesStep(f.start, rules, f.steps)
		if err != nil {
			return err
		}
		if !s.empty() {
			f.steps = append(f.steps, s.at(f.matched))
		}
	}
	return nil
}

// outsideFolder is a folder outside the start folder, where only an ancestor's
// rules can match.
func (l *Loader) outsideFolder(dir string) (*Folder, error) {
	inside, err := l.Folder(l.Dir())
	if err != nil {
		return nil, err
	}
	f := &Folder{loader: l, start: inside.start, path: dir}
	for _, c := range inside.steps {
		f.steps = append(f.steps, c.at(dir))
	}
	return f, nil
}

func (f *Folder) sub(name string) (*Folder, error) {
	l, sub := f.loader, *f
	sub.path = source.Child(f.path, name)
	if l.policy.ReadsOff != nil {
		return &sub, nil
	}
	holds, err := l.holds(sub.path)
	if err != nil {
		return nil, err
	}
	if holds.agents || holds.claude && f.agents != nil {
		if sub.agents, err = l.nestedAgents(f.start, sub.path); err != nil {
			return nil, err
		}
	}
	// Under .claude/worktrees/NAME, those three folders are as if not in the path.
	if host, ok := strings.CutSuffix(f.path, "/.claude/worktrees"); ok && source.Within(l.Dir(), host) {
		outer, err := l.Folder(host)
		if err != nil {
			return nil, err
		}
		sub.steps, sub.nested, sub.matched = outer.steps, outer.nested, outer.matched
		return &sub, nil
	}
	sub.steps, sub.matched = enter(f.steps, name), source.Child(f.matched, name)
	if holds.claude {
		return &sub, sub.addOwnFiles()
	}
	return &sub, nil
}

// addOwnFiles adds the folder's own step, ahead of the ancestors' rules. Those
// are visited again only if it has reached one of their files first.
func (f *Folder) addOwnFiles() error {
	own, err := f.loader.nestedStep(f.start, f.path, f.steps[:f.nested])
	if err != nil || own.empty() {
		return err
	}
	f.steps = slices.Insert(f.steps, f.nested, own.at(f.path))
	f.nested++
	if !slices.ContainsFunc(f.steps[f.nested:], func(c cursor) bool { return own.overlaps(c.step) }) {
		return nil
	}
	f.steps = f.steps[:f.nested]
	return f.addAncestors()
}

// holdings is which kinds of instruction file a folder may have.
type holdings struct{ claude, agents bool }

// holds spares most folders a walk, since they have none of the four names.
func (l *Loader) holds(dir string) (h holdings, err error) {
	at, err := l.src.Resolve(dir)
	if at.Kind != source.Dir {
		return h, err
	}
	for _, name := range [...]string{ClaudeName, LocalName, AgentsName, DotClaude} {
		kind, err := l.src.Lstat(source.Child(at.Path, name))
		if err != nil {
			return h, err
		}
		if kind != source.Missing {
			h.claude = h.claude || name != AgentsName
			h.agents = h.agents || name == AgentsName || name == DotClaude
		}
	}
	return h, nil
}

// allSteps yields the folder's steps in order.
func (f *Folder) allSteps(yield func(cursor) bool) {
	for _, c := range f.steps {
		if !yield(c) {
			return
		}
	}
	if f.agents != nil {
		yield(cursor{step: f.agents})
	}
}
