package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// run notes what one program reads and writes. input is its here-document.
func (f *finder) run(s *scope, args []string, input string) {
	args = withoutWrappers(args)
	if len(args) == 0 {
		return
	}
	switch name, args := path.Base(args[0]), args[1:]; name {
	case "cd", "pushd", "popd":
		f.changeFolder(s, name, parseArgs(args, "").operands)
	case "read", "unset":
		for _, variable := range args {
			delete(s.variables, variable)
		}
	case "sh", "bash", "zsh", "dash":
		f.shell(s, parseArgs(args, "o"), input)
	case "git":
		f.git(s, args)
	case "mkdir":
		f.add(&f.madeFolders, s, parseArgs(args, "m mode").operands)
	case "cp", "mv", "ln", "install":
		f.copy(s, name, parseArgs(args, "t S m o g target-directory suffix mode owner group"))
	case "tee", "rm", "unlink", "sponge":
		f.write(s, parseArgs(args, "").operands...)
	case "touch", "truncate":
		f.write(s, parseArgs(args, "d r s t date reference size").operands...)
	case "dd":
		f.dd(s, args)
	case "sed", "gsed":
		f.edit(s, parseArgs(args, "e f l i? expression file line-length"), "e f expression file")
	case "perl":
		f.edit(s, parseArgs(args, "e E i? I? M? m?"), "e E")
	case "awk", "gawk":
		f.awk(s, parseArgs(args, "F f v i"))
	case "grep", "egrep", "fgrep", "rg":
		f.read(s, parseArgs(args, "e f m g A B C regexp file glob").files("e f regexp file")...)
	case "sort":
		parsed := parseArgs(args, "o k t S T output")
		f.read(s, parsed.operands...)
		f.write(s, parsed.value("o output"))
	case "curl":
		f.write(s, parseArgs(args, "o H d X u A output").value("o output"))
	case "wget":
		f.write(s, parseArgs(args, "O output-document").value("O output-document"))
	case "head", "tail":
		f.read(s, parseArgs(args, "n c lines bytes").operands...)
	case "cat", "tac", "nl", "less", "more", "bat", "diff", "cut", "jq":
		f.read(s, parseArgs(args, "").operands...)
	case "apply_patch", "applypatch":
		f.write(s, PatchedFiles(cmp.Or(input, strings.Join(args, "\n")))...)
	}
}

// withoutWrappers takes off the programs that only run the rest of their arguments.
func withoutWrappers(args []string) []string {
	for len(args) > 0 && slices.Contains([]string{"sudo", "env", "command", "builtin", "exec", "nohup", "nice", "timeout"}, path.Base(args[0])) {
		wrapper := path.Base(args[0])
		for args = args[1:]; len(args) > 0 && isWrapperArgument(args[0]); args = args[1:] {
			switch {
			case args[0] == "-C" || strings.HasPrefix(args[0], "--chdir") || wrapper == "command" && args[0] == "-v":
				return nil
			case len(args) > 1 && (args[0] == "-u" || args[0] == "-s" && wrapper == "timeout"):
				args = args[1:]
			}
		}
	}
	return args
}

// isWrapperArgument recognises an option, an assignment and a number.
func isWrapperArgument(arg string) bool {
	return arg != "" && (strings.IndexByte("-0123456789", arg[0]) >= 0 || strings.Contains(arg, "="))
}

func (f *finder) changeFolder(s *scope, name string, operands []string) {
	var to string
	switch {
	case name == "popd" && len(s.pushed) > 0:
		to, s.pushed = s.pushed[len(s.pushed)-1], s.pushed[:len(s.pushed)-1]
	case len(operands) == 0 && name == "cd":
		to = f.Home
	case len(operands) == 0 || name == "popd":
	case operands[0] == "-":
		to = s.previous
	default:
		to = f.abs(s, operands[0])
	}
	if name == "pushd" && len(s.pushed) < maxDepth {
		s.pushed = append(s.pushed, s.dir)
	}
	s.previous, s.dir = s.dir, to
}

// shell follows `sh -c SCRIPT`, and a script in a here-document.
func (f *finder) shell(s *scope, args arguments, input string) {
	inner := &scope{dir: s.dir, variables: map[string]string{"HOME": s.variable("HOME")}}
	switch {
	case len(args.operands) == 0:
		f.script(inner, input)
	case args.has("c"):
		f.script(inner, strings.ReplaceAll(args.operands[0], unknown, "$(:)"))
	}
}

func (f *finder) git(s *scope, args []string) {
	for s = s.subshell(); len(args) > 2 && args[0] == "-C"; args = args[2:] {
		s.dir = f.abs(s, args[1])
	}
	if len(args) > 0 && (args[0] == "mv" || args[0] == "rm" && !slices.Contains(args, "--cached")) {
		f.run(s, args, "")
	}
}

// copy handles the programs that take SOURCE... DESTINATION.
func (f *finder) copy(s *scope, name string, args arguments) {
	sources, to := args.operands, args.value("t target-directory")
	intoFolder := to != ""
	if !intoFolder {
		if len(sources) < 2 || name == "install" && args.has("d") {
			return
		}
		sources, to = sources[:len(sources)-1], sources[len(sources)-1]
		intoFolder = !args.has("T no-target-directory") && (len(sources) > 1 || strings.HasSuffix(to, "/") || f.isFolder(f.abs(s, to)))
	}
	for _, from := range sources {
		if name == "mv" {
			f.write(s, from)
		}
		if intoFolder {
			f.write(s, to+"/"+path.Base(from))
		} else {
			f.write(s, to)
		}
	}
}

func (f *finder) isFolder(dir string) bool {
	return dir != "" && (f.IsFolder(dir) || slices.ContainsFunc(f.madeFolders, func(made string) bool { return source.Within(dir, made) }))
}

func (f *finder) dd(s *scope, args []string) {
	for _, arg := range args {
		if file, ok := strings.CutPrefix(arg, "of="); ok {
			f.write(s, file)
		}
	}
}

// edit handles the programs that run a script over files, and change them under -i.
func (f *finder) edit(s *scope, args arguments, scriptOptions string) {
	// BSD's sed takes the suffix for backups as a word of its own: sed -i '' SCRIPT FILE.
	args.operands = slices.DeleteFunc(args.operands, func(operand string) bool { return operand == "" })
	if args.has("i in-place") {
		f.write(s, args.files(scriptOptions)...)
	} else {
		f.read(s, args.files(scriptOptions)...)
	}
}

func (f *finder) awk(s *scope, args arguments) {
	if args.value("i") == "inplace" {
		f.write(s, args.files("f")...)
	} else {
		f.read(s, args.files("f")...)
	}
}

// PatchedFiles returns the files that a patch in the format of the apply_patch tool
// changes, as it spells them.
func PatchedFiles(patch string) []string {
	var files []string
	for line := range strings.Lines(patch) {
		action, file, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch action {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			files = append(files, file)
		}
	}
	return files
}
