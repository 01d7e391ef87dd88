package loader

import (
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// A readPlan is what reading a file in one folder adds, with only the file's name
// left open. It is derived from the parent folder's plan, and shares its groups.
//
// A read adds, in this order and with no file twice (testdata/cases/nested-order):
//
//  1. the managed and the user's scoped rules;
//  2. the files of each folder below the start folder, down to the target;
//  3. the scoped rules of each folder from the top down to the start folder.
//
// The nested AGENTS.md files follow (testdata/cases/agents-nested).
type readPlan struct {
	loader *Loader
	start  *start
	dir    string // As spelled.
	// matchedAs is dir as patterns see it, which is without any .claude/worktrees/NAME.
	matchedAs string

	groups        []groupMatcher
	ancestorsFrom int        // The index in groups of the first of the rules under 3 above.
	agents        *fileGroup // Nil unless this folder or one above has an AGENTS.md.
}

// plan returns the plan for a folder, which is taken as spelled and need not exist.
func (l *Loader) plan(dir string) (*readPlan, error) {
	return l.plans.Get(dir, func() (*readPlan, error) {
		if dir == l.Dir() {
			return l.startFolderPlan()
		}
		parentDir, name := source.Split(dir)
		inside := source.Within(l.Dir(), dir)
		if !inside {
			parentDir = l.Dir()
		}
		parent, err := l.plan(parentDir)
		switch {
		case err != nil:
			return nil, err
		case !inside:
			return parent.forOutsideFolder(dir), nil
		}
		return parent.subfolder(name)
	})
}

func (l *Loader) startFolderPlan() (*readPlan, error) {
	s, err := l.start()
	p := &readPlan{loader: l, start: s, dir: l.Dir(), matchedAs: l.Dir()}
	if err != nil || l.policy.ReadsOff != nil {
		return p, err
	}
	if err := p.addRules(l.managedRules(), l.userRules()); err != nil {
		return nil, err
	}
	p.ancestorsFrom = len(p.groups)
	return p, p.addAncestralRules()
}

// forOutsideFolder derives, from the start folder's plan, that of a folder outside it.
// Only an ancestor's rules can match there (testdata/cases/adddir-without-env).
func (p *readPlan) forOutsideFolder(dir string) *readPlan {
	outside := &readPlan{loader: p.loader, start: p.start, dir: dir}
	for _, g := range p.groups {
		outside.groups = append(outside.groups, g.matcherIn(dir))
	}
	return outside
}

// subfolder derives the plan of the subfolder of the given name.
func (p *readPlan) subfolder(name string) (*readPlan, error) {
	l, sub := p.loader, *p
	sub.dir = source.Child(p.dir, name)
	if l.policy.ReadsOff != nil {
		return &sub, nil
	}
	mayHaveClaude, mayHaveAgents, err := l.instructionNamesIn(sub.dir)
	if err != nil {
		return nil, err
	}
	// A CLAUDE.md can displace an AGENTS.md further up (testdata/cases/agents-nested-same-text).
	if mayHaveAgents || mayHaveClaude && p.agents != nil {
		if sub.agents, err = l.agentsGroup(p.start, sub.dir); err != nil {
			return nil, err
		}
	}
	// The three folders of .claude/worktrees/NAME are as if not in the path
	// (testdata/cases/worktree-read-from-main).
	if host, ok := strings.CutSuffix(p.dir, "/.claude/worktrees"); ok && source.Within(l.Dir(), host) {
		outer, err := l.plan(host)
		if err != nil {
			return nil, err
		}
		sub.groups, sub.ancestorsFrom, sub.matchedAs = outer.groups, outer.ancestorsFrom, outer.matchedAs
		return &sub, nil
	}
	sub.groups, sub.matchedAs = inSubfolder(p.groups, name), source.Child(p.matchedAs, name)
	if mayHaveClaude {
		return &sub, sub.addOwnFiles()
	}
	return &sub, nil
}

// instructionNamesIn reports whether dir may have CLAUDE files or rules, and whether
// it may have an AGENTS.md. Most folders have neither, and need no walk.
func (l *Loader) instructionNamesIn(dir string) (claude, agents bool, err error) {
	at, err := l.src.Resolve(dir)
	if at.Kind != source.Dir {
		return false, false, err
	}
	for _, name := range [...]string{ClaudeName, LocalName, AgentsName, DotClaude} {
		kind, err := l.src.Lstat(source.Child(at.Path, name))
		if err != nil {
			return false, false, err
		}
		if kind != source.Missing {
			claude = claude || name != AgentsName
			agents = agents || name == AgentsName || name == DotClaude
		}
	}
	return claude, agents, nil
}

// addOwnFiles adds the folder's own group, ahead of the ancestors' rules. If it
// takes one of their files (testdata/cases/nested-linked-rules), they are walked again.
func (p *readPlan) addOwnFiles() error {
	own, err := p.loader.nestedGroup(p.start, p.dir, p.groups[:p.ancestorsFrom])
	if err != nil || own.empty() {
		return err
	}
	p.groups = slices.Insert(p.groups, p.ancestorsFrom, own.matcherIn(p.dir))
	p.ancestorsFrom++
	if !slices.ContainsFunc(p.groups[p.ancestorsFrom:], func(g groupMatcher) bool { return own.overlaps(g.fileGroup) }) {
		return nil
	}
	p.groups = p.groups[:p.ancestorsFrom]
	return p.addAncestralRules()
}

func (p *readPlan) addAncestralRules() error {
	for _, dir := range p.loader.ancestry() {
		if err := p.addRules(projectRules(dir)); err != nil {
			return err
		}
	}
	return nil
}

func (p *readPlan) addRules(folders ...candidate) error {
	for _, rules := range folders {
		g, err := p.loader.rulesGroup(p.start, rules, p.groups)
		if err != nil {
			return err
		}
		if !g.empty() {
			p.groups = append(p.groups, g.matcherIn(p.matchedAs))
		}
	}
	return nil
}

// allGroups yields the plan's groups in order. A nil plan has none.
func (p *readPlan) allGroups(yield func(groupMatcher) bool) {
	if p == nil {
		return
	}
	for _, g := range p.groups {
		if !yield(g) {
			return
		}
	}
	if p.agents != nil {
		yield(groupMatcher{fileGroup: p.agents})
	}
}
