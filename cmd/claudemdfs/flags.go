package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
)

// formFlags choose the form of the repository that a command reads.
type formFlags struct {
	at       string
	portable bool
	shared   bool // The command's output gets shared, so it is portable by default.
	private  bool
}

func (f *formFlags) addAt(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "use the git revision `REV`, not the working tree")
}

func (f *formFlags) addPortable(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.portable, "portable", false, "use only what git would publish; safe to share")
	cmd.PreRunE = f.refuseIgnoredFlags
}

func (f *formFlags) addPrivate(cmd *cobra.Command) {
	f.shared = true
	cmd.Flags().BoolVar(&f.private, "private", false, "include your own files; not safe to share")
	cmd.PreRunE = f.refuseIgnoredFlags
}

func (f *formFlags) isPortable() bool { return f.portable || f.shared && !f.private }

// wayToPrivate says how to get this machine's own view from the command.
func (f *formFlags) wayToPrivate() string {
	if f.shared {
		return "add --private"
	}
	return "drop --portable"
}

// refuseIgnoredFlags fails for a flag that would change nothing in a portable view,
// since the answer would not be the one that was asked for.
func (f *formFlags) refuseIgnoredFlags(cmd *cobra.Command, _ []string) error {
	for _, name := range machineFlags {
		if flag := cmd.Flag(name); f.isPortable() && flag.Value.String() != flag.DefValue {
			return fmt.Errorf("--%s has no effect on the portable view, which is the same for every clone; %s to use it", name, f.wayToPrivate())
		}
	}
	return nil
}

func (f *formFlags) spec(snap *repo.Snapshot) (spec repo.Spec, err error) {
	spec = repo.Spec{Portable: f.isPortable()}
	if f.at != "" {
		spec.Commit, err = commit(snap, f.at)
	}
	return spec, err
}

// commit resolves a revision that the user typed.
func commit(snap *repo.Snapshot, revision string) (string, error) {
	id, err := snap.Commit(revision)
	if errors.Is(err, git.ErrUnknownRevision) {
		err = fmt.Errorf("%w: name a branch, tag or commit that this clone has (`git fetch` may bring it)", err)
	}
	return id, err
}

// choice is a flag that takes one of a few words.
type choice struct {
	value *string
	words []string
}

// choiceVar defines such a flag, with the first word as its default.
func choiceVar(cmd *cobra.Command, flags *pflag.FlagSet, value *string, name, usage string, words ...string) {
	*value = words[0]
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	flags.Var(choice{value, words}, name, usage+": "+strings.Join(words, ", "))
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "WORD" }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("use one of %s", strings.Join(c.words, ", "))
	}
	*c.value = word
	return nil
}

// questionFlags are those of each command that answers a question about the repository.
type questionFlags struct {
	formFlags
	format string
}

func (q *questionFlags) add(cmd *cobra.Command) {
	q.addAt(cmd)
	q.addPrivate(cmd)
	choiceVar(cmd, cmd.Flags(), &q.format, "format", "print as", "text", "json")
}

// An answer can be printed for people or for programs.
type answer interface {
	Text(display.Terminal) string
	JSON() string
}

// render returns an answer in the chosen format, for an output.
func (q *questionFlags) render(out io.Writer, a answer) string {
	if q.format == "json" {
		return a.JSON()
	}
	return a.Text(terminal(out))
}

// nameFlags ask for a list of files in place of a report.
type nameFlags struct{ nameOnly, nul bool }

func (n *nameFlags) add(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVar(&n.nameOnly, "name-only", false, usage)
	cmd.Flags().BoolVarP(&n.nul, "null", "z", false, "with --name-only, end each name in NUL")
}

// check refuses flags that would have no effect.
func (n *nameFlags) check(cmd *cobra.Command, format string) error {
	switch {
	case n.nul && !n.nameOnly:
		return usageError(cmd, errors.New("-z needs --name-only"))
	case n.nameOnly && format != "text":
		return usageError(cmd, errors.New("give either --name-only or --format"))
	}
	return nil
}
