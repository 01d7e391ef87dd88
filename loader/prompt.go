package loader

import (
	"fmt"
	"path"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/escape"
	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's own words, as it sends them.
const (
	startPreamble = "Codebase and user instructions are shown below. Be sure to adhere to these instructions. " +
		"IMPORTANT: These instructions OVERRIDE any default behavior and you MUST follow them exactly as written."
	memoryPreamble = "Auto-memory is shown below."
	memoryNotice   = `Each line's leading "> " was added here: leave it out of edits to the file.`
	cutNotice      = "> Only the start of this file is shown. For the rest, call Read on %s with offset=%d and a limit."
)

// The most UTF-16 units of one file that a read adds, by context window.
const (
	maxOnDemand      = 150_000
	MaxOnDemandSmall = 40_000
)

// Text is a text in parts. Prompts share the parts that their files give, so
// thousands of different ones take little memory.
type Text []string

// Len returns the length in bytes.
func (t Text) Len() int {
	n := 0
	for _, part := range t {
		n += len(part)
	}
	return n
}

// Slice fills buffer with the text from offset on, and returns the filled part.
func (t Text) Slice(buffer []byte, offset int) []byte {
	n := 0
	for _, part := range t {
		if offset < len(part) {
			n += copy(buffer[n:], part[offset:])
		}
		offset = max(offset-len(part), 0)
	}
	return buffer[:n]
}

func (t Text) String() string { return strings.Join(t, "") }

// Prompt returns the blocks that Claude Code sends, without their wrapper tags
// and with an empty line between them.
func (r *Result) Prompt() (Text, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	text := make(Text, 0, 2*(len(r.Start)+len(r.Added))+2)
	if len(r.Start) > 0 && r.Start[0].Origin != FromMemory {
		text = append(text, startPreamble)
	}
	return finish(appendBlocks(appendBlocks(text, r.Start), r.Added)), nil
}

// Part returns the blocks of only those files that keep accepts, with no preamble.
func (r *Result) Part(keep func(*File) bool) (Text, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	var kept []*File
	for _, f := range r.Files() {
		if keep(f) {
			kept = append(kept, f)
		}
	}
	return finish(appendBlocks(nil, kept)), nil
}

func appendBlocks(text Text, files []*File) Text {
	for _, f := range files {
		if len(text) > 0 {
			// The start's files are one block, and only a block's end is trimmed.
			if f.OnDemand || f.Origin == FromMemory {
				text.trimEnd()
			}
			text = append(text, "\n\n")
		}
		text = append(text, f.Block())
	}
	return text
}

func finish(text Text) Text {
	if len(text) == 0 {
		return nil
	}
	text.trimEnd()
	return append(text, "\n")
}

func (t Text) trimEnd() { t[len(t)-1] = trimEnd(t[len(t)-1]) }

func trimEnd(block string) string { return strings.TrimRight(block, " \t\r\n") }

// rendering is a file as it is sent.
type rendering struct {
	block        string
	heading      int // The length of what comes before the file's text.
	kept         int
	cut, escaped bool
}

func (f *File) render() rendering {
	return f.rendered.Must(func() rendering { return f.renderBody(f.body) })
}

func (f *File) renderBody(body string) rendering {
	name := f.printedName()
	if f.OnDemand {
		return f.renderOnDemand(name, body)
	}
	heading := "Contents of " + escape.Path(name) + " (" + f.Layer.Label() + "):\n\n"
	body = jstext.Trim(body)
	if f.Origin == FromMemory {
		return f.renderMemory(heading, body)
	}
	marked := escape.Headings(body)
	return rendering{block: heading + marked, heading: len(heading), escaped: marked != body}
}

// printedName returns the path in f's heading. A relative CLAUDE_CONFIG_DIR stays
// relative for the user's CLAUDE.md and for auto memory, but not for rules or imports.
func (f *File) printedName() string {
	l := f.loader
	if f.Layer == decision.AutoMem || f.Layer == decision.User && f.Origin == FromClaudeFile && f.Parent == nil {
		given := l.policy.RelativeConfigDir
		if rel, inside := source.Rel(l.policy.ConfigDir, f.Path); inside && given != "" {
			return l.Name(path.Join(given, rel))
		}
	}
	return l.Name(f.Path)
}

// renderOnDemand does not trim the text. An AGENTS.md travels another way, on
// which nothing is cut and only one tag is escaped.
func (f *File) renderOnDemand(name, body string) rendering {
	heading, escapeTags := "Contents of "+name+":\n\n", escape.Reminders
	var r rendering
	if f.Origin != FromAgentsFile {
		limit, trimmed := maxOnDemand, jstext.Trim(body)
		if f.loader.policy.SmallContext {
			limit = MaxOnDemandSmall
		}
		if r.cut = len(jstext.Prefix(trimmed, limit)) < len(trimmed); r.cut {
			kept, wholeLines := cutAtLine(trimmed, limit)
			r.kept = jstext.Len(kept)
			body = kept + "\n\n" + fmt.Sprintf(cutNotice, name, wholeLines+1)
		}
		escapeTags = escape.Tags
	}
	plain := trimEnd(heading + body)
	r.block = escapeTags(plain)
	r.heading, r.escaped = min(len(escapeTags(heading)), len(r.block)), r.block != plain
	return r
}

func (f *File) renderMemory(heading, body string) rendering {
	clean := escape.Memory(body)
	r := rendering{cut: body != jstext.Trim(f.Text), escaped: clean != body}
	if f.Layer == decision.TeamMem {
		r.block, r.heading = heading+"<team-memory-content>\n"+clean+"\n</team-memory-content>", len(heading)
		return r
	}
	heading = memoryPreamble + "\n\n" + heading + memoryNotice + "\n\n"
	lines := strings.Split(clean, "\n")
	for i, line := range lines {
		for strings.HasPrefix(line, "> ") {
			line = line[len("> "):]
		}
		lines[i] = "> " + line
	}
	r.block, r.heading = heading+strings.Join(lines, "\n"), len(heading)
	return r
}
