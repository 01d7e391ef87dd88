package agents

import (
	"strings"

	"claudemdfs/loader/source"
)

// marker ends each command that we install, and is in each file that is wholly ours. It is
// a comment in both shells.
const marker = "# claudemdfs"

// hookTimeoutSeconds is how long an agent waits for the hook.
const hookTimeoutSeconds = 10

// A launcher writes the command by which an agent runs the hook.
//
// The command succeeds whatever happens. A missing program would otherwise block each call
// in Copilot CLI, and each request in Gemini CLI.
type launcher struct {
	platform source.Platform
	program  string // Native and absolute: an agent's PATH need not be the user's.
	agent    string
}

// native returns the command for the platform's own shell.
func (l launcher) native(args ...string) string {
	if l.platform != source.Windows {
		return l.posix(args...)
	}
	// PowerShell takes typographic quotes for quotes too.
	quoted := strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(l.program)
	return "try { & '" + quoted + "' " + l.arguments(args) + " } catch {}; exit 0 " + marker
}

func (l launcher) posix(args ...string) string {
	program := l.program
	if l.platform == source.Windows {
		program = strings.ReplaceAll(program, `\`, "/")
	}
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	if strings.Trim(program, plain) != "" {
		program = "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	}
	return program + " " + l.arguments(args) + " || true " + marker
}

// directArgs returns the program's arguments for an agent that starts it without a shell.
// The marker takes the place of the event's name, which such an agent's payload has anyway.
func (l launcher) directArgs() []string { return []string{"hook", l.agent, marker} }

func (l launcher) arguments(args []string) string {
	return strings.Join(append([]string{"hook", l.agent}, args...), " ")
}
