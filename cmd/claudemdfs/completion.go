package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"claudemdfs/fs"
	"claudemdfs/loader/repo"
)

// revisionArgument is how a flag's help names a value that is a git revision.
const revisionArgument = "`REV`"

// completeRevisionFlags offers revisions for each of a command's flags that takes one.
func (s *sessionFlags) completeRevisionFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if strings.Contains(flag.Usage, revisionArgument) {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, s.completeRevision) // It fails only if the flag has its own.
		}
	})
}

// completeRevision offers HEAD, branches and tags, also after the dots of a range.
// Where git has no answer, it offers nothing.
func (s *sessionFlags) completeRevision(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []string
	_ = s.once(func(snap *repo.Snapshot) error {
		refs, err := snap.Refs()
		if err == nil {
			names = append([]string{"HEAD"}, refs.All()...)
		}
		return err
	})
	if dots := strings.LastIndex(typed, ".."); dots >= 0 {
		for i, name := range names {
			names[i] = typed[:dots+len("..")] + name
		}
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

// completeMountPoint offers this user's mounts, relative to the current folder if
// they lie below it and no absolute path has been typed.
func completeMountPoint(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	here, _ := os.Getwd() // Without it, every path stays absolute.
	var paths []string
	for _, mount := range fs.List() {
		if rel, err := filepath.Rel(here, mount.Path); err == nil && filepath.IsLocal(rel) && !filepath.IsAbs(typed) {
			mount.Path = rel
		}
		paths = append(paths, mount.Path)
	}
	return startingWith(typed, paths), cobra.ShellCompDirectiveNoFileComp
}

func startingWith(typed string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
}
