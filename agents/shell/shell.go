// Package shell finds the files that a shell command reads and writes, without
// running it.
//
// Only what the text makes certain is reported: a word with a command substitution, a
// wildcard or an unknown variable in it is passed over, and so is a relative path after
// a `cd` to such a word. What a script or a generator writes cannot be seen at all.
package shell

import (
	"errors"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"claudemdfs/loader/source"
)

// Past these limits a command counts as unknown.
const (
	maxSize  = 4 << 20
	maxDepth = 2000 // Of the syntax tree, and of the parser's stack.
	maxSteps = 100_000
)

// Paths are the files that a command names, as absolute paths of package source.
// They need not exist, and one that is read may be no file at all, such as a pattern.
type Paths struct {
	Reads, Writes []string
}

// System is what a command's meaning depends on. Paths are those of package source.
type System struct {
	Platform source.Platform
	Home     string
	IsFolder func(path string) bool
}

// Find returns the files that a command reads and writes if it is run in dir.
func (s System) Find(dir, command string) Paths {
	f := &finder{System: s}
	f.script(&scope{dir: dir, variables: map[string]string{"HOME": s.Home}}, command)
	return f.found
}

// scope is the state of one shell process.
type scope struct {
	dir       string // "" if it cannot be known.
	previous  string
	pushed    []string
	variables map[string]string // Those with a known value.
}

func (s *scope) subshell() *scope {
	return &scope{s.dir, s.previous, slices.Clone(s.pushed), maps.Clone(s.variables)}
}

type finder struct {
	System
	found        Paths
	madeFolders  []string // By an earlier mkdir of the same command.
	depth, steps int
}

func (f *finder) script(s *scope, text string) {
	if len(text) > maxSize {
		return
	}
	var input io.Reader = strings.NewReader(text)
	if len(text) > maxDepth { // A shorter one cannot nest deeply enough to pay for the check.
		input = shallowReader{input}
	}
	// A shell runs the lines before a syntax error, so those count.
	for stmt, err := range syntax.NewParser().StmtsSeq(input) {
		if err != nil {
			return
		}
		f.visit(s, stmt)
	}
}

// shallowReader stops a parser that has recursed too deeply. The parser has no limit
// of its own, and a stack overflow cannot be recovered from.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if runtime.Callers(maxDepth, frame[:]) > 0 {
		return 0, errors.New("the command is nested too deeply")
	}
	return r.Reader.Read(p)
}

// visit follows a node in the order in which a shell would run it. Both branches of a
// condition count.
func (f *finder) visit(s *scope, node syntax.Node) {
	f.depth++
	defer func() { f.depth-- }()
	if f.steps++; f.depth > maxDepth || f.steps > maxSteps {
		return
	}
	switch node := node.(type) {
	case *syntax.Stmt:
		f.statement(s, node)
	case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.FuncDecl:
		f.children(s.subshell(), node)
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
			f.visit(s.subshell(), node.X)
			f.visit(s.subshell(), node.Y)
		} else {
			f.children(s, node)
		}
	case *syntax.ForClause:
		f.loop(s, node)
	case *syntax.Assign:
		f.children(s, node)
		s.assign(node)
	default:
		f.children(s, node)
	}
}

func (f *finder) children(s *scope, parent syntax.Node) {
	syntax.Walk(parent, func(node syntax.Node) bool {
		if node != nil && node != parent {
			f.visit(s, node)
		}
		return node == parent
	})
}

func (f *finder) statement(s *scope, stmt *syntax.Stmt) {
	if stmt.Background {
		s = s.subshell()
	}
	var input string
	for _, redirect := range stmt.Redirs {
		f.children(s, redirect)
		switch target := s.literal(redirect.Word); redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll, syntax.RdrInOut:
			f.write(s, target)
		case syntax.DplOut:
			if strings.Trim(target, "0123456789-") != "" { // Otherwise it is a descriptor.
				f.write(s, target)
			}
		case syntax.RdrIn:
			f.read(s, target)
		case syntax.Hdoc, syntax.DashHdoc:
			input = hereDocument(redirect.Hdoc)
		case syntax.WordHdoc:
			input = target
		}
	}
	call, isCall := stmt.Cmd.(*syntax.CallExpr)
	switch {
	case isCall && len(call.Args) > 0: // Its assignments last for this command only.
		var args []string
		for _, word := range call.Args {
			f.visit(s, word)
			args = append(args, s.fields(word)...)
		}
		f.run(s, args, input)
	case stmt.Cmd != nil:
		f.visit(s, stmt.Cmd)
	}
}

// loop follows the body of `for NAME in WORDS` once for each word.
func (f *finder) loop(s *scope, loop *syntax.ForClause) {
	over, ok := loop.Loop.(*syntax.WordIter)
	if !ok {
		f.children(s, loop)
		return
	}
	var values []string
	for _, word := range over.Items {
		f.visit(s, word)
		values = append(values, s.fields(word)...)
	}
	if len(values) == 0 {
		values = []string{unknown}
	}
	for _, value := range values {
		if f.steps > maxSteps {
			return
		}
		s.set(over.Name.Value, value)
		for _, stmt := range loop.Do {
			f.visit(s, stmt)
		}
	}
}

// abs returns the path that a word names, or "" if that cannot be known.
func (f *finder) abs(s *scope, word string) string {
	if word == "" || word == "-" || strings.Contains(word, unknown) {
		return ""
	}
	if f.Platform == source.Windows && f.Platform.Root(word) != "/" {
		word = f.Platform.Native(word) // It starts with $PWD or $HOME.
	} else if f.Platform == source.Windows && len(word) > len("/c/") && word[0] == '/' && word[2] == '/' {
		word = strings.ToUpper(word[1:2]) + ":" + word[2:] // Git Bash's spelling of a drive.
	}
	if s.dir == "" && !strings.HasPrefix(f.Platform.FromNative(word), "/") {
		return ""
	}
	if path := f.Platform.Abs(s.dir, word); !source.Within("/dev", path) {
		return path
	}
	return ""
}

func (f *finder) read(s *scope, words ...string)  { f.add(&f.found.Reads, s, words) }
func (f *finder) write(s *scope, words ...string) { f.add(&f.found.Writes, s, words) }

func (f *finder) add(list *[]string, s *scope, words []string) {
	for _, word := range words {
		if path := f.abs(s, word); path != "" && len(*list) < maxSteps {
			*list = append(*list, path)
		}
	}
}
