package policy

import "claudemdfs/loader/decision"

// AgentsMode is the instructionFiles option of Claude Code's AGENTS.md plugin.
type AgentsMode string

// The modes.
const (
	// AgentsFallback loads AGENTS.md only where there is no CLAUDE.md. It is the default.
	AgentsFallback AgentsMode = "claude-md-or-agents-md"
	// AgentsAlways loads AGENTS.md as well as CLAUDE.md.
	AgentsAlways AgentsMode = "claude-md-and-agents-md"
	// AgentsNever loads no AGENTS.md.
	AgentsNever AgentsMode = "claude-md"
	// ManagedOnly also leaves the user's and the project's files out of the start.
	ManagedOnly AgentsMode = "managed-only"
)

// Cause returns the mode as the reason why a file is left out.
func (m AgentsMode) Cause() decision.Cause {
	return decision.SwitchedOff{By: decision.InstructionFiles, Name: string(m)}
}

// agentsMode reads the mode. A project can turn the plugin off, but cannot set its
// options (testdata/cases/agents-mode-project-ignored).
func (r *resolver) agentsMode() AgentsMode {
	if enabled := strongest(r.files, func(f settingsFile) *bool { return f.AgentsEnabled }); enabled != nil && !*enabled {
		return AgentsNever
	}
	files := r.filesOf(decision.User, decision.Managed)
	mode := AgentsMode(strongest(files, func(f settingsFile) string { return f.InstructionFiles }))
	if mode == AgentsAlways || mode == AgentsNever || mode == ManagedOnly {
		return mode
	}
	// An older option applies while that one is at its default
	// (testdata/cases/agents-project-instructions).
	switch strongest(files, func(f settingsFile) string { return f.ProjectInstructions }) {
	case "claude":
		return AgentsNever
	case "both":
		return AgentsAlways
	case "none":
		return ManagedOnly
	}
	return AgentsFallback
}
