// Bench times claudemdfs through its real binary and a real mount, and prints a
// table. docs/performance.md has the rows that most users ask about.
//
//	bench [-binary CLAUDEMDFS] [-seed N] [-shape wide|deep] [-dir DIR] [-only REGEXP]
//
// It generates git repositories from the seed: usual (3,000 files, 30 nested CLAUDE.md,
// 100 rules), large (20,000, 200, 100) and huge (200,000, 2,000, 1,000), each with a
// start prompt of 25 KB; heavy (18,000 files, 80 rules of 14 KB, 260 KB at the start);
// and two untidy ones, whose extra rules and excludes match nothing. Usual and heavy
// have a branch of 5,000 commits, of which one in 50 edits an instruction file. With
// -dir they are kept, and used again.
//
// A row takes turns with its baseline and reports the median of each, after one
// untimed turn. So "cold" means a new process, with the files in the page cache.
// Every turn's output is checked outside the timed part. Memory is peak resident
// size, in units of 1,000,000 bytes.
//
// A row that fails says why, and the others still run. The exit status is 1 if one
// failed, 2 for other trouble, and otherwise 0: a missed target is a result.
// It needs Linux, FUSE, git, and GNU cat, cp and find.
package main
