package check

import (
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

// directivePrefix starts a comment that is meant for claudemdfs.
const directivePrefix = "claudemdfs:"

// isSilenced reports whether an ignore comment in one of m's files names its code.
func (c *checker) isSilenced(m mistake) (bool, error) {
	for _, file := range []string{m.Path, m.otherFile} {
		codes, err := c.ignoredCodes.Get(file, func() ([]decision.Code, error) {
			text, err := c.textOf(file)
			return ignoredCodes(text), err
		})
		if slices.Contains(codes, m.Code) || err != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// textOf returns the bytes of a file that may not load, or "" if there are none to have.
func (c *checker) textOf(file string) (string, error) {
	if f := c.loaded[file]; f != nil {
		return f.Raw, nil
	}
	if !strings.HasPrefix(file, "/") { // There is no second file, or these are settings given inline.
		return "", nil
	}
	text, _, err := c.form.Source.Load(file, loader.MaxFileSize)
	if source.IsRefusal(err) {
		return "", nil
	}
	return text, err
}

// ignoredCodes returns the codes in a file's comments of the form
// "claudemdfs: ignore CODE". More codes may follow, and then a reason.
func ignoredCodes(raw string) (codes []decision.Code) {
	if !strings.Contains(raw, directivePrefix) {
		return nil
	}
	for _, comment := range outlineOf(raw, func(string) bool { return false }).Comments {
		directive, isOurs := strings.CutPrefix(comment, directivePrefix)
		words := strings.Fields(strings.ReplaceAll(directive, ",", " "))
		if !isOurs || len(words) == 0 || words[0] != "ignore" {
			continue
		}
		for _, word := range words[1:] {
			code := decision.Code(strings.TrimRight(word, ":;."))
			if kindIndex(code) < 0 {
				break
			}
			codes = append(codes, code)
		}
	}
	return codes
}

// outlineOf returns the comments of a file's body, and the links and code spans of the
// paragraphs that wanted accepts. A file that is past the parser's limits has none.
func outlineOf(raw string, wanted func(paragraph string) bool) markdown.Outline {
	_, body, _ := frontmatter.Split(jstext.Decode(raw))
	outline, _ := markdown.ParseOutline(body, wanted)
	return outline
}
