package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"claudemdfs/loader"
)

// The man pages are written from a test so that the program carries none of this.
// cobra/doc will not do: it reads help as Markdown, and so drops the <path> of
// for/<path>/, and it leaves out the names of flags' values.
var manDir = flag.String("man", "", "keep the man pages in `DIR`, as scripts/release.sh does")

func TestManPages(t *testing.T) {
	dir := cmp.Or(*manDir, t.TempDir())
	root := newRootCommand()
	root.InitDefaultVersionFlag()
	for _, cmd := range append(root.Commands(), root) {
		if err := os.WriteFile(filepath.Join(dir, manName(cmd)+".1"), []byte(manPage(cmd)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, parts := range map[string][]string{
		"claudemdfs.1":       {".SH COMMANDS", `\fBclaudemdfs\-why\fR(1)`, `\fB\-C\fR, \fB\-\-directory\fR \fIDIR\fR`},
		"claudemdfs-mount.1": {"for/<path>/", `\fB\-\-daemon\fR` + "\n", ".SH EXAMPLES"},
		"claudemdfs-diff.1":  {`(default: text)`},
	} {
		page, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			if !strings.Contains(string(page), part) {
				t.Errorf("%s lacks %q:\n%s", name, part, page)
			}
		}
	}
}

func manName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

func manPage(cmd *cobra.Command) string {
	var page strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&page, ".SH %s\n%s", title, body)
		}
	}
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"Matches Claude Code %s\"\n.nh\n.ad l\n", strings.ToUpper(manName(cmd)), loader.Version)
	section("NAME", fmt.Sprintf("%s \\- %s\n", roff(manName(cmd)), roff(cmd.Short)))
	usage, commands := cmd.UseLine(), ""
	for _, sub := range cmd.Commands() {
		usage = cmd.Name() + " COMMAND [flags]"
		commands += fmt.Sprintf(".TP\n\\fB%s\\fR(1)\n%s\n", roff(manName(sub)), roff(sub.Short))
	}
	section("SYNOPSIS", manText(usage))
	section("DESCRIPTION", manText(cmd.Long))
	section("COMMANDS", commands)
	section("OPTIONS", manFlags(cmd.LocalFlags()))
	section("GLOBAL OPTIONS", manFlags(cmd.InheritedFlags()))
	section("EXAMPLES", manText(cmd.Example))
	if cmd.HasParent() {
		section("SEE ALSO", "\\fBclaudemdfs\\fR(1)\n")
	} else {
		section("SEE ALSO", "The manual: README.md and docs/ in share/doc/claudemdfs.\n")
	}
	return page.String()
}

// manText fills paragraphs, but for indented ones, which keep their lines.
func manText(text string) string {
	var out strings.Builder
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if lines, indented := strings.CutPrefix(paragraph, "  "); indented {
			fmt.Fprintf(&out, ".PP\n.nf\n%s\n.fi\n", roff(strings.ReplaceAll(lines, "\n  ", "\n")))
		} else if paragraph != "" {
			fmt.Fprintf(&out, ".PP\n%s\n", roff(paragraph))
		}
	}
	return out.String()
}

func manFlags(flags *pflag.FlagSet) string {
	var out strings.Builder
	flags.VisitAll(func(f *pflag.Flag) {
		out.WriteString(".TP\n")
		if f.Shorthand != "" {
			fmt.Fprintf(&out, `\fB\-%s\fR, `, f.Shorthand)
		}
		fmt.Fprintf(&out, `\fB\-\-%s\fR`, roff(f.Name))
		value, usage := pflag.UnquoteUsage(f)
		if value != "" {
			fmt.Fprintf(&out, ` \fI%s\fR`, value)
		}
		switch f.DefValue {
		case "", "0", "false", "[]":
		default:
			usage += " (default: " + f.DefValue + ")"
		}
		fmt.Fprintf(&out, "\n%s\n", roff(usage))
	})
	return out.String()
}

// roff escapes text so that no line is a request, and a command can be pasted.
func roff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, "\n.", "\n\\&.").Replace("\n" + text)[1:]
}
