package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// targetFlags say how to read a list of paths.
type targetFlags struct{ nul bool }

func (t *targetFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&t.nul, "null", "z", false, "names on standard input end in NUL, as from git diff -z")
}

// targets returns the paths that args name. "-" stands for those on standard input.
func (t *targetFlags) targets(cmd *cobra.Command, args []string) ([]string, error) {
	exists := func(name string) bool {
		if !filepath.IsAbs(name) {
			name = filepath.Join(cmd.Flag("directory").Value.String(), name)
		}
		_, err := os.Lstat(name)
		return err == nil
	}
	var targets []string
	for _, arg := range args {
		if arg != "-" {
			targets = append(targets, arg)
			continue
		}
		list, err := io.ReadAll(cmd.InOrStdin())
		if err != nil {
			return nil, fmt.Errorf("read standard input: %w", err)
		}
		targets = append(targets, splitList(string(list), t.nul, exists)...)
	}
	for i, target := range targets {
		if strings.Contains(target, "\x00") {
			return nil, errors.New("a name holds a NUL byte; pass -z if the list is from `git diff -z`, or else save it as UTF-8")
		}
		if len(target) > source.MaxPath {
			return nil, fmt.Errorf("the name that starts %.40q is longer than a path can be (%d bytes); put one name on each line", target, source.MaxPath)
		}
		targets[i] = source.FromNative(target)
	}
	return targets, nil
}

// splitList reads names as people and tools list them: with a BOM, CRLF, blank
// lines or spaces around them, and in the quotes that git puts around an unusual
// one. Git does not quote for a space, so a name that exists keeps its spaces.
func splitList(list string, nul bool, exists func(name string) bool) []string {
	if nul {
		return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
	}
	var names []string
	for line := range strings.Lines(strings.TrimPrefix(list, "\uFEFF")) {
		name := strings.TrimRight(line, "\r\n")
		if trimmed := strings.TrimSpace(name); trimmed != name && !exists(name) {
			name = trimmed
		}
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			name = unquoted
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// warnOutside says which targets Claude Code treats as outside the project.
func warnOutside(cmd *cobra.Command, targets []string, result *loader.Result) {
	for i, target := range targets {
		if result.Outside(i) {
			warn(cmd.ErrOrStderr(), display.Line(source.Native(target))+" is outside the start folder, or links out of it; name another start folder with -C")
		}
	}
}

// oneTarget is [targetFlags.targets] for a command that takes at most one.
func oneTarget(cmd *cobra.Command, args []string) ([]string, error) {
	targets, err := new(targetFlags).targets(cmd, args)
	if len(targets) > 1 {
		return nil, usageError(cmd, errors.New("give at most one FILE"))
	}
	return targets, err
}
