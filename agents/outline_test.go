package agents

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/scripts/testkit/randomrepo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/watcher"
)

func TestNothingNewNeedsNoLoader(t *testing.T) {
	r := shop(t).connect("codex", Choices{})
	r.expect(r.codexRun(1, "cat api/a.ts"), "api root")
	before := r.loads
	for i, command := range []string{"> api/b.ts", "> api/new/folder/c.ts", "> docs/a.md", "ls"} {
		r.Write(fmt.Sprint("repo/api/", i), "")
		r.expect(r.codexRun(2, command), "")
	}
	if r.loads != before {
		t.Errorf("the loader ran %d times", r.loads-before)
	}
}

func TestOutlineIsNeverStale(t *testing.T) {
	for name, c := range map[string]struct{ before, change, want string }{
		"a new rule":       {"", "echo TEXT_new_ > .claude/rules/new.md; git add -A", "refuse new"},
		"a new folder":     {"", "mkdir api/x; echo TEXT_new_ > api/x/CLAUDE.md; git add -A", "refuse new"},
		"a wider pattern":  {"", "sed -i.old s/sql/ts/ .claude/rules/sql.md", "refuse ts"},
		"git add alone":    {"mkdir api/.claude; echo TEXT_new_ > api/.claude/CLAUDE.md", "git add -A", "refuse new"},
		"an import":        {"echo ' @new.md' >> CLAUDE.md", "echo TEXT_new_ > new.md; git add -N new.md", "refuse new"},
		"an exclude ended": {`echo '{"claudeMdExcludes":["**/api/*"]}' > .claude/settings.json; git add -A`, "echo {} > .claude/settings.json", "refuse api"},
		"a sparse folder": {
			"mkdir api/x; echo TEXT_new_ > api/x/CLAUDE.md; git add -A; git update-index --skip-worktree api/x/CLAUDE.md; rm -r api/x", "", "refuse new",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := shop(t).connect("codex", Choices{})
			r.Sh(c.before)
			r.codexRun(1, "cat api/a.ts")
			r.expect(r.codexRun(2, "> api/b.ts"), "")
			r.Sh(c.change)
			r.expect(r.codexRun(3, "> api/x/c.ts"), c.want)
		})
	}
}

// TestOutlineListsAllThatTheLoaderAdds takes away each text that a path needs in turn. The
// outline must then never say that the path needs nothing.
func TestOutlineListsAllThatTheLoaderAdds(t *testing.T) {
	var checked int
	for seed := range uint64(testenv.Rounds(40, 2000)) {
		r := newRig(t)
		layout, err := randomrepo.Generate(seed).LayOut(r.Root)
		r.Check(err)
		dir := source.NewResolver(source.Disk{})
		start, err := dir.Resolve(source.FromNative(layout.Dir))
		r.Check(err)
		s := &session{machine: r.machine, agent: claude(), disk: dir, stores: make(map[string]*repo.Store)}
		s.Outlines, s.place = make(map[string]*outline), place{dir: start.Path, root: start.Path}
		needed := make(map[string][]instruction)
		for _, read := range layout.Reads {
			if v := s.viewsFor([]string{source.Abs(start.Path, read.Target)})[0]; len(v.targets) > 0 {
				needed[v.targets[0].given], _ = s.load(v) // Some generated settings keep Claude Code from starting.
			}
		}
		for _, path := range slices.Sorted(maps.Keys(needed)) {
			for _, in := range needed[path] {
				checked++
				if s.Outlines[start.Path].needsNothing(s.viewsFor([]string{path})[0].targets, func(text sums) bool { return text != in.sums }) {
					t.Errorf("seed %d: %s needs %s", seed, path, in.file)
				}
			}
		}
		s.close()
	}
	if checked < 100 {
		t.Errorf("only %d texts were checked", checked)
	}
}

func TestOutlineSurvivesItsEncoding(t *testing.T) {
	outlines := map[string]*outline{"/r": {
		Dir: "/r", Folders: []string{"/r/a"}, InIndexOnly: []string{"/r/b"},
		Entries: []outlineEntry{{sums: sums{1, 1 << 63}}, {sums{3, 4}, "/r", []string{"*.ts", "\n\x00"}}},
		Receipt: watcher.Receipt{{Path: "/r", Names: []string{"a"}, Listed: true, Limit: 5, Stamp: 6, Answer: 7}},
	}}
	encoded := string(encodeOutlines(nil, outlines))
	if got := decodeOutlines(encoded); !reflect.DeepEqual(got, outlines) {
		t.Errorf("got %+v", got["/r"])
	}
	for size := range len(encoded) {
		if got := decodeOutlines(encoded[:size]); len(got) > 0 {
			t.Errorf("the first %d bytes gave %+v", size, got["/r"])
		}
	}
}

func FuzzMayMatch(f *testing.F) {
	for _, pattern := range []string{"SRC/**/*.ts", "/src", "./src/*", "s*c/", "**/a.{ts}", "[s]rc", "a.t?", `\src`, "src "} {
		f.Add(pattern, "src/A.ts")
	}
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if len(glob.NewSet([][]string{{pattern}}).Match(path)) > 0 && !mayMatch(pattern, strings.ToLower(path)) {
			t.Errorf("%q matches %q", pattern, path)
		}
	})
}
