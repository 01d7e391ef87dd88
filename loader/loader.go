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
// Where to look:
//
//	start.go, folder.go   the places that are read, at the start and on a read
//	walk.go, rules.go     one file with its imports; a folder of rules
//	agents.go, memory.go  AGENTS.md; auto and team memory
//	settings.go           which settings files apply
//	variables.go          the environment, and who may set it
//	policy.go             what settings, flags and variables add up to
//	filter.go, deny.go    excludes; deny rules
//	prompt.go             the exact text
package loader

import (
	"fmt"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// Version is the release of Claude Code that the loader matches.
const Version = "2.1.358"

// Config is how Claude Code is started. Paths are in the form of package source.
type Config struct {
	Dir        string // The start folder.
	Home       string
	ManagedDir string
	Env        map[string]string

	Without  Sources  // What --setting-sources leaves out.
	Settings string   // --settings: inline JSON, or a path from Dir.
	AddDirs  []string // --add-dir, from Dir.

	AllowExternal bool   // Act as if external imports were approved.
	DiskOrder     bool   // Take rules in the source's order, not by name.
	TeamMemory    string // A file to load as team memory.

	// Confinement makes the result portable. See [PortableConfig].
	Confinement Confinement
	// Cache, if not nil, shares parsed files between loaders.
	Cache *Cache
}

// PrivateFolders returns where the user's and the organisation's files are kept.
func (c Config) PrivateFolders() []string {
	folders := []string{source.Child(c.Home, DotClaude), c.ManagedDir}
	if dir := c.Env[envConfigDir]; dir != "" {
		folders = append(folders, source.Abs(c.Dir, source.FromNative(dir)))
	}
	return folders
}

// Sources is a set of the names that --setting-sources takes.
type Sources struct{ User, Project, Local bool }

// ParseSources returns the sources that a value of --setting-sources leaves out.
func ParseSources(list string) (without Sources, err error) {
	without = Sources{true, true, true}
	for name := range strings.SplitSeq(list, ",") {
		switch name = strings.TrimSpace(name); name {
		case "user":
			without.User = false
		case "project":
			without.Project = false
		case "local":
			without.Local = false
		case "":
		default:
			return without, fmt.Errorf("unknown source %q: use user, project or local", name)
		}
	}
	return without, nil
}

func (s Sources) has(layer decision.Layer) bool {
	return layer == decision.User && s.User || layer == decision.Project && s.Project || layer == decision.Local && s.Local
}

// FlagError reports a flag whose value cannot be used.
type FlagError struct{ Flag, Problem string }

func (e *FlagError) Error() string { return e.Flag + ": " + e.Problem }

// Loader answers for one start folder over one unchanging source.
type Loader struct {
	src    *source.Resolver
	config Config
	repo   gitdir.Repository
	*policy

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
	if err := l.readPolicy(); err != nil {
		return nil, err
	}
	return l, nil
}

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
		return l.configDir
	case decision.AutoMem:
		return l.memoryDir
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
