package explain

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// summary returns the top of the page: its title, and the answer in a few sentences.
func (p *page) summary() string {
	prompt, err := p.result.Prompt()
	if err != nil {
		return Failure(err, false) // The loader's error names the file as this view does.
	}
	size := "Nothing loads."
	if files := len(p.start) + len(p.added); files > 0 {
		size = fmt.Sprintf("The prompt has %s and %s (an estimated %s).", display.Count(files, "file"),
			display.Count(prompt.Len(), "byte"), display.Count(display.Tokens(prompt.Len()), "token"))
	}
	paragraphs := []string{
		sentences(p.aboutTarget()...),
		sentences(p.whatReadAdds(), p.whatWriteAdds(), size, p.view.scope()),
	}
	if p.leftOut > 0 {
		paragraphs = append(paragraphs, display.LeftOut(p.leftOut)+" Run `git add` on what the team should have.")
	}
	blocks := []string{"# " + p.title(p.targets) + "\n"}
	for _, paragraph := range paragraphs {
		if paragraph != "" {
			blocks = append(blocks, p.width.paragraph(paragraph))
		}
	}
	return strings.Join(blocks, "\n")
}

// sentences joins those of its arguments that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

// title says which moment of a session a page is about.
func (e *Explainer) title(targets []loader.Target) string {
	switch {
	case len(targets) == 0:
		return "At the start"
	case len(targets) > 1:
		return "After reading " + display.Count(len(targets), "path")
	case targets[0].Folder:
		return "After reading a file in " + e.FolderName(targets[0].Path)
	}
	return "After reading " + e.quote(targets[0].Path)
}

// aboutTarget returns the sentences on whatever is unusual about a single target.
func (p *page) aboutTarget() []string {
	if len(p.targets) != 1 {
		return nil
	}
	var about []string
	for _, n := range p.aboutTargets {
		about = append(about, n.Message())
	}
	target := p.targets[0]
	switch at := p.in.resolve(target.Path); {
	case about != nil:
	case at.Kind == source.Missing && !target.Folder:
		about = append(about, p.view.noSuchFile()+" Claude Code's Read of a missing file fails and adds nothing. This page is for when it exists.")
	case at.Path != target.Path && p.view.canName(at.Path):
		about = append(about, "Its real path is "+p.quote(at.Path)+", but Claude Code goes by the path as it is written.")
	}
	return append(about, p.aboutTargetAsInstructions(target.Path))
}

// aboutTargetAsInstructions returns a sentence on when the target itself loads, if it
// is an instruction file. That is often what someone who asks about one wants to know.
func (p *page) aboutTargetAsInstructions(target string) string {
	if i := slices.IndexFunc(p.result.Start, func(f *loader.File) bool { return f.Real == target || f.Path == target }); i >= 0 {
		return "It is an instruction file itself. " + p.whenItLoads(p.result.Start[i])
	}
	for _, d := range p.decisions {
		if d.Path != target || d.Subject != decision.Instructions {
			continue
		}
		if code := d.Code(); code == decision.CodeScoped || code == decision.CodeNotMatched || code == decision.CodeIsTarget {
			return "It is an instruction file itself. " + p.whenItLoads(d.File)
		}
		if n, err := p.decisionText(d); err == nil && d.From == nil { // gather has returned any error.
			return n.Cause
		}
	}
	return ""
}

func (p *page) whatReadAdds() string {
	switch {
	case len(p.targets) == 0:
		return ""
	case len(p.added) == 0:
		return "The read adds nothing."
	}
	bytes := 0
	for _, f := range p.result.Added {
		bytes += len(f.Sent())
	}
	return "The read adds " + display.Count(len(p.added), "file") + " (" + display.Count(bytes, "byte") + ")."
}

// whatWriteAdds says how a Write or an Edit with no Read before it differs from a
// read. Its instructions come with its result, and never include a nested AGENTS.md.
func (p *page) whatWriteAdds() string {
	isAgents := func(f *loader.File) bool { return f.Origin == loader.FromAgentsFile }
	switch first := slices.IndexFunc(p.result.Added, isAgents); {
	case len(p.added) == 0:
		return ""
	case first == 0: // They come last, so there is nothing else.
		return "A Write or an Edit never adds a nested AGENTS.md."
	case first > 0:
		return "A Write or an Edit adds instructions only after its change is made, and never a nested AGENTS.md."
	}
	return "A Write or an Edit adds the same, but only after its change is made."
}
