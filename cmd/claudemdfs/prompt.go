package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views"
)

type promptOptions struct {
	formFlags
	targetFlags
	added bool
	layer string
}

func newPromptCommand(session *sessionFlags) *cobra.Command {
	var options promptOptions
	cmd := &cobra.Command{
		Use:   "prompt [FILE...]",
		Short: "Print the instructions, at the start or after reading files",
		Long: `Print what Claude Code loads at the start and, for each FILE, what reading it
adds, with no repeats. A FILE need not exist. A folder, or a name that ends in
"/", stands for any file directly in it. "-" reads names from standard input.`,
		Example: `  claudemdfs prompt
  claudemdfs prompt --added src/api/x.ts
  git diff --name-only --relative main | claudemdfs prompt --portable -`,
		Args: takes("", unlimited),
		RunE: func(cmd *cobra.Command, args []string) error { return runPrompt(cmd, session, options, args) },
	}
	options.addAt(cmd)
	options.addPortable(cmd)
	options.add(cmd)
	cmd.Flags().BoolVar(&options.added, "added", false, "only what the reads add")
	layers := []string{""}
	for _, layer := range decision.Layers() {
		layers = append(layers, layer.Name())
	}
	choiceVar(cmd, cmd.Flags(), &options.layer, "layer", "just one", layers...)
	return cmd
}

func runPrompt(cmd *cobra.Command, session *sessionFlags, options promptOptions, args []string) error {
	if options.added && len(args) == 0 {
		return usageError(cmd, errors.New("--added needs a FILE"))
	}
	targets, err := options.targets(cmd, args)
	if err != nil {
		return err
	}
	layer, _ := decision.ParseLayer(options.layer)
	var text loader.Text
	result, err := session.load(cmd, options.formFlags, targets, func(_ *repo.Form, result *loader.Result) (err error) {
		text, err = views.Selection{Added: options.added, Layer: layer}.Of(result)
		return err
	})
	if err != nil {
		return err
	}
	if len(result.Files()) == 0 && terminal(cmd.OutOrStdout()).Width > 0 {
		warn(cmd.ErrOrStderr(), "no instructions load here; `claudemdfs why` lists any that were passed over")
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text.String())
	return err
}
