package main

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/randomrepo"
	"claudemdfs/scripts/testkit/testenv"
)

// run returns what the binary prints for a case.
func run(m *testenv.Machine, layout *casefile.Layout, args ...string) string {
	m.Helper()
	cmd := layout.Command(m.Context(), binary, slices.Concat([]string{"--managed-dir", layout.Managed}, layout.Flags, args)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		m.Fatalf("claudemdfs %v: %v\n%s", args, err, &stderr)
	}
	return string(output)
}

// commandFor returns the arguments that print the view at a path, if there are any.
func commandFor(view string) []string {
	dir, name := path.Split(view)
	args, generated := map[string][]string{
		"prompt.md": {"prompt"}, "added.md": {"prompt", "--added"}, "why.md": {"why"}, "manifest.json": {"why", "--json"},
	}[name]
	switch target, isFor := strings.CutPrefix(dir, "for/"); {
	case dir == "layers/":
		return []string{"prompt", "--layer", strings.TrimSuffix(name, ".md")}
	case isFor && generated:
		return append(args, path.Clean(target))
	case dir == "" && generated:
		return args
	}
	return nil
}

func TestMountCommandsAndExportAgree(t *testing.T) {
	testenv.RequireFUSE(t)
	for seed := range uint64(testenv.Rounds(6, 60)) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			m, scratch := testenv.New(t), t.TempDir()
			layout, err := randomrepo.Generate(seed).LayOut(scratch)
			m.Check(err)
			run(m, layout, "mount", "--daemon", m.Path("mnt"))
			defer func() { m.Check(fs.Unmount(m.Path("mnt"))) }()
			for _, form := range []struct{ dir, command, export string }{
				{"mnt", "--portable=false", "--private"}, {"mnt/portable", "--portable", "--private=false"},
			} {
				if form.dir == "mnt/portable" {
					layout.Flags = nil // The commands refuse them, and the mount's portable/ ignores them.
				}
				run(m, layout, "export", form.export, m.Path("export"), ".")
				exported, mounted := m.Tree("export"), m.Tree(form.dir)
				beyond := func(view, _ string) bool { return view[0] == '.' || strings.HasPrefix(view, "portable/") }
				maps.DeleteFunc(exported, beyond)
				maps.DeleteFunc(mounted, beyond)
				delete(mounted, "report/index.html") // Only a mount has the page.
				if diff := cmp.Diff(mounted, exported); diff != "" || len(mounted) == 0 {
					t.Fatalf("%s (-mount +export):\n%s", form.dir, diff)
				}
				for view, want := range mounted {
					if args := commandFor(view); args != nil {
						if diff := cmp.Diff(want, run(m, layout, append(args, form.command)...)); diff != "" {
							t.Errorf("%s/%s (-mount +command):\n%s", form.dir, view, diff)
						}
					}
				}
			}
		})
	}
}
