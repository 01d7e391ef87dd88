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
	return slices.Concat(readRows(), commandRows(), auditRows(), historyRows(), reportRows(), hookRows(), scaleRows(), otherRows())
}

func readRows() []row {
	return []row{
		{on(usual), warmRead, []line{
			timed("Warm read of a `for/` view in process, usual", "A plain copy", 10),
			{"What the mount writes for that read (one FUSE reply is 144 B, and two are at least 160 B)", "", oneReply, inBytes},
		}},
		single(on(usual), warmCat(""), "Warm `cat` of a `for/` view, usual", catPlain, 1.1),
		single(on(usual), warmCat("portable", "--portable"), "Warm `cat` under `portable/`, usual", catPlain, 1.1),
		single(on(usual), warmCat("at/"+changeBranch, "--at", changeBranch), "Warm `cat` under `at/BRANCH/`, usual", catPlain, 1.1),
		single(on(usual), idleCat, "`cat` after 10 s idle, usual", catPlain+", as idle", 2),
		single(on(usual), catAfterEdit, "First `cat` after an edit, usual", coldPrompt, 1),
	}
}

func commandRows() []row {
	const catOutput = "`cat` of its output"
	rows := []row{single(on(usual), version, "`--version`", "An empty Go program", 2.5)}
	for _, s := range []size{usual, large, heavy} {
		rows = append(rows,
			single(on(s), coldAnswer("prompt"), "Cold `prompt FILE`, "+s.name, catOutput, 6),
			single(on(s), coldAnswer("prompt", "--portable"), "Cold `prompt --portable FILE`, "+s.name, catOutput, 10),
			single(on(s), coldAnswer("why"), "Cold `why FILE`, "+s.name, catOutput, 9))
	}
	for _, name := range []string{"prompt", "why"} {
		rows = append(rows, single([]form{{huge, fewRulesBranch}, {usual, mainBranch}}, coldAnswerAtScale(name),
			"Cold `"+name+" FILE`, huge with 100 rules", "usual", 1.2))
	}
	return append(rows, single(on(large), promptForMany, "`prompt -` with 1,000 paths, large", lsTree, 5))
}

// growth is the lines for some work on ten times the input.
func growth(work, baseline string) []line {
	return []line{timed(work, baseline, 12), {work + ": memory", baseline, 12, inBytes}}
}

// auditRows are for the commands that look at every file.
func auditRows() (rows []row) {
	cost := audit{"`cost`", []string{"cost"}, []int{0}, "CLAUDE.md", 4}
	reach := audit{"`reach`", []string{"reach"}, []int{0}, "CLAUDE.md", 4}
	grep := audit{"`grep`", []string{"grep", "-i", "see @docs"}, []int{0}, "CLAUDE.md:", 4}
	// The exclude matches nothing, which is a note. So may a rule, which is a warning.
	check := audit{"`check`", []string{"check"}, []int{0, 1}, "third_party", 4}
	for _, a := range []audit{
		cost, reach, grep, check,
		{"`diff A B`", []string{"diff", mainBranch, changeBranch}, []int{1}, "CLAUDE.md", 5},
		{"`diff A B` where only code changed", []string{"diff", mainBranch, codeBranch}, []int{0}, "", 2},
		{"`diff` of a clean tree", []string{"diff"}, []int{0}, "", 5},
	} {
		rows = append(rows,
			single(on(large), a.againstGit, a.name+", large", lsTree, a.target),
			single(on(heavy), a.againstGit, a.name+", heavy", lsTree, a.target),
			row{on(huge, large), a.atScale, growth(a.name+", huge", "large")})
	}
	// Huge has ten times the rules as well, and so a hundred times the matches.
	for _, a := range []audit{cost, check} {
		rows = append(rows, row{[]form{{huge, fewRulesBranch}, {large, mainBranch}}, a.atScale, growth(a.name+", huge with 100 rules", "large")})
	}
	return append(rows,
		single(on(large), reach.against(cost), "`reach` beside `cost`, large", cost.name, 1.2),
		single(on(large), grep.against(cost), "`grep` beside `cost`, large", cost.name, 1.2),
		row{on(veryUntidy, untidy), check.atScale, growth("`check`, 10× the files, dead rules and excludes", "untidy")})
}

func historyRows() (rows []row) {
	const gitLog = "`git log --first-parent --raw`"
	for _, s := range []size{usual, heavy} {
		rows = append(rows,
			single(on(s), logOfStart, "`log` over 5,000 commits, "+s.name, gitLog, 0.5),
			single(on(s), stalePath, "What `stale-path` adds to `check`, "+s.name, gitLog, 1))
	}
	return append(rows, row{on(usual), logAtScale, growth("`log`, 10× the commits", "500 commits")})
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
		{on(huge), manyReaders, []line{
			timed("32 readers of one cold revision, huge: CPU", "One reader", 2),
			{"32 readers of one cold revision, huge: memory", "One reader", 2, inBytes},
		}},
	}
}

// otherRows have few targets. They show what a user would wait for.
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
		var target float64
		if l.folder == "for" && l.recursive {
			target = 5
		}
		rows = append(rows, single(on(l.size), l.first, "First listing of "+l.String(), "`git "+l.git[0]+"`", 0),
			single(on(l.size), l.warm, "Warm listing of "+l.String(), "The same names on disk", target))
	}
	return rows
}
