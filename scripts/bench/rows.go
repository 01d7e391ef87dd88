//go:build linux

package main

import "slices"

const (
	catPlain   = "`cat` of a plain copy"
	coldPrompt = "Cold `prompt FILE`"
	lsTree     = "`git ls-tree -r HEAD`"
)

func on(sizes ...size) (forms []form) {
	for _, s := range sizes {
		forms = append(forms, form{s, mainBranch})
	}
	return forms
}

func timed(work, baseline string, ratio float64) line { return line{work, baseline, ratio, inSeconds} }

func memory(work string, megabytes float64) line {
	return line{work, "", megabytes * megabyte, inBytes}
}

func single(on []form, measure measurer, work, baseline string, ratio float64) row {
	return row{on, measure, []line{timed(work, baseline, ratio)}}
}

func rows() []row {
	return slices.Concat(readRows(), commandRows(), reportRows(), hookRows(), scaleRows(), otherRows())
}

func readRows() []row {
	return []row{
		{on(usual), warmRead, []line{
			timed("Warm read of a `for/` view in process, usual", "A plain copy", 10),
			{"What the mount writes for that read (one FUSE reply is 144 B, and two are at least 160 B)", "", oneReply, inBytes},
		}},
		single(on(usual), warmCat(""), "Warm `cat` of a `for/` view, usual", catPlain, 1.3),
		single(on(usual), warmCat("portable", "--portable"), "Warm `cat` under `portable/`, usual", catPlain, 1.3),
		single(on(usual), warmCat("at/"+changeBranch, "--at", changeBranch), "Warm `cat` under `at/BRANCH/`, usual", catPlain, 1.3),
		single(on(usual), idleCat, "`cat` after 10 s idle, usual", catPlain+", as idle", 2),
		single(on(usual), catAfterEdit, "First `cat` after an edit, usual", coldPrompt, 1),
	}
}

func commandRows() (rows []row) {
	for _, name := range []string{"prompt", "why"} {
		rows = append(rows, single(on(usual), coldAnswer(name), "Cold `"+name+" FILE`, usual", "`cat` of its output", 8))
	}
	for _, name := range []string{"prompt", "why"} {
		rows = append(rows, single([]form{{huge, fewRulesBranch}, {usual, mainBranch}}, coldAnswerAtScale(name),
			"Cold `"+name+" FILE`, huge with 100 rules", "usual", 1.2))
	}
	cost := audit{"`cost`", []string{"cost"}, []int{0}, "CLAUDE.md"}
	audits := []audit{
		{"`diff A B`", []string{"diff", mainBranch, changeBranch}, []int{1}, "CLAUDE.md"},
		{"`diff` of a clean tree", []string{"diff"}, []int{0}, ""},
		// The exclude matches nothing, which is a note. So may a rule, which is a warning.
		{"`check`", []string{"check"}, []int{0, 1}, "third_party"},
		cost,
	}
	for _, a := range audits {
		rows = append(rows, single(on(large), a.againstGit, a.name+", large", lsTree, 15))
	}
	for _, a := range audits {
		rows = append(rows, row{on(huge, large), a.atScale,
			[]line{timed(a.name+", huge", "large", 15), memory(a.name+", huge: memory", 500)}})
	}
	for _, a := range []audit{
		{"`reach`", []string{"reach"}, []int{0}, "CLAUDE.md"},
		{"`grep`", []string{"grep", "-i", "see @docs"}, []int{0}, "CLAUDE.md:"},
	} {
		rows = append(rows, single(on(large), a.against(cost), a.name+", large", cost.name, 1.2))
	}
	rows = append(rows, single(on(usual), logOfStart, "`log` over 5,000 commits, usual", "`git log --first-parent --raw`", 0.5))
	return append(rows, single(on(large), promptForMany, "`prompt -` with 1,000 paths, large", lsTree, 5))
}

// reportRows compare the page with cost, on repositories that have next to no history.
func reportRows() []row {
	const cost = "`cost`"
	return []row{
		{on(large), reportAgainstCost, []line{timed("`report`, large", cost, 2), memory("`report`, large: size of the page", 3)}},
		{on(huge), reportAgainstCost, []line{timed("`report`, huge", cost, 2), memory("`report`, huge: size of the page", 0)}},
	}
}

func scaleRows() []row {
	return []row{
		{on(huge, usual), mountUntilReady, []line{
			timed("Mount until ready, huge", "usual", 1.2),
			memory("Mount, idle after one read, huge: memory", 20),
		}},
		{on(huge), manyPaths, []line{
			timed("100,000 paths through the mount, huge", "", 30),
			timed("100,000 paths after an edit, huge", "The first pass", 2),
			memory("100,000 paths, both passes, huge: memory", 250),
		}},
	}
}

// otherRows have no targets. They show what a user would wait for.
func otherRows() []row {
	rows := []row{
		single(on(usual), exportTree(), "`export DIR`, usual", "`cp -a` of its output", 0),
		single(on(usual), exportTree("."), "`export DIR .`, usual", "`cp -a` of its output", 0),
		single(on(usual), watchFirstSet, "`watch FILE` until the first set, usual", coldPrompt, 0),
		single(on(usual), watchNextSet, "`watch FILE` from an edit to the next set, usual", coldPrompt, 0),
	}
	files := []string{"ls-files", "--cached", "--others", "--exclude-standard"}
	for _, l := range []listing{
		{large, "for", false, "d CLAUDE.md", files},
		{usual, "for", true, "f docs/style.md/prompt.md", files},
		{large, "layers", true, "f project/CLAUDE.md", files},
		{large, "at", false, "l " + changeBranch, []string{"for-each-ref"}},
		{large, "at/" + changeBranch + "/for", false, "d CLAUDE.md", []string{"ls-tree", "-r", changeBranch}},
	} {
		rows = append(rows, single(on(l.size), l.first, "First listing of "+l.String(), "`git "+l.git[0]+"`", 0),
			single(on(l.size), l.warm, "Warm listing of "+l.String(), "The same names on disk", 0))
	}
	return rows
}
