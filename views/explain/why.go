package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

// maxAlike is how many notes of one code why.md shows before it only counts them.
const maxAlike = 8

// Failure is why.md where the loader gives no result. An error of the disk or of
// git can name folders of this machine, which a portable one leaves out.
func Failure(err error, portable bool) string {
	cause := err.Error()
	if portable {
		cause = regexp.MustCompile(`(^|[ '"])(?:/|[A-Z]:[/\\])[^:'"]*[/\\]`).ReplaceAllString(cause, "$1…/")
	}
	return "# No prompt\n\n" + display.Fence("text", cause)
}

// Why returns why.md: the problems, the files in load order, what was passed
// over, and where claudemdfs differs from Claude Code.
func Why(form *repo.Form, result *loader.Result) (string, error) {
	c, err := cacheOf(form)
	if err != nil {
		return "", err
	}
	why := &page{cache: c, result: result, targets: result.Targets(), decisions: result.Decisions()}
	if err := why.gather(); err != nil {
		return "", err
	}
	return why.write()
}

// A page is one why.md in the making.
type page struct {
	*cache
	result    *loader.Result
	targets   []loader.Target
	decisions []loader.Decision

	start, added       []string // Items.
	problems, passedBy []*noteText
	unmatched          []*ruleText
	leftOut            []string // Untracked instruction files, which may be counted but not named.
	text               strings.Builder
}

// gather sorts the files and decisions into the page's sections.
func (p *page) gather() (err error) {
	p.prepare(p.decisions)
	if p.start, err = p.loaded(p.result.Start); err != nil {
		return err
	}
	if p.added, err = p.loaded(p.result.Added); err != nil {
		return err
	}
	for _, d := range p.decisions {
		if isUnmatchedRule(d) {
			rule, err := p.rule(d)
			if err != nil {
				return err
			}
			p.unmatched = append(p.unmatched, rule)
			p.problems = append(p.problems, rule.mistakes...)
			continue
		}
		switch n, err := p.decision(d); {
		case err != nil:
			return err
		case n.Mistake:
			p.problems = append(p.problems, n)
		default:
			p.passedBy = append(p.passedBy, n)
		}
	}
	misnamed, err := p.misnamedFiles(p.result)
	if err != nil {
		return err
	}
	if p.leftOut, err = p.form.LeftOut(p.targets...); err != nil {
		return err
	}
	miscoded, err := p.miscodedExcludes(p.result)
	p.problems = slices.Concat(p.problems, misnamed, miscoded)
	return err
}

func (p *page) write() (string, error) {
	p.writeSummary()
	p.section("Problems", fold(p.problems, "`claudemdfs check` lists"))
	p.section("Loaded at the start, in order", p.start)
	p.section("Added by the read, in order", p.added)
	p.section("Not loaded", fold(p.passedBy, "the manifest lists"))
	p.writeWaiting()
	differences, err := p.differences()
	p.section("Where claudemdfs differs from Claude Code", differences)
	return p.text.String(), err
}

func (p *page) writeSummary() {
	prompt, err := p.result.Prompt()
	switch {
	case err != nil:
		p.text.WriteString(Failure(err, false)) // The loader has named the file for this view.
		return
	case len(p.targets) == 0:
		p.text.WriteString("# At the start\n\n")
	case len(p.targets) > 1:
		p.text.WriteString("# After reading " + display.Count(len(p.targets), "path") + "\n\n")
	case p.targets[0].Folder:
		p.text.WriteString("# After reading a file in " + p.FolderName(p.targets[0].Path) + "\n\n")
	default:
		p.text.WriteString("# After reading " + p.quote(p.targets[0].Path) + "\n\n")
	}
	summary := "Nothing loads."
	if files := len(p.start) + len(p.added); files > 0 {
		summary = fmt.Sprintf("The prompt has %s and %s (an estimated %s).", display.Count(files, "file"),
			display.Count(prompt.Len(), "byte"), display.Count(display.Tokens(prompt.Len()), "token"))
	}
	if len(p.targets) > 0 && len(p.added) == 0 {
		summary += " The read adds nothing."
	}
	p.text.WriteString(wrap("", summary+p.view.scope()))
	if len(p.leftOut) > 0 {
		p.text.WriteString("\n" + wrap("", display.LeftOut(len(p.leftOut))+" Run `git add` on what the team should have."))
	}
}

func (p *page) section(title string, items []string) {
	if len(items) == 0 {
		return
	}
	p.text.WriteString("\n## " + title + "\n\n")
	for _, item := range items {
		p.text.WriteString(item)
	}
}

// fold returns the items of notes, with no repeats and few of any one code, so
// that a hundred alike do not bury the one that differs.
func fold(notes []*noteText, whoLists string) []string {
	var items []string
	var folded []decision.Code
	met, counts := make(map[string]bool), make(map[decision.Code]int)
	for _, n := range notes {
		if met[n.item()] {
			continue
		}
		met[n.item()] = true
		counts[n.Code]++
		if counts[n.Code] <= maxAlike {
			items = append(items, n.item())
		} else if !slices.Contains(folded, n.Code) {
			folded = append(folded, n.Code)
		}
	}
	for _, code := range folded {
		items = append(items, bullet(fmt.Sprintf("And %s more of the kind `%s`, which %s.", display.Number(counts[code]-maxAlike), code, whoLists)))
	}
	return items
}
