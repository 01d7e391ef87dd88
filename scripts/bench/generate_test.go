//go:build linux

package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	repository "claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
)

func TestSeedAndShapeDecideTheRepository(t *testing.T) {
	history := func(seed uint64, shape string) []byte { return generator{seed, shapes[shape]}.plan(usual).history() }
	first := history(1, "wide")
	if !bytes.Equal(first, history(1, "wide")) {
		t.Error("one seed gave two repositories")
	}
	if bytes.Equal(first, history(2, "wide")) || bytes.Equal(first, history(1, "deep")) {
		t.Error("another seed or shape gave the same repository")
	}
}

func TestSizes(t *testing.T) {
	type counts struct{ files, nested, rules int }
	for name, shape := range shapes {
		for size, want := range map[size]counts{usual: {3_000, 30, 100}, large: {20_000, 200, 100}, huge: {200_000, 2_000, 1_000}} {
			var got counts
			seen := map[string]bool{}
			for _, f := range (generator{1, shape}).plan(size).files {
				seen[f.path] = true
				if strings.HasSuffix(f.path, "/CLAUDE.md") {
					got.nested++
				} else if strings.HasPrefix(f.path, ".claude/rules/") {
					got.rules++
				}
			}
			if got.files = len(seen); got != want {
				t.Errorf("%s, %s: got %+v, want %+v", name, size.name, got, want)
			}
		}
	}
}

func TestStartPromptIs25KB(t *testing.T) {
	p, m := generator{1, shapes["wide"]}.plan(usual), testenv.New(t)
	for _, f := range p.files {
		if !slices.Contains(p.sources, f.path) {
			m.Write("repo/"+f.path, f.text)
		}
	}
	m.Check(m.Cold(func(snap *repository.Snapshot) error {
		prompt, err := views.Generate(snap, repository.Spec{}, "prompt.md")
		if size := len(prompt.String()); err == nil && (size < 24_000 || size > 26_000) {
			t.Errorf("the start prompt has %d bytes", size)
		}
		return err
	}))
}
