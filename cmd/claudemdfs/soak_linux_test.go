package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"claudemdfs/scripts/testkit/testenv"
)

// usage is what a process holds.
type usage struct{ residentMB, descriptors, watches, threads, children int }

func usageOf(pid int) usage {
	all := func(pattern string) (text string, files int) {
		paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", pid, pattern))
		for _, path := range paths {
			data, _ := os.ReadFile(path) // It may have just been closed.
			text += string(data)
		}
		return text, len(paths)
	}
	var size, residentPages int
	memory, _ := all("statm")
	_, _ = fmt.Sscan(memory, &size, &residentPages)
	open, descriptors := all("fdinfo/*")
	children, threads := all("task/*/children")
	return usage{residentPages * os.Getpagesize() >> 20, descriptors, strings.Count(open, "inotify wd:"), threads, len(strings.Fields(children))}
}

// TestSoak edits, switches branches and sweeps paths that are new each round: for
// a few rounds or, under scripts/stress.sh, for 15 minutes.
func TestSoak(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", strings.Repeat("A line of the start prompt.\n", 1000))
	for i := range 30 {
		m.Write(fmt.Sprintf("repo/p%d/CLAUDE.md", i), fmt.Sprint("package ", i),
			fmt.Sprintf("repo/.claude/rules/%d.md", i), fmt.Sprintf("---\npaths: '*%d.ts'\n---\nrule", i))
	}
	m.Sh("git init -q; git add -A; git commit -qm first; git branch other")
	pid := serve(m)
	duration, paths := time.Duration(testenv.Rounds(0, 15))*time.Minute, testenv.Rounds(30, 1500)
	var samples []usage
	for round, began := 0, time.Now(); round < 20 || time.Since(began) < duration; round++ {
		mark := fmt.Sprint("round ", round)
		m.Sh(fmt.Sprintf("git switch -q %s; echo %s > p%d/CLAUDE.md; git commit -qam edit", []string{"other", "main"}[round%2], mark, round%30))
		for _, form := range []string{"", "portable/", "at/HEAD/"} {
			if got := m.Read(fmt.Sprintf("mnt/%sfor/p%d/x/prompt.md", form, round%30)); !strings.HasSuffix(got, mark+"\n") {
				t.Fatalf("%s is stale in %s", form, mark)
			}
		}
		for i := range paths {
			m.Read(fmt.Sprintf("mnt/for/p%d/r%d-%d.ts/%s", i%30, round, i, []string{"prompt.md", "why.md", "manifest.json"}[i%3]))
		}
		m.Tree("mnt/layers")
		samples = append(samples, usageOf(pid))
	}

	// Each figure goes up and down, so compare the peaks of the last two quarters.
	peak := func(quarter int) (p usage) {
		for _, u := range samples[quarter*len(samples)/4 : (quarter+1)*len(samples)/4] {
			p = usage{max(p.residentMB, u.residentMB), max(p.descriptors, u.descriptors), max(p.watches, u.watches),
				max(p.threads, u.threads), max(p.children, u.children)}
		}
		return p
	}
	for quarter := range 4 {
		t.Logf("quarter %d of %d rounds: %+v", quarter+1, len(samples), peak(quarter))
	}
	// A retired snapshot may still be closing, so there is room for a few.
	if before, last := peak(2), peak(3); last.residentMB > before.residentMB*6/5+20 || last.descriptors > 60 || last.watches > 400 || last.children > 6 {
		t.Errorf("usage went from %+v to %+v", before, last)
	}
	if duration > 0 {
		requireIdle(t, pid)
	}
}

func requireIdle(t *testing.T, pid int) {
	ticks := func(after time.Duration) []string {
		time.Sleep(after)
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(stat))[13:15]
	}
	if before, after := ticks(20*time.Second), ticks(10*time.Second); !slices.Equal(before, after) {
		t.Errorf("an idle daemon's CPU ticks went from %v to %v", before, after)
	}
}
