package agents

import (
	"cmp"
	"encoding/json"
	"fmt"

	"claudemdfs/agents/shell"
	"claudemdfs/loader/source"
)

// A call is one use of a tool.
type call struct {
	reads, writes []string
	partial       bool   // It reads only some lines.
	input         uint64 // A digest of the tool's input, by which a retry is known.
}

// toolInput has the arguments that name files, in the tools of all the agents.
type toolInput struct {
	FilePath      string `json:"file_path"`
	FilePathCamel string `json:"filePath"`
	Path          string `json:"path"`
	Command       string `json:"command"`
	PatchText     string `json:"patchText"`
	DirPath       string `json:"dir_path"`
	Workdir       string `json:"workdir"`

	Offset json.RawMessage `json:"offset"`
	Limit  json.RawMessage `json:"limit"`
}

// toolKind is what a tool does with its input.
type toolKind uint8

const (
	otherTool toolKind = iota
	readTool
	writeTool
	patchTool
	shellTool
)

// callOf finds the files that a tool is about to touch.
func (s *session) callOf(kind toolKind, input json.RawMessage) (call, error) {
	c := call{input: digest(string(input))}
	if kind == otherTool {
		return c, nil
	}
	var args toolInput
	// Copilot CLI passes a patch as a bare string.
	if kind != patchTool || json.Unmarshal(input, &args.PatchText) != nil {
		if err := json.Unmarshal(input, &args); err != nil {
			return c, fmt.Errorf("the tool's input is not as expected: %w", err)
		}
	}
	c.partial = args.Offset != nil || args.Limit != nil
	switch file := cmp.Or(args.FilePath, args.FilePathCamel, args.Path); kind {
	case readTool:
		c.reads = s.absolute(file)
	case writeTool:
		c.writes = s.absolute(file)
	case patchTool:
		c.writes = s.absolute(shell.PatchedFiles(cmp.Or(args.PatchText, args.Command))...)
	default:
		system := shell.System{Platform: s.machine.Platform, Home: s.machine.Home, IsFolder: func(path string) bool { return s.kindAt(path) == source.Dir }}
		found := system.Find(s.machine.Platform.Abs(s.dir, cmp.Or(args.DirPath, args.Workdir)), args.Command)
		c.writes = found.Writes
		for _, path := range found.Reads {
			if s.kindAt(path) == source.File { // Any other operand is no file at all.
				c.reads = append(c.reads, path)
			}
		}
	}
	return c, nil
}

// absolute returns the paths that a tool's arguments name.
func (s *session) absolute(names ...string) []string {
	var paths []string
	for _, name := range names {
		if name != "" {
			paths = append(paths, s.machine.Platform.Abs(s.dir, name))
		}
	}
	return paths
}

// kindAt returns what a path leads to. One that cannot be looked at counts as missing.
func (s *session) kindAt(path string) source.Kind {
	at, _ := s.disk.Resolve(path)
	return at.Kind
}
