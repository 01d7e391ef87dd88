package grep

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/report/audit"
)

const byteOrderMark = "\uFEFF"

// A file is one file on disk, under however many names it loads.
type file struct {
	real  string
	text  string
	code  decision.Code // Why it never loads, or "".
	reach int
	// versions are the ways in which it loads, and asked those of them that the search is about.
	versions, asked []*loader.File

	matches []Match
}

func filesOnDisk(reach *audit.Reach) []*file {
	var files []*file
	byReal := make(map[string]*file)
	for _, in := range reach.Instructions {
		f := byReal[in.Real]
		if f == nil {
			f = &file{real: in.Real, text: in.Text, code: in.Code(), reach: in.Files}
			byReal[in.Real], files = f, append(files, f)
		}
		f.versions = append(f.versions, in.Versions...)
		f.asked = f.versions
	}
	return files
}

// filesOfPrompt narrows all files to those of one prompt. Its target need not be
// listed, so it may have a file that no other prompt has.
func filesOfPrompt(all []*file, prompt *loader.Result) (files []*file) {
	for _, loaded := range prompt.Files() {
		isLoaded := func(f *file) bool { return f.real == loaded.Real }
		i := slices.IndexFunc(files, isLoaded)
		if i < 0 {
			f := &file{real: loaded.Real, text: loaded.Raw}
			if j := slices.IndexFunc(all, isLoaded); j >= 0 {
				f.versions, f.reach = all[j].versions, all[j].reach
			}
			i, files = len(files), append(files, f)
		}
		files[i].asked = append(files[i].asked, loaded)
	}
	return files
}

// search sets f.matches.
func (f *file) search(pattern *regexp.Regexp, reach *audit.Reach) {
	text := jstext.Decode(f.text)
	if literal, _ := pattern.LiteralPrefix(); !strings.Contains(text, literal) {
		return
	}
	s := &fileSearch{file: f, unsent: make(map[*loader.File]document.Unsent)}
	number, offset := 0, len(text)-len(strings.TrimPrefix(text, byteOrderMark))
	for line := range strings.Lines(text[offset:]) {
		number++
		bare := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if found := pattern.FindAllStringIndex(bare, -1); found != nil {
			m := s.judge(offset, found)
			m.File, m.Line, m.Text = f.real, number, bare
			// Most lines reach the same paths as the one before.
			if last := len(f.matches) - 1; last >= 0 && slices.Equal(f.matches[last].versions, m.versions) {
				m.Files = f.matches[last].Files
			} else {
				m.Files = reach.Count(m.versions...)
			}
			f.matches = append(f.matches, m)
		}
		offset += len(line)
	}
}

// fileSearch remembers what each version of a file leaves unsent.
type fileSearch struct {
	*file
	unsent map[*loader.File]document.Unsent
}

// judge says whether and when the matches in the line at an offset are sent.
func (s *fileSearch) judge(offset int, found [][]int) Match {
	m := Match{Loads: audit.Never, code: s.code}
	if s.code != "" {
		m.Unsent = InUnloaded
		return m
	}
	sends := func(version *loader.File) bool { return s.whyUnsent(version, offset, found) == "" }
	if !slices.ContainsFunc(s.asked, sends) {
		m.Unsent = s.whyUnsent(s.asked[0], offset, found)
		return m
	}
	m.Loads = audit.OnRead
	for _, version := range s.versions {
		if sends(version) {
			if m.versions = append(m.versions, version); !version.OnDemand {
				m.Loads = audit.AtStart
			}
		}
	}
	return m
}

// whyUnsent returns "" if a version sends any part of one of a line's matches, and
// otherwise why it does not send the first.
func (s *fileSearch) whyUnsent(version *loader.File, offset int, found [][]int) (why Unsent) {
	unsent, known := s.unsent[version]
	if !known {
		unsent = version.Unsent()
		s.unsent[version] = unsent
	}
	for _, match := range found {
		// An empty match counts as the byte after it.
		this := whereIs(markdown.Range{Start: offset + match[0], Stop: offset + max(match[1], match[0]+1)}, unsent)
		if this == "" {
			return ""
		}
		why = cmp.Or(why, this)
	}
	return why
}

// whereIs returns the unsent part of a file that holds all of a range, or "".
func whereIs(r markdown.Range, unsent document.Unsent) Unsent {
	if r.Stop <= unsent.FrontmatterEnd {
		return InFrontmatter
	}
	i, _ := slices.BinarySearchFunc(unsent.Comments, r.Stop, func(c markdown.Range, stop int) int { return c.Stop - stop })
	switch {
	case i < len(unsent.Comments) && unsent.Comments[i].Start <= r.Start:
		return InComment
	case unsent.CutAt > 0 && r.Start >= unsent.CutAt:
		return InCutPart
	}
	return ""
}
