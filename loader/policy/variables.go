package policy

import (
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// The environment variables that bear on instructions.
const (
	envConfigDir      = "CLAUDE_CONFIG_DIR"
	envAddDirs        = "CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD"
	envNoAttachments  = "CLAUDE_CODE_DISABLE_ATTACHMENTS"
	envNoAutoMemory   = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	envSmallContext   = "CLAUDE_CODE_DISABLE_1M_CONTEXT"
	envNoClaudeMds    = "CLAUDE_CODE_DISABLE_CLAUDE_MDS"
	envSafeMode       = "CLAUDE_CODE_SAFE_MODE"
	envSimple         = "CLAUDE_CODE_SIMPLE"
	envRemote         = "CLAUDE_CODE_REMOTE"
	envProjectDirName = "CLAUDE_CODE_PROJECT_DIR_NAME"
)

var (
	// No file's env block can set these (testdata/cases/env-remote-from-settings,
	// testdata/cases/automem-dir-name-from-settings).
	envNotFromFiles = []string{envRemote, envProjectDirName}
	// A project's files cannot set these (testdata/cases/config-dir-from-local,
	// testdata/cases/env-safe-mode-from-project, testdata/cases/env-attachments-from-local).
	envNotFromProject = []string{envConfigDir, envSafeMode, envSimple, envNoAttachments}
)

// variables is Claude Code's environment, which settings files can add to.
type variables struct {
	values   map[string]string
	platform source.Platform
}

func newVariables(launch Launch) variables {
	v := variables{values: make(map[string]string, len(launch.Env)), platform: launch.Platform}
	for name, value := range launch.Env {
		v.values[v.canonical(name)] = value
	}
	return v
}

// canonical returns a name as it is compared. On Windows it has no letter case
// (testdata/cases/windows/env-letter-case).
func (v variables) canonical(name string) string {
	if v.platform == source.Windows {
		return strings.ToUpper(name)
	}
	return name
}

// override applies the env block of a file (testdata/cases/env-from-settings).
func (v variables) override(layer decision.Layer, block map[string]string) {
	for name, value := range block {
		name = v.canonical(name)
		refused := slices.Contains(envNotFromFiles, name) || layer.InProject() && slices.Contains(envNotFromProject, name)
		if !refused {
			v.values[name] = value
		}
	}
}

func (v variables) get(name string) string { return v.values[name] }

// isOn reports whether a variable has one of the values that mean true.
func (v variables) isOn(name string) bool { return v.isOneOf(name, "1", "true", "yes", "on") }

// isOff reports whether a variable has one of the values that mean false. A variable
// with any other value is neither on nor off.
func (v variables) isOff(name string) bool { return v.isOneOf(name, "0", "false", "no", "off") }

func (v variables) isOneOf(name string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(v.get(name))))
}

// firstOn returns the first of the variables that is on, as a cause, or nil.
func (v variables) firstOn(names ...string) decision.Cause {
	if i := slices.IndexFunc(names, v.isOn); i >= 0 {
		return decision.SwitchedOff{By: decision.VariableSet, Name: names[i]}
	}
	return nil
}

// allOff says why nothing loads (testdata/cases/env-disable-claude-mds).
func (v variables) allOff() decision.Cause { return v.firstOn(envNoClaudeMds, envSafeMode, envSimple) }

// readsOff says why a read adds nothing (testdata/cases/env-disable-attachments).
func (v variables) readsOff() decision.Cause {
	if cause := v.allOff(); cause != nil {
		return cause
	}
	return v.firstOn(envNoAttachments)
}

// addDirsOff says why an added folder's files do not load
// (testdata/cases/adddir-without-env).
func (v variables) addDirsOff() decision.Cause {
	if v.isOn(envAddDirs) {
		return nil
	}
	return decision.SwitchedOff{By: decision.AddedFolder, Name: envAddDirs}
}
