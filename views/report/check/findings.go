package check

import (
	"cmp"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/views/explain"
)

// A mistake is a finding before it is named and sorted.
type mistake struct {
	explain.Note
	subject   string // The pattern, path or import that it is about, or "". See [identity].
	otherFile string // The second file, if the mistake is in two.
	// isAboutWholePrompt marks a mistake that belongs to no one file, though it is shown at one.
	isAboutWholePrompt bool
	// isMinor makes it a note, whatever the severity of its code.
	isMinor bool
}

// add keeps those of the notes that are mistakes.
func (c *checker) add(notes ...explain.Note) {
	for _, n := range notes {
		c.addAbout("", n)
	}
}

// addAbout keeps a note that is a mistake, with its subject: the pattern, path or
// import that tells it from the file's others.
func (c *checker) addAbout(subject string, n explain.Note) {
	if n.Mistake {
		c.mistakes = append(c.mistakes, mistake{Note: n, subject: subject})
	}
}

// addMistake adds a mistake that package explain has no wording for.
func (c *checker) addMistake(code decision.Code, path string, line int, cause, remedy string) {
	c.add(mistakeNote(code, path, line, cause, remedy))
}

func mistakeNote(code decision.Code, path string, line int, cause, remedy string) explain.Note {
	return explain.Note{Code: code, Path: path, Line: line, Cause: cause, Remedy: remedy, Mistake: true}
}

// report turns the mistakes that are neither disabled nor silenced into findings.
func (c *checker) report() (*Report, error) {
	leftOut, err := c.form.AllLeftOut()
	if err != nil {
		return nil, err
	}
	r := &Report{Findings: []Finding{}, FilesLeftOut: len(leftOut), texts: make(map[string]string)}
	for _, f := range c.reachable.Files {
		r.texts[c.Name(f.Real)] = f.Raw
	}
	lines := make(map[string][]string)
	for _, m := range c.mistakes {
		silenced, err := c.isSilenced(m)
		if err != nil {
			return nil, err
		}
		if !c.wants(m.Code) || silenced {
			continue
		}
		f := c.finding(m)
		if lines[f.File] == nil {
			lines[f.File] = strings.Split(r.texts[f.File], "\n")
		}
		if m.Line > 0 && m.Line <= len(lines[f.File]) {
			f.sourceLine = strings.TrimSpace(lines[f.File][m.Line-1])
		}
		r.Findings = append(r.Findings, f)
	}
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(r.Findings, order)
	// A file that can load in several ways has the same mistakes in each.
	r.Findings = slices.CompactFunc(r.Findings, func(a, b Finding) bool { return order(a, b) == 0 })
	return r, nil
}

func (c *checker) finding(m mistake) Finding {
	f := Finding{Code: m.Code, Severity: severityOf(m.Code), File: c.Name(m.Path), Line: max(m.Line, 1), Message: m.Message(), ImportFix: m.ImportFix}
	if m.isMinor {
		f.Severity = severityNote
	}
	f.identity = identity{code: f.Code, severity: f.Severity, subject: m.subject}
	switch {
	case m.otherFile != "":
		other := c.Name(m.otherFile)
		f.identity.files = [2]string{min(f.File, other), max(f.File, other)}
	case !m.isAboutWholePrompt:
		f.identity.files = [2]string{"", f.File}
	}
	return f
}
