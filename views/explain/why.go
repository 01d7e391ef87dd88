package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

const (
	// maxNotesOfOneCode is how many notes with one code a section shows. It counts the rest.
	maxNotesOfOneCode = 8
	// maxStartFiles is how many of the start's files the page for a target lists.
	maxStartFiles = 15
)

// Failure returns why.md for when the loader gives no result. An error from the disk
// or from git can name folders of this machine, which a portable page leaves out.
func Failure(err error, portable bool) string {
	cause := err.Error()
	if portable {
		cause = regexp.MustCompile(`(^|[ '"])(?:/|[A-Z]:[/\\])[^:'"]*[/\\]`).ReplaceAllString(cause, "$1…/")
	}
	return "# No prompt\n\n" + display.Fence("text", cause)
}

// Why returns why.md. For the start, it has the problems, then the files in load
// order, then what did not load. For a target, it has the verdict on that target,
// then what bears on it, and last the start in brief.
func Why(form *repo.Form, result *loader.Result) (string, error) {
	return WhyWrapped(form, result, int(defaultWidth))
}

// WhyWrapped is [Why] with lines of up to the given width.
func WhyWrapped(form *repo.Form, result *loader.Result, width int) (string, error) {
	c, err := cacheOf(form)
	if columns(width) != defaultWidth {
		c, err = newCache(form, columns(width))
	}
	if err != nil {
		return "", err
	}
	p := &page{cache: c, in: &inspector{Explainer: c.Explainer}, result: result, targets: result.Targets(), decisions: result.Decisions()}
	if err := p.gather(); err != nil {
		return "", err
	}
	text := p.text()
	return text, p.in.err
}

// A page is the content of one why.md, sorted into its sections.
type page struct {
	*cache
	in        *inspector
	result    *loader.Result
	targets   []loader.Target
	decisions []loader.Decision

	start, added []string    // The list items of the files that load.
	aboutTargets []*noteText // Why a read adds less than it might.
	problems     noteList
	notLoaded    noteList
	unmatched    []*ruleText // The scoped rules that a read has tested.
	untested     []*ruleText // The other scoped rules.
	leftOut      int         // Untracked instruction files, which may be counted but not named.
}

// A noteList keeps the notes that bear on the target ahead of those from the start.
type noteList struct{ onRead, atStart []*noteText }

func (l *noteList) add(onRead bool, notes ...*noteText) {
	if onRead {
		l.onRead = append(l.onRead, notes...)
	} else {
		l.atStart = append(l.atStart, notes...)
	}
}

// gather sorts the files and decisions into the page's sections.
func (p *page) gather() error {
	p.prefetch(p.decisions)
	for _, f := range p.result.Files() {
		if err := p.addFile(f); err != nil {
			return err
		}
	}
	for _, d := range p.decisions {
		if err := p.addDecision(d); err != nil {
			return err
		}
	}
	misnamed, misnamedErr := p.misnamedFiles(p.result, p.decisions)
	badlyEncoded, encodingErr := p.badlyEncodedExcludes(p.result)
	for _, n := range slices.Concat(misnamed, badlyEncoded) {
		p.addNote(n, false)
	}
	for _, n := range p.repeatsIn(p.result) {
		p.addNote(n, false)
	}
	leftOut, err := p.form.LeftOut(p.targets...)
	p.leftOut = len(leftOut)
	return cmp.Or(misnamedErr, encodingErr, err)
}

func (p *page) addFile(f *loader.File) error {
	text, err := p.fileText(f)
	if err != nil {
		return err
	}
	p.problems.add(f.OnDemand, text.mistakes...)
	switch {
	case f.Scoped():
		p.added = append(p.added, p.matchedItem(f, text.label)+text.remarks)
	case f.OnDemand:
		p.added = append(p.added, text.item+text.remarks)
	case len(p.targets) > 0 && f.Origin != loader.FromRule: // A rule's remarks may say why it loads for every file.
		p.start = append(p.start, text.item)
	default:
		p.start = append(p.start, text.item+text.remarks)
	}
	return nil
}

func (p *page) addDecision(d loader.Decision) error {
	if code := d.Code(); code == decision.CodeScoped || code == decision.CodeNotMatched {
		return p.addRule(d)
	}
	if duplicate, ok := d.Cause.(decision.Duplicate); ok && duplicate.Loads && len(p.targets) > 0 {
		return nil // Nothing is lost, so the page for a target does without it.
	}
	n, err := p.decisionText(d)
	switch {
	case err != nil:
		return err
	case d.Subject == decision.Target && len(p.targets) == 1:
		p.aboutTargets = append(p.aboutTargets, n)
	default:
		p.addNote(n, d.OnRead && len(p.targets) > 0)
	}
	return nil
}

func (p *page) addNote(n *noteText, onRead bool) {
	if n.Mistake {
		p.problems.add(onRead, n)
	} else {
		p.notLoaded.add(onRead, n)
	}
}

// addRule adds a scoped rule that did not load. Of its mistakes, only those in its
// patterns can bear on a target.
func (p *page) addRule(d loader.Decision) error {
	rule, ruleErr := p.ruleText(d.File)
	file, err := p.fileText(d.File)
	if err = cmp.Or(ruleErr, err); err != nil {
		return err
	}
	if miss, ok := d.Cause.(decision.NotMatched); ok && !miss.OutsideBase {
		p.unmatched = append(p.unmatched, rule)
	} else {
		p.untested = append(p.untested, rule)
	}
	for _, n := range file.mistakes {
		if len(p.targets) == 0 || n.Code == decision.CodeDeadPattern || n.Code == decision.CodeGarbledPattern {
			p.problems.add(false, n)
		}
	}
	return nil
}

// text returns the page as Markdown.
func (p *page) text() string {
	problems := section("Problems", p.items(p.problems, "`claudemdfs check`"))
	notLoaded := section("Not loaded", p.items(p.notLoaded, "`claudemdfs why --json`"))
	differences := section("Differences from Claude Code", p.differences())
	if len(p.targets) == 0 {
		return p.summary() + problems + section("Loaded at the start, in order", p.start) + notLoaded +
			p.ruleSection("Rules that load on a matching read", p.untested, false) + differences
	}
	start := p.start
	if rest := len(start) - maxStartFiles; rest > 0 {
		start = append(start[:maxStartFiles], p.width.item("And "+display.Number(rest)+" more, which `claudemdfs why` lists."))
	}
	return p.summary() + section("Added by the read, in order", p.added) + problems + notLoaded +
		p.ruleSection("Rules that do not match", p.unmatched, true) +
		p.ruleSection("Rules that this read does not test", p.untested, false) +
		section("Loaded at the start, in order", start) + differences
}

// items returns the list items of notes, without repeats. It shows only a few of
// each code, so that a hundred similar notes do not bury the one that differs.
func (p *page) items(notes noteList, commandThatListsAll string) []string {
	var items []string
	var shortened []decision.Code
	seen, counts := make(map[string]bool), make(map[decision.Code]int)
	for _, n := range slices.Concat(notes.onRead, notes.atStart) {
		if seen[n.item()] {
			continue
		}
		seen[n.item()] = true
		counts[n.Code]++
		if counts[n.Code] <= maxNotesOfOneCode {
			items = append(items, n.item())
		} else if !slices.Contains(shortened, n.Code) {
			shortened = append(shortened, n.Code)
		}
	}
	for _, code := range shortened {
		items = append(items, p.width.item(fmt.Sprintf("And %s more with the code `%s`, which %s lists.",
			display.Number(counts[code]-maxNotesOfOneCode), code, commandThatListsAll)))
	}
	return items
}
