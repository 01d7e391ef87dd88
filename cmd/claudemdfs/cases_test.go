package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/testenv"
)

// eachCase lays out every case that was recorded on Linux in a test of its own.
func eachCase(t *testing.T, test func(*testenv.Machine, *casefile.Layout)) {
	eachCaseOf(t, casefile.Linux, test)
	t.Run("folding", func(t *testing.T) { eachCaseOf(t, casefile.Folding, test) })
}

func eachCaseOf(t *testing.T, machine casefile.Machine, test func(*testenv.Machine, *casefile.Layout)) {
	paths := machine.Cases("../../testdata/cases")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	// Not under the test's own folder, whose long name would change the slug's form.
	disk, err := os.MkdirTemp("", "cases") //nolint:usetesting // See above.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(disk) })
	if machine == casefile.Folding {
		testenv.MountFolding(t, t.TempDir(), disk)
	}
	for i, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			m, root := testenv.New(t), filepath.Join(disk, strconv.Itoa(i))
			c, err := casefile.Load(path)
			m.Check(err)
			m.Check(os.Mkdir(root, 0o755))
			t.Cleanup(func() { os.RemoveAll(root) })
			layout, err := c.LayOut(root)
			m.Check(err)
			if len(layout.Wants) == 0 {
				t.Fatal("the case has not been recorded")
			}
			test(m, layout)
		})
	}
}

func requireView(m *testenv.Machine, want casefile.View, got string) {
	m.Helper()
	if got != want.Text {
		m.Errorf("%s (-Claude Code +claudemdfs):\n%s", want.Path(), cmp.Diff(want.Text, got))
	}
}

func TestCasesThroughCommand(t *testing.T) {
	eachCase(t, func(m *testenv.Machine, layout *casefile.Layout) {
		for _, want := range layout.Wants {
			got, err := layout.Prompt(m.Context(), binary, want.Target)
			m.Check(err)
			requireView(m, want, got)
		}
	})
}

func TestCasesThroughMount(t *testing.T) {
	testenv.RequireFUSE(t)
	eachCase(t, func(m *testenv.Machine, layout *casefile.Layout) {
		run(m, layout, "mount", "--daemon", m.Path("mnt"))
		defer func() { m.Check(fs.Unmount(m.Path("mnt"))) }()
		for _, want := range layout.Wants {
			// The mount has no name for these.
			if segments := strings.Split(want.Target, "/"); !slices.Contains(segments, "..") && !slices.Contains(segments, ".git") {
				requireView(m, want, m.Read("mnt/"+want.Path()))
			}
		}
	})
}
