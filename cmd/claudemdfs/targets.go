package main

import (
	"errors"
	"fmt"
	"io"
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
	cmd.Flags().BoolVarP(&t.nul, "null", "z", false, "names on standard input end in NUL")
}

// targets returns the paths that args name. "-" stands for those on standard input.
func (t *targetFlags) targets(cmd *cobra.Command, args []string) ([]string, error) {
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
		targets = append(targets, splitList(string(list), t.nul)...)
	}
	for i, target := range targets {
		if strings.Contains(target, "\x00") {
			return nil, errors.New("a name holds NUL: pass -z for a list from `git diff -z`, and save a list as UTF-8")
		}
		if len(target) > source.MaxPath {
			return nil, fmt.Errorf("the name that starts %.40q is over %d bytes, so it is no path", target, source.MaxPath)
		}
		targets[i] = source.FromNative(target)
	}
	return targets, nil
}

// splitList reads names as people and tools list them: with a BOM, CRLF or blank
// lines, and in the quotes that git puts around an unusual one.
func splitList(list string, nul bool) []string {
	if nul {
		return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
	}
	var names []string
	for line := range strings.Lines(strings.TrimPrefix(list, "\uFEFF")) {
		name := strings.TrimRight(line, "\r\n")
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			name = unquoted
		}
		if strings.TrimSpace(name) != "" {
			names = append(names, name)
		}
	}
	return names
}

// warnOutside says which targets Claude Code treats as outside the project.
func warnOutside(cmd *cobra.Command, targets []string, result *loader.Result) {
	for i, target := range targets {
		if result.Outside(i) {
			warn(cmd.ErrOrStderr(), display.Line(target)+" is outside the start folder, or links out of it; name another start with -C")
		}
	}
}
