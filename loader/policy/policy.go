// Package policy works out what Claude Code's flags, environment variables and
// settings files add up to: where the user's files are, what is switched off, and
// which files are excluded or denied.
//
// [Resolve] reads all that it needs and returns a [Policy], which never changes and
// never reads again. The package knows nothing of instruction files or of the order
// in which they load.
package policy

import (
	"errors"
	"path"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// Policy is what one start of Claude Code has decided before it looks for
// instructions. It is safe for concurrent use, and its fields must not be changed.
type Policy struct {
	// RealHome is the home folder, with links resolved.
	RealHome string
	// ConfigDir holds the user's files. It is ~/.claude unless a variable moves it.
	ConfigDir string
	// RelativeConfigDir is that variable's value if it is a relative path, or "".
	RelativeConfigDir string
	// MemoryDir holds auto memory.
	MemoryDir string
	// AddDirs are the folders of --add-dir.
	AddDirs []string

	// StateFile is .claude.json, which keeps the user's approvals for each project.
	// ProjectKey is this project's key in it.
	StateFile, ProjectKey string
	// ExternalApproved lets imports from outside the start folder load.
	ExternalApproved bool

	// Each of these is nil, or else the cause that switches one part off.
	AllOff        decision.Cause // Everything.
	ReadsOff      decision.Cause // What a read would add.
	AutoMemoryOff decision.Cause // MEMORY.md.
	AddDirsOff    decision.Cause // The instructions in AddDirs.
	// HomeProjectOff is why ~/.claude is not read as a parent folder's .claude.
	HomeProjectOff decision.Cause

	// Agents says when AGENTS.md files load.
	Agents AgentsMode
	// ManagedText is the claudeMd key of the managed settings.
	ManagedText string
	// HasPolicyHelper is true if the managed settings name a program that supplies more
	// settings. claudemdfs never runs it.
	HasPolicyHelper bool
	// OutputStyle names the style whose text Claude Code adds to each request, or is "".
	OutputStyle string
	// SmallContext is true if the context window is limited to 200,000 tokens.
	SmallContext bool

	// Excludes are the patterns of claudeMdExcludes that are in force.
	Excludes []Exclude
	// Decisions are about settings files and patterns that have no effect.
	Decisions []decision.Decision

	platform    source.Platform
	workingDirs []string // Each as spelled, and with links resolved.
	denyLists   []*denyList
}

// resolver holds what [Resolve] is given, and what it has read so far.
type resolver struct {
	Launch
	src  *source.Resolver
	repo gitdir.Repository
	name func(path string) string

	env       variables
	files     []settingsFile // From weakest to strongest.
	decisions []decision.Decision
}

// Resolve returns the policy of a start in repo.Dir. name says how an error shows a
// path. An error means that the source failed, that a flag is wrong ([*FlagError]),
// or that Claude Code would refuse to start.
func Resolve(src *source.Resolver, launch Launch, repo gitdir.Repository, name func(path string) string) (*Policy, error) {
	r := &resolver{Launch: launch, src: src, repo: repo, name: name, env: newVariables(launch)}
	home, err := src.Resolve(launch.Home)
	if err != nil {
		return nil, err
	}
	p := &Policy{
		RealHome: home.Path, StateFile: r.stateFile(), ProjectKey: r.projectKey(),
		AddDirs: r.expandAll(launch.AddDirs), platform: launch.Platform,
	}
	state, err := r.readAll(p.RealHome, p.StateFile)
	if err != nil {
		return nil, err
	}

	p.ConfigDir, p.RelativeConfigDir, p.MemoryDir = r.configDir(), r.relativeConfigDir(), r.memoryDir()
	p.ExternalApproved = state.ExternalApproved || launch.AllowExternal
	p.AllOff, p.ReadsOff, p.AutoMemoryOff = r.env.allOff(), r.env.readsOff(), r.autoMemoryOff()
	p.AddDirsOff, p.HomeProjectOff = r.env.addDirsOff(), r.homeProjectOff()
	p.Agents, p.ManagedText, p.SmallContext = r.agentsMode(), r.managedText(), r.env.isOn(envSmallContext)

	if style := strongest(r.files, func(f settingsFile) *string { return f.OutputStyle }); style != nil {
		p.OutputStyle = *style
	}
	p.HasPolicyHelper = slices.ContainsFunc(r.filesOf(decision.Managed), func(f settingsFile) bool { return f.HasPolicyHelper })

	var dirsErr, excludesErr, denyErr error
	p.workingDirs, dirsErr = r.workingDirs(state.Trusted)
	p.Excludes, excludesErr = r.compileExcludes()
	p.denyLists, denyErr = r.compileDenyRules()
	p.Decisions = r.decisions
	return p, errors.Join(dirsErr, excludesErr, denyErr)
}

// InWorkingDir reports whether a path is in the start folder or in an added one. Only
// there can a read add instructions (testdata/cases/nested-outside-cwd). On Windows,
// letter case counts here in all but the drive letter
// (testdata/cases/windows/target-letter-case, testdata/cases/windows/drive-letter-target).
func (p *Policy) InWorkingDir(path string) bool {
	path = p.platform.UpperDrive(path)
	return slices.ContainsFunc(p.workingDirs, func(dir string) bool { return source.Within(dir, path) })
}

// workingDirs lists the start folder and the added ones. A project's settings add
// folders only once the user trusts it (testdata/cases/adddir-setting-untrusted).
func (r *resolver) workingDirs(trusted bool) ([]string, error) {
	spelled := append([]string{r.repo.Dir}, r.expandAll(r.AddDirs)...)
	for _, f := range r.files {
		if f.layer != decision.Project || trusted {
			spelled = append(spelled, r.expandAll(f.AdditionalDirectories)...)
		}
	}
	var dirs []string
	for _, dir := range spelled {
		at, err := r.src.Resolve(dir)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, r.Platform.UpperDrive(dir), r.Platform.UpperDrive(at.Path))
	}
	return dirs, nil
}

func (r *resolver) expandAll(dirs []string) []string {
	var expanded []string
	for _, dir := range dirs {
		expanded = append(expanded, r.Expand(r.repo.Dir, dir))
	}
	return expanded
}

// configDir returns the folder of the user's files, by the variables so far
// (testdata/cases/layers-config-dir).
func (r *resolver) configDir() string {
	if dir := r.env.get(envConfigDir); dir != "" {
		return r.Platform.Abs(r.repo.Dir, dir)
	}
	return r.defaultConfigDir()
}

func (r *resolver) relativeConfigDir() string {
	if dir := r.Platform.FromNative(r.env.get(envConfigDir)); !path.IsAbs(dir) {
		return dir
	}
	return ""
}

// homeProjectOff says why ~/.claude is not a parent folder's .claude: it is the
// user's own, though the config folder is elsewhere
// (testdata/cases/layers-config-dir-under-home).
func (r *resolver) homeProjectOff() decision.Cause {
	if r.configDir() == r.defaultConfigDir() {
		return nil
	}
	return decision.SwitchedOff{By: decision.ConfigDirMoved, Name: envConfigDir}
}
