package loader

import (
	"errors"
	"maps"
	"path"
	"strings"

	"claudemdfs/loader/source"
)

// The environment variables that bear on instructions.
const (
	envConfigDir      = "CLAUDE_CONFIG_DIR"
	envAddDirs        = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"
	envNoAttachments  = "CLAUDE_CODE_DISABLE_ATTACHMENTS"
	envNoAutoMemory   = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	envSmallWindow    = "CLAUDE_CODE_DISABLE_1M_CONTEXT"
	envRemote         = "CLAUDE_CODE_REMOTE"
	envProjectDirName = "CLAUDE_CODE_PROJECT_DIR_NAME"
)

// envNothing are the switches that each stop everything from loading.
var envNothing = []string{"CLAUDE_CODE_DISABLE_CLAUDE_MDS", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"}

// policy is what flags, variables and settings files add up to.
type policy struct {
	env       map[string]string
	configDir string
	statePath string         // .claude.json
	files     []settingsFile // From weakest to strongest.
	notes     []Decision     // About the settings themselves.

	approved  bool     // External imports may load.
	readable  []string // The working folders, as spelled and resolved.
	addDirs   []string
	agents    agentsMode
	memoryDir string
	excludes  []Exclude
	denials   []denial
}

func (l *Loader) readPolicy() error {
	l.policy = &policy{env: make(map[string]string)}
	maps.Copy(l.env, l.config.Env)
	for _, read := range []func() error{l.readUserSettings, l.readProjectSettings, l.readFlagSettings, l.readManagedSettings} {
		if err := read(); err != nil {
			return err
		}
	}
	for _, f := range l.files {
		maps.Copy(l.env, f.Env)
	}
	project, err := l.readState()
	if err != nil {
		return err
	}
	l.approved = project.ExternalApproved || l.config.AllowExternal
	l.agents, l.memoryDir = l.agentsMode(), l.findMemoryDir()
	l.compileDenials()
	return errors.Join(l.findWorkingFolders(project.Trusted), l.compileExcludes(),
		l.requireFile("--team-memory", l.config.TeamMemory))
}

// findWorkingFolders lists the folders in which a read can add instructions.
func (l *Loader) findWorkingFolders(trusted bool) error {
	for _, dir := range l.config.AddDirs {
		l.addDirs = append(l.addDirs, l.abs(dir))
	}
	spelled := append([]string{l.Dir()}, l.addDirs...)
	for _, f := range l.files {
		if f.layer != Project || trusted {
			for _, dir := range f.AdditionalDirectories {
				spelled = append(spelled, l.expand(l.Dir(), dir))
			}
		}
	}
	for _, dir := range spelled {
		at, err := l.src.Resolve(dir)
		if err != nil {
			return err
		}
		l.readable = append(l.readable, dir, at.Path)
	}
	return nil
}

// abs returns a path that a user gave, from the start folder.
func (l *Loader) abs(p string) string { return source.Abs(l.Dir(), source.FromNative(p)) }

// expand returns a path that a file gave, from dir or from "~/".
func (l *Loader) expand(dir, p string) string {
	if rest, ok := strings.CutPrefix(p, "~/"); ok {
		return path.Join(l.config.Home, rest)
	}
	return source.Abs(dir, source.FromNative(p))
}

// toggle reads an environment switch. Anything but the eight words is unset.
func (p *policy) toggle(name string) (on, set bool) {
	switch strings.ToLower(strings.TrimSpace(p.env[name])) {
	case "1", "true", "yes", "on":
		return true, true
	case "0", "false", "no", "off":
		return false, true
	}
	return false, false
}

// firstOn returns the first of the named switches that is on, or "".
func (p *policy) firstOn(names ...string) string {
	for _, name := range names {
		if on, _ := p.toggle(name); on {
			return name
		}
	}
	return ""
}
