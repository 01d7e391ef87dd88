// Man writes claudemdfs's man pages from what the program prints for --help.
//
//	go run ./scripts/man PROGRAM DIR
//
// cobra/doc will not do: it reads help as Markdown, and so drops the <path> of
// for/<path>/, and it leaves out the names of flags' values.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"claudemdfs/loader"
)

const rootSummary = "Show the instructions that Claude Code loads"

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/man PROGRAM DIR")
		os.Exit(2)
	}
	if err := writePages(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "man:", err)
		os.Exit(1)
	}
}

// writePages writes one page for the program, and one for each of its commands.
func writePages(program, dir string) error {
	write := func(name, summary string, command ...string) (help, error) {
		output, err := exec.Command(program, append(command, "--help")...).Output()
		if err != nil {
			return nil, fmt.Errorf("get the help of %s: %w", name, err)
		}
		h := parseHelp(string(output))
		return h, os.WriteFile(filepath.Join(dir, name+".1"), []byte(page(name, summary, h)), 0o644)
	}
	root, err := write("claudemdfs", rootSummary)
	if err != nil {
		return err
	}
	for _, command := range items(root[commands]) {
		if _, err := write("claudemdfs-"+command.term, command.text, command.term); err != nil {
			return err
		}
	}
	return nil
}

// help is the sections of a command's help, by heading. The description has none.
type help map[string]string

// standardHeadings are cobra's own. Any other heading is that of a group of commands,
// and a help has all of those under the key commands.
var standardHeadings = []string{"Usage", "Aliases", "Examples", "Flags", "Global Flags"}

const commands = "Commands"

func parseHelp(text string) help {
	description, rest, _ := strings.Cut(text, "\n\nUsage:\n")
	h := help{"": description}
	for section := range strings.SplitSeq("Usage:\n"+strings.TrimSuffix(rest, "\n"), "\n\n") {
		if heading, body, found := strings.Cut(section, ":\n"); found && slices.Contains(standardHeadings, heading) {
			h[heading] = body
		} else if found {
			h[commands] += body + "\n"
		}
	}
	return h
}

// item is one line of a list in two columns: a flag or a command, and what it does.
type item struct{ term, text string }

// continuation is more indentation than any item's first line has.
const continuation = "        "

func items(list string) []item {
	var found []item
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, continuation) && len(found) > 0 {
			found[len(found)-1].text += " " + strings.TrimSpace(line)
			continue
		}
		term, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		// A flag's term goes on to the gap between the columns. After the longest
		// command there is only one space.
		if strings.HasPrefix(term, "-") {
			term, text, _ = strings.Cut(strings.TrimSpace(line), "  ")
		}
		found = append(found, item{term, strings.TrimSpace(text)})
	}
	return found
}

func page(name, summary string, h help) string {
	var out strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&out, ".SH %s\n%s", title, body)
		}
	}
	fmt.Fprintf(&out, ".TH %s 1 \"\" \"Matches Claude Code %s\"\n.nh\n.ad l\n", strings.ToUpper(name), loader.Version)
	section("NAME", fmt.Sprintf("%s \\- %s\n", escape(name), escape(summary)))
	section("SYNOPSIS", paragraphs(h["Usage"]))
	section("DESCRIPTION", paragraphs(h[""]))
	section("COMMANDS", definitions(h[commands]))
	section("OPTIONS", definitions(h["Flags"]))
	section("GLOBAL OPTIONS", definitions(h["Global Flags"]))
	section("EXAMPLES", paragraphs(h["Examples"]))
	otherPage := "\\fBclaudemdfs\\fR(1)"
	if name == "claudemdfs" {
		otherPage = "The page of each command, such as \\fBclaudemdfs\\-why\\fR(1)"
	}
	section("SEE ALSO", otherPage+", and the manual in share/doc/claudemdfs.\n")
	return out.String()
}

// paragraphs fills text, but for indented paragraphs, which keep their lines.
func paragraphs(text string) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if lines, indented := strings.CutPrefix(paragraph, "  "); indented {
			fmt.Fprintf(&out, ".PP\n.nf\n%s\n.fi\n", escape(strings.ReplaceAll(lines, "\n  ", "\n")))
		} else if paragraph != "" {
			fmt.Fprintf(&out, ".PP\n%s\n", escape(paragraph))
		}
	}
	return out.String()
}

func definitions(list string) string {
	var out strings.Builder
	for _, item := range items(list) {
		fmt.Fprintf(&out, ".TP\n\\fB%s\\fR\n%s\n", escape(item.term), escape(item.text))
	}
	return out.String()
}

// escape keeps roff from taking a line for a request, and lets a command be pasted.
func escape(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n.", "\n\\&.").Replace("\n" + text)[1:]
}
