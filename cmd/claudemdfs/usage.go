package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// unlimited is the most arguments that a command with a list of paths takes.
const unlimited = math.MaxInt

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s (see --help)", err, cmd.UseLine())
}

// takes checks a command line. The command needs the argument called required,
// unless that is "", and takes no more than most.
func takes(required string, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		var err error
		switch {
		case len(args) == 0 && required != "":
			err = fmt.Errorf("%s is missing", required)
		case len(args) > most:
			err = fmt.Errorf("unexpected argument %q", args[most])
		case len(args) > 0 && required != "" && args[0] == "-":
			err = fmt.Errorf("%s must be a folder; for one called -, write ./-", required)
		default:
			err = refuseEmpty(cmd.Flags(), args)
		}
		if err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// refuseEmpty catches a script's unset variable, which would otherwise stand for
// the current folder or the working tree.
func refuseEmpty(flags *pflag.FlagSet, args []string) (err error) {
	if slices.Contains(args, "") {
		return errors.New("an argument is empty")
	}
	flags.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if slices.Contains(values, "") && flag.Name != sourcesFlag { // An empty list of sources is valid.
			err = fmt.Errorf("--%s is empty: give it a value, or leave it out", flag.Name)
		}
	})
	return err
}

// addBuiltins adds cobra's own commands. Left alone, they answer a mistyped
// argument with help and status 0, which a shell would then source.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Args = cobra.ArbitraryArgs
			cmd.RunE = func(*cobra.Command, []string) error {
				return errors.New("completion: name one of bash, zsh, fish, powershell")
			}
		}
	}
}
