// Package glob matches paths in the two pattern dialects of Claude Code 2.1.358.
//
// A [Set] holds the `paths:` of rules, or Read rules of `permissions.deny`. Its
// dialect is like .gitignore, but ignores case and lets some syntax of JavaScript
// regular expressions through. Each folder on a path is tested from the top, and
// then the file. At each step the last pattern that matches that step decides,
// and a rule that has matched a folder keeps everything beneath it.
//
// An [Exclude] is one entry of `claudeMdExcludes`. Its dialect is like that of
// the picomatch library: case matters, and a whole absolute path must match.
//
// Paths are clean and slash-separated. Every value is immutable and safe for
// concurrent use. No match costs more than the length of the patterns times the
// length of the path. The oddities of both dialects were observed from outside
// and are mirrored deliberately.
package glob
