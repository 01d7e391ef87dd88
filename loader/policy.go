package loader

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// policy is what flags, variables and settings files add up to.
type policy struct {
	env       map[string]string
	realHome  string // With links resolved.
	configDir string
	statePath string              // .claude.json
	settings  []settingsFile      // From weakest to strongest.
	notes     []decision.Decision // About the settings themselves.

	approved  bool     // External imports may load.
	readable  []string // The working folders, as spelled and resolved.
	readsOff  string   // The variable that keeps reads from adding anything, or "".
	addDirs   []string
	agents    agentsMode
	memoryDir string
	excludes  []Exclude
	denials   []denial
}

func (l *Loader) readPolicy() error {
	home, err := l.src.Resolve(l.config.Home)
	if err != nil {
		return err
	}
	l.policy = &policy{env: make(map[string]string), realHome: home.Path, statePath: path.Join(l.config.Home, stateName)}
	maps.Copy(l.env, l.config.Env)
	if l.configDir = l.findConfigDir(); l.env[envConfigDir] != "" {
		l.statePath = path.Join(l.configDir, stateName)
	}
	if err := l.readAllSettings(); err != nil {
		return err
	}
	state, err := l.readState()
	if err != nil {
		return err
	}
	l.setVariables(decision.User, state.Env)
	if err := l.applyVariables(); err != nil {
		return err
	}
	l.approved = state.ExternalApproved || l.config.AllowExternal
	l.readsOff = cmp.Or(l.firstOn(envNothing...), l.firstOn(envNoAttachments))
	l.agents, l.memoryDir = l.agentsMode(), l.findMemoryDir()
	_, err = l.requireFile("--team-memory", l.config.TeamMemory)
	return errors.Join(l.findWorkingFolders(state.Trusted), l.compileExcludes(), l.compileDenials(), err)
}

// applyVariables applies the env blocks of the settings. If one moves the config
// folder, the settings there replace the user's, but .claude.json stays put.
func (l *Loader) applyVariables() error {
	apply := func() {
		for _, f := range l.settings {
			l.setVariables(f.layer, f.Env)
		}
	}
	apply()
	moved := l.findConfigDir()
	if moved == l.configDir {
		return nil
	}
	l.configDir = moved
	err := l.readAllSettings()
	apply()
	return err
}

func (l *Loader) findConfigDir() string {
	if dir := l.env[envConfigDir]; dir != "" {
		return l.abs(dir)
	}
	return path.Join(l.config.Home, DotClaude)
}

// findWorkingFolders lists the folders in which a read can add instructions.
func (l *Loader) findWorkingFolders(trusted bool) error {
	for _, dir := range l.config.AddDirs {
		l.addDirs = append(l.addDirs, l.expand(l.Dir(), dir))
	}
	spelled := append([]string{l.Dir()}, l.addDirs...)
	for _, f := range l.settings {
		if f.layer != decision.Project || trusted {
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

// expand returns a path that a file or --add-dir gave, from dir or from "~".
func (l *Loader) expand(dir, p string) string {
	if rest, ok := strings.CutPrefix(p+"/", "~/"); ok {
		return path.Join(l.config.Home, rest)
	}
	return source.Abs(dir, source.FromNative(p))
}
