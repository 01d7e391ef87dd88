// Claudemdfs shows the instructions that Claude Code loads, as a read-only
// filesystem or on standard output. Run it with --help for the commands.
//
// This package is the only reader of flags and the environment. Each command
// parses its flags, calls into the views and prints; only main exits, and a hook
// that has run out of time.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// errFound ends a command with status 1: it has printed differences or findings, or
// its search has found nothing.
var errFound = errors.New("found")

func main() {
	if args, ok := plainHookCall(os.Args[1:]); ok {
		runHook(args)
		return
	}
	err := newRootCommand().Execute()
	if errors.Is(err, errFound) {
		os.Exit(1)
	}
	if err != nil {
		warn(os.Stderr, err.Error())
		os.Exit(2)
	}
}

// warn prints a message that may hold names or text from the user's files.
func warn(stderr io.Writer, message string) {
	fmt.Fprintln(stderr, "claudemdfs:", display.Text(message))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "claudemdfs",
		Short: "Show the instructions that Claude Code loads",
		Long: `claudemdfs shows the instructions that Claude Code builds from CLAUDE.md,
AGENTS.md, rules, imports and memory, byte for byte: as a read-only filesystem
that is never stale, or on standard output.

Exit status: 0 for success; 1 if diff finds differences, check finds an error or
a warning, or grep finds no match; 2 for trouble.`,
		Example: `  claudemdfs mount --daemon mnt && cat mnt/for/src/api/x.ts/prompt.md
  claudemdfs prompt src/api/x.ts
  claudemdfs why src/api/x.ts
  claudemdfs connect codex
  claudemdfs diff main...HEAD
  claudemdfs check`,
		Version:       fmt.Sprintf("%s (matches Claude Code %s)", buildVersion(), loader.Version),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(usageError)
	session := new(sessionFlags)
	session.register(root)
	cobra.EnableCommandSorting = false
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			session.completeRevisionFlags(cmd)
			root.AddCommand(cmd)
		}
	}
	addGroup("See a prompt",
		newPromptCommand(session),
		newWhyCommand(session),
		newWatchCommand(session),
	)
	addGroup("Connect an agent",
		newConnectCommand(session),
		newDisconnectCommand(session),
		newStatusCommand(session),
		newHookCommand(),
	)
	addGroup("Serve the prompts as files",
		newMountCommand(session),
		newUnmountCommand(),
		newExportCommand(session),
	)
	addGroup("Review a change and find mistakes",
		newDiffCommand(session),
		newCheckCommand(session),
	)
	addGroup("Ask about the whole repository",
		newCostCommand(session),
		newReachCommand(session),
		newGrepCommand(session),
		newLogCommand(session),
		newReportCommand(session),
	)
	const builtins = "Get help"
	addGroup(builtins)
	root.SetHelpCommandGroupID(builtins)
	root.SetCompletionCommandGroupID(builtins)
	addBuiltins(root)
	return root
}
