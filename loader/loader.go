// Package loader works out which instructions Claude Code loads, in what order
// and with what text. It mirrors Claude Code [Version], as observed from
// outside; the cases in testdata are the evidence for each quirk.
//
// A [Loader] reads only through a [source.Source] that does not change, and
// never touches the operating system, the environment or a clock. It is safe
// for concurrent use, and nothing that it returns is modified afterwards.
//
// Whatever is wrong with a user's files is a [Decision], recorded where it is
// made. An error means that there is no answer: the source failed, or Claude
// Code itself would refuse to start.
//
// Package policy decides first what settings, flags and variables add up to. The rest
// is here:
//
//	start.go, folder.go   the places that are read, at the start and on a read
//	walk.go, rules.go     one file with its imports; a folder of rules
//	agents.go, memory.go  AGENTS.md; auto and team memory
//	prompt.go             the exact text
package loader

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// Version is the release of Claude Code that the loader matches.
const Version = "2.1.358"

// Config is how Claude Code is started, and what claudemdfs adds to that.
type Config struct {
	policy.Launch

	DiskOrder  bool   // Take rules in the source's order, not by name.
	TeamMemory string // A file to load as team memory.

	// Confinement makes the result portable. See [PortableConfig].
	Confinement Confinement
	// Cache, if not nil, shares parsed files between loaders.
	Cache *Cache
}

// Loader answers for one start folder over one unchanging source.
type Loader struct {
	src    *source.Resolver
	config Config
	repo   gitdir.Repository
	policy *policy.Policy

	documents lazy.Map[string, *Document] // By real path.
	started   lazy.Value[*start]
	folders   lazy.Map[string, *Folder] // By path as spelled.
}

// New reads the settings. It fails where Claude Code would refuse to start.
func New(src *source.Resolver, config Config) (*Loader, error) {
	repo, err := config.findRepository(src)
	if err != nil {
		return nil, err
	}
	if config.Cache == nil {
		config.Cache = new(Cache)
	}
	l := &Loader{src: src, config: config, repo: repo}
	if l.policy, err = policy.Resolve(src, config.Launch, repo, l.Name); err != nil {
		return nil, err
	}
	return l, l.checkTeamMemory()
}

// Policy returns what the settings, flags and variables add up to.
func (l *Loader) Policy() *policy.Policy { return l.policy }

// Config returns what the loader was made with.
func (l *Loader) Config() Config { return l.config }

// Dir returns the start folder, with links resolved.
func (l *Loader) Dir() string { return l.repo.Dir }

// Root returns the folder that a layer's files are named from.
func (l *Loader) Root(layer decision.Layer) string {
	switch layer {
	case decision.Managed:
		return l.config.ManagedDir
	case decision.User:
		return l.policy.ConfigDir
	case decision.AutoMem:
		return l.policy.MemoryDir
	case decision.TeamMem:
		dir, _ := source.Split(l.config.TeamMemory)
		return dir
	default:
		return l.repo.Root
	}
}

// Start returns what loads when Claude Code starts.
func (l *Loader) Start() (*Result, error) {
	s, err := l.start()
	if err != nil {
		return nil, err
	}
	return &Result{Start: s.files, start: s}, nil
}
