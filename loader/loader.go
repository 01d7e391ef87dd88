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
// Package policy decides first what settings, flags and variables add up to, package
// document parses each file, and package block renders it. The files here, from the
// answers down to the details:
//
//	prompt.go, result.go, reachable.go   the answers: for some targets, or for all
//	read.go                              what reading one target adds
//	plan.go, group.go                    what reads in one folder share
//	start.go                             what loads before the first turn
//	agents.go, memory.go, rules.go       AGENTS.md; memory; a folder of rules
//	walk.go, seen.go                     one file with its imports, each loaded once
//	checks.go, external.go               why a file is refused
//	skip.go, decision.go                 recording decisions; which of them stand
//	file.go, documents.go                a file as it loads; its parsed content
//	portable.go, withheld.go             all that differs in a portable view
//	places.go, imports.go                where Claude Code looks; what an import names
//
// A function named checkSomething returns the cause of a refusal, or nil to go on.
package loader

import (
	"errors"
	"fmt"
	"path"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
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
	Cache *document.Cache
}

// cleanPaths cleans the paths that must be absolute. An empty or relative one is an
// error, since it would drop a layer without a word.
func (c *Config) cleanPaths() error {
	var errs []error
	clean := func(field string, p *string) {
		if !path.IsAbs(*p) {
			errs = append(errs, fmt.Errorf("loader: Config.%s must be an absolute path, not %q", field, *p))
		}
		*p = path.Clean(*p)
	}
	clean("Dir", &c.Dir)
	clean("Home", &c.Home)
	clean("ManagedDir", &c.ManagedDir)
	if c.TeamMemory != "" {
		clean("TeamMemory", &c.TeamMemory)
	}
	return errors.Join(errs...)
}

// Loader answers for one start folder over one unchanging source.
type Loader struct {
	src    *source.Resolver
	config Config
	repo   gitdir.Repository
	policy *policy.Policy

	documents lazy.Map[string, *document.Document] // By real path.
	started   lazy.Value[*start]
	plans     lazy.Map[string, *readPlan] // By folder, as spelled.
}

// New reads the settings. It fails if config lacks one of its folders, and where
// Claude Code would refuse to start.
func New(src *source.Resolver, config Config) (*Loader, error) {
	if err := config.cleanPaths(); err != nil {
		return nil, err
	}
	repo, err := config.findRepository(src)
	if err != nil {
		return nil, err
	}
	if config.Cache == nil {
		config.Cache = new(document.Cache)
	}
	l := &Loader{src: src, config: config, repo: repo}
	if l.policy, err = policy.Resolve(src, config.Launch, repo, l.Name); err != nil {
		return nil, err
	}
	if err := l.requireTeamMemory(); err != nil {
		return nil, err
	}
	return l, nil
}

// requireTeamMemory returns an error if --team-memory names no file.
func (l *Loader) requireTeamMemory() error {
	if l.config.TeamMemory == "" {
		return nil
	}
	at, err := l.src.Resolve(l.config.TeamMemory)
	if err == nil && at.Kind != source.File {
		return &policy.FlagError{Flag: "--team-memory", Problem: l.Name(l.config.TeamMemory) + " is not a file"}
	}
	return err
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
