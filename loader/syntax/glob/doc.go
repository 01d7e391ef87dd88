// Package glob matches paths against the two kinds of pattern that Claude Code
// 2.1.358 has.
//
// A [Set] holds the `paths:` of rules, or the Read rules of `permissions.deny`.
// Its syntax is like that of .gitignore, but it ignores case and accepts some
// escapes of JavaScript's regular expressions. A path is tested one step at a
// time: each of its folders from the top, then the file. At each step the last
// pattern that matches decides (testdata/cases/glob-negation-order). Once a rule
// has matched a folder it matches everything in it, and no negation undoes that
// (testdata/cases/glob-negation-parent).
//
// An [Exclude] is one entry of `claudeMdExcludes`. Its syntax is like that of
// the picomatch library: case matters, and the whole absolute path must match
// (testdata/cases/excludes-dialect, excludes-relative).
//
// A Set is built in these steps:
//
//	token.go, class.go   split a pattern into tokens
//	pattern.go           group them into routes, with one segment for each name of a path
//	segment.go           compile a segment for the doublestar library
//	index.go             merge all routes into one tree, indexed by their literal text
//	set.go, hit.go       follow a path down that tree, and collect the rules that match
//
// Paths are clean and slash-separated. Every value is immutable and safe for
// concurrent use. No match costs more than the length of the patterns times the
// length of the path.
//
// Each quirk is mirrored on purpose, and its comment names the recording that
// shows it. Besides, the tests of package frontmatter match every pattern in
// testdata/tables/matrix.json against every path there.
package glob
