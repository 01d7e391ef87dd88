package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views"
	"claudemdfs/views/explain"
)

type watchOptions struct {
	formFlags
	targetFlags
	exec string
}

func newWatchCommand(session *sessionFlags) *cobra.Command {
	var options watchOptions
	cmd := &cobra.Command{
		Use:   "watch [FILE...]",
		Short: "Print an event for each loaded file, and again on a change",
		Long: `Print one line of JSON, in the shape of Claude Code's InstructionsLoaded hook,
for each file that loads at the start or on reading a FILE. An empty line ends
the set. Whenever what is loaded changes, the whole set comes again.`,
		Example: `  claudemdfs watch src/api/x.ts
  claudemdfs watch --exec 'jq -r .file_path >> loaded.log'`,
		Args: takes("", unlimited),
		RunE: func(cmd *cobra.Command, args []string) error { return runWatch(cmd, session, options, args) },
	}
	options.addPortable(cmd)
	options.add(cmd)
	cmd.Flags().StringVar(&options.exec, "exec", "", "run the shell command `CMD` for each event, with the\nevent on its standard input")
	return cmd
}

// eventSet is the events of one state, and the text behind them. An edit that
// leaves the text as it was, such as one to a comment, gives an equal set.
type eventSet struct{ events, texts []string }

func runWatch(cmd *cobra.Command, session *sessionFlags, options watchOptions, args []string) error {
	targets, err := options.targets(cmd, args)
	if err != nil {
		return err
	}
	storeOptions, err := session.options()
	if err != nil {
		return err
	}
	if options.exec == "" {
		cmd.SetContext(whileRead(cmd.Context()))
	}
	var result *loader.Result
	var current, published *eventSet
	leftOut := leftOutNotice{flags: options.formFlags}
	load := func(snap *repo.Snapshot) (err error) {
		var form *repo.Form
		if form, result, err = views.Load(snap, repo.Spec{Portable: options.portable}, targets...); err == nil {
			current, err = eventsOf(form, result)
		}
		if err == nil {
			leftOut.paths, err = form.LeftOut(result.Targets()...)
		}
		return err
	}
	update := func(store *repo.Store) error { return store.Use(load) }
	return follow(cmd, storeOptions, update, func(ctx context.Context) error {
		leftOut.warnIfChanged(cmd.ErrOrStderr())
		if published == nil {
			warnOutside(cmd, targets, result)
		} else if slices.Equal(current.events, published.events) && slices.Equal(current.texts, published.texts) {
			return nil
		}
		published = current
		if options.exec != "" {
			runForEach(ctx, cmd, options.exec, current.events)
			return nil
		}
		_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(append(slices.Clone(current.events), ""), "\n")+"\n")
		return err
	})
}

func eventsOf(form *repo.Form, result *loader.Result) (*eventSet, error) {
	events, err := explain.Events(form, result)
	if err != nil {
		return nil, err
	}
	texts, err := result.Part((*loader.File).FiresHook)
	return &eventSet{events, texts}, err
}

// runForEach runs a command once for each event, which it gets on standard input
// and never on its command line. As with a hook, its failure stops nothing.
func runForEach(ctx context.Context, cmd *cobra.Command, command string, events []string) {
	for _, event := range events {
		child := shellCommand(ctx, command)
		child.Stdin, child.Stdout, child.Stderr = strings.NewReader(event+"\n"), cmd.OutOrStdout(), cmd.ErrOrStderr()
		if err := child.Run(); err != nil && ctx.Err() == nil {
			warn(cmd.ErrOrStderr(), fmt.Sprintf("--exec: %v", err))
		}
	}
}
