package loader

import (
	"slices"
	"strings"

	"claudemdfs/loader/decision"
)

// The environment variables that bear on instructions.
const (
	envConfigDir      = "CLAUDE_CONFIG_DIR"
	envAddDirs        = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"
	envNoAttachments  = "CLAUDE_CODE_DISABLE_ATTACHMENTS"
	envNoAutoMemory   = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	envSmallWindow    = "CLAUDE_CODE_DISABLE_1M_CONTEXT"
	envNoClaudeMds    = "CLAUDE_CODE_DISABLE_CLAUDE_MDS"
	envSafeMode       = "CLAUDE_CODE_SAFE_MODE"
	envSimple         = "CLAUDE_CODE_SIMPLE"
	envRemote         = "CLAUDE_CODE_REMOTE"
	envProjectDirName = "CLAUDE_CODE_PROJECT_DIR_NAME"
)

// envNothing are the switches that each stop everything from loading.
var envNothing = []string{envNoClaudeMds, envSafeMode, envSimple}

// Claude Code ignores these in the env block of any file, and of a project's files.
var (
	envNotFromFiles   = []string{envRemote, envProjectDirName}
	envNotFromProject = []string{envConfigDir, envSafeMode, envSimple, envNoAttachments}
)

// setVariables lays a file's env block over the variables so far.
func (p *policy) setVariables(layer decision.Layer, block map[string]string) {
	inProject := layer == decision.Project || layer == decision.Local
	for name, value := range block {
		if !slices.Contains(envNotFromFiles, name) && (!inProject || !slices.Contains(envNotFromProject, name)) {
			p.env[name] = value
		}
	}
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
