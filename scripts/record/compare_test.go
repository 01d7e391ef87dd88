//go:build linux

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"claudemdfs/scripts/testkit/casefile"
)

// recordings stands in for Claude Code: each call gives the next text as the start view.
func recordings(texts ...string) recordFunc {
	return func(context.Context, *casefile.Case) ([]casefile.View, error) {
		view := casefile.View{Text: texts[0]}
		texts = texts[1:]
		return []casefile.View{view}, nil
	}
}

func TestDriftIsReportedAndRewrittenOnRequest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "case.txtar")
	if err := os.WriteFile(path, []byte("-- repo/a --\na\r\n-- want/prompt.md --\nold\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		write  bool
		err    error
		output string
	}{
		{false, errFailed, " a\r\n -- want/prompt.md --\n-old\n+new\n0 unchanged, 1 drifted, 0 not recorded\n"},
		{true, nil, "-old\n+new\n0 unchanged, 1 rewritten, 0 not recorded\n"},
		{false, nil, "1 unchanged, 0 drifted, 0 not recorded\n"},
	} {
		var out strings.Builder
		err := checkCases(t.Context(), &out, recordings("new\n"), options{cases: []string{path}, write: step.write})
		if !errors.Is(err, step.err) || !strings.HasSuffix(out.String(), step.output) {
			t.Fatalf("got %v and %q, want %v and an end of %q", err, out.String(), step.err, step.output)
		}
	}
}

func TestCompareRandom(t *testing.T) {
	claudemdfs := func(context.Context, *casefile.Case) ([]casefile.View, error) {
		return []casefile.View{{Text: "same\n"}}, nil
	}
	folder := filepath.Join(t.TempDir(), "disagreements")
	for save, summary := range map[string]string{"": "1 of 2 agreed, 1 in a row\n", folder: "3 of 4 agreed, 2 in a row\n"} {
		var out strings.Builder
		record := recordings("same\n", "other\n", "same\n", "same\n")
		err := compareRandom(t.Context(), &out, record, claudemdfs, options{random: 4, seed: 7, save: save})
		if !errors.Is(err, errFailed) || !strings.HasSuffix(out.String(), "-other\n+same\n"+summary) {
			t.Errorf("with -save %q: got %v and %q", save, err, out.String())
		}
	}
	saved, err := casefile.Load(filepath.Join(folder, "random-8.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	if got := saved.Wants(); !slices.Equal(got, []casefile.View{{Text: "other\n"}}) {
		t.Errorf("the saved case wants %q", got)
	}
}
