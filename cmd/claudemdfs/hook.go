package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"claudemdfs/agents"
)

// The hook gives up before the agent's own time limit, so that the cause is logged.
const (
	payloadTimeout = 3 * time.Second
	answerTimeout  = 6 * time.Second
)

func newHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook AGENT [EVENT]",
		Short: "Answer an agent's hook; connect installs the call",
		Long: `Read an agent's payload from standard input, and print the answer. It acts only
where connect was run, with the options given there. EVENT is for payloads that
do not name theirs.

Exit status: always 0, since an agent may take any other for a refusal.
claudemdfs status shows the failures.`,
		Example:           `  claudemdfs hook copilot preToolUse < payload.json`,
		ValidArgsFunction: completeAgents,
		Run:               func(_ *cobra.Command, args []string) { runHook(args) },
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		reportHookFailure("", err)
		return nil
	})
	return cmd
}

// plainHookCall returns the arguments of a call of the hook that has no flags. An agent
// makes one for every tool, so it is answered without building the other commands.
func plainHookCall(args []string) (hookArgs []string, ok bool) {
	if len(args) == 0 || args[0] != "hook" || slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		return nil, false
	}
	return args[1:], true
}

func runHook(args []string) {
	if len(args) == 0 || len(args) > 2 {
		reportHookFailure("", errors.New("usage: claudemdfs hook AGENT [EVENT]"))
		return
	}
	answer, err := answerHook(args[0], strings.Join(args[1:], ""))
	if answer != "" {
		signal.Ignore(syscall.SIGPIPE) // The agent may have stopped listening.
		_, err = io.WriteString(os.Stdout, answer)
	}
	if err != nil {
		reportHookFailure(args[0], err)
	}
}

func answerHook(name, eventName string) (answer string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			answer, err = "", fmt.Errorf("internal error: %v", cause)
		}
	}()
	timer := giveUpAfter(payloadTimeout, name, "no whole payload came")
	agent, err := agents.Named(name)
	if err != nil {
		return "", err
	}
	machine, err := newMachine()
	if err != nil {
		return "", err
	}
	event, err := agent.ReadEvent(eventName, os.Stdin)
	if timer.Stop(); err != nil {
		return "", err
	}
	defer giveUpAfter(answerTimeout, name, "there was no answer").Stop()
	return machine.Hook(event)
}

// giveUpAfter ends the process, since neither a read of standard input nor one of a hung
// disk can be interrupted.
func giveUpAfter(limit time.Duration, agent, cause string) *time.Timer {
	return time.AfterFunc(limit, func() {
		reportHookFailure(agent, fmt.Errorf("%s within %v", cause, limit))
		os.Exit(0)
	})
}

// reportHookFailure logs a failure. It prints it only for a person at a terminal, since
// Gemini CLI takes standard error for the answer if there is no other.
func reportHookFailure(agent string, cause error) {
	machine, err := newMachine()
	if err == nil {
		err = machine.LogFailure(agent, cause)
	}
	if err != nil || terminal(os.Stderr).Width > 0 {
		signal.Ignore(syscall.SIGPIPE)
		warn(os.Stderr, errors.Join(cause, err).Error())
	}
}
